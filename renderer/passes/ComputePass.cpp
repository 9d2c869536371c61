#include "passes/ComputePass.h"

#include <QtEndian>

#include <cstring>

namespace lambent {
namespace {

// The places of shaders/internal/trace-compute.glsl.
constexpr qint64 storerPlace = 3;
constexpr qint64 storedPlace = 4;
constexpr qint64 firstEventPlace = 5;

std::vector<glm::vec4> readResults(const gl::StorageBuffer& buffer, qint64 first, qint64 count)
{
    const QByteArray bytes = buffer.read(first * qint64{sizeof(glm::vec4)}, count * qint64{sizeof(glm::vec4)});
    std::vector<glm::vec4> results(static_cast<size_t>(count));
    std::memcpy(results.data(), bytes.constData(), static_cast<size_t>(bytes.size()));
    return results;
}

glm::ivec3 placeIn(glm::ivec3 box, qint64 number)
{
    return glm::ivec3(number % box.x, number / box.x % box.y, number / box.x / box.y);
}

gl::Numbers numbersOf(glm::ivec3 vector)
{
    return {static_cast<double>(vector.x), static_cast<double>(vector.y), static_cast<double>(vector.z)};
}

} // namespace

ComputePass::ComputePass(ReadyPass& pass, const TargetStore& store)
    : m_pass(pass), m_draw(pass.draws.front()), m_store(store),
      m_groups(store.groupsOf(pass.plan, pass.pictureSize))
{
    gl::Inputs& inputs = m_draw.inputs;
    pass.setPane(inputs, pass.panes.front(), &m_draw);
    forEachPart(m_draw.objects, inputs, [](const Object&, const Part&, Cull) {});
    inputs.set(glsl::groupCountUniform, numbersOf(m_groups));
    for (const TargetVersion& target : pass.plan.colors)
        m_written[target.name].texture = store.takeTexture(target.name);
    for (const auto& [image, target] : m_draw.plan.stores)
        inputs.set(image, m_written[target].texture);
    for (const auto& [block, version] : m_draw.plan.buffers)
        if (pass.plan.writes(version.name))
            inputs.set(gl::storageKey(block),
                       gl::Input(m_written[version.name].buffer = store.takeBuffer(block)));
    refill();
}

void ComputePass::refill()
{
    for (const TargetVersion& target : m_pass.plan.colors)
        m_store.fill(*m_written[target.name].texture, target, m_pass.context.snapshot.scene.display.background);
    for (const TargetVersion& buffer : m_pass.plan.buffers)
        m_store.fill(*m_written[buffer.name].buffer, buffer);
}

void ComputePass::dispatch(size_t first, size_t count)
{
    const gl::Program& program = *m_draw.build.program;
    program.use(m_draw.inputs);
    for (const size_t end = first + count; first < end;) {
        const glm::ivec3 start = placeIn(m_groups, static_cast<qint64>(first));
        const auto left = static_cast<int>(end - first);
        const int columns = std::min({left, m_groups.x - start.x, maxGroups});
        const int rows = columns == m_groups.x ? std::min(left / columns, m_groups.y - start.y) : 1;
        program.change(glsl::firstGroupUniform, numbersOf(start));
        program.change(glsl::firstInvocationUniform, numbersOf(start * program.groupSize()));
        glDispatchCompute(static_cast<GLuint>(columns), static_cast<GLuint>(rows), 1);
        first += static_cast<size_t>(columns) * static_cast<size_t>(rows);
    }
    glMemoryBarrier(GL_ALL_BARRIER_BITS);
}

void ComputePass::dispatchAll(const std::function<void()>& afterEach)
{
    m_draw.pacer.startTiming();
    const auto all = static_cast<size_t>(qint64{m_groups.x} * m_groups.y * m_groups.z);
    m_draw.pacer.drawTriangles(all, [&](size_t first, size_t count) {
        dispatch(first, count);
        afterEach();
        m_draw.pacer.setProgress(static_cast<double>(first + count) / static_cast<double>(all));
        return true;
    });
    m_draw.pacer.finish();
}

const std::map<QString, TargetHistory::Contents>& ComputePass::run()
{
    if (!m_draw.source.lastStage().reportsLoops()) {
        dispatchAll();
        return m_written;
    }
    const auto verdicts = std::make_shared<const gl::StorageBuffer>(2 * sizeof(quint32));
    verdicts->fill(0);
    m_draw.inputs.set(gl::storageKey(glsl::verdictBlock), gl::Input(verdicts));
    m_draw.inputs.set(glsl::pixelAllowanceUniform, m_draw.pacer.pace().pixelAllowance);
    dispatchAll([&] { judge(*verdicts); });
    return m_written;
}

/// As for a pixel, one group that was cut short gets the whole budget before the allowance rises for all.
void ComputePass::judge(const gl::StorageBuffer& verdicts)
{
    const auto word = [&verdicts](qint64 index) {
        return qFromUnaligned<quint32>(
            verdicts.read(index * qint64{sizeof(quint32)}, sizeof(quint32)).constData());
    };
    if (word(0) == 0)
        return;
    const int budget = m_pass.context.snapshot.scene.loopBudget;
    const size_t group = word(1);
    verdicts.fill(0);
    refill();
    m_draw.inputs.set(glsl::pixelAllowanceUniform, budget);
    dispatch(group, 1);
    Pace& pace = m_draw.pacer.pace();
    if (const auto report = static_cast<int>(word(0)); report > 0 || pace.pixelAllowance >= budget)
        throw Failure(
            describeStop(m_draw.source.lastStage(), {std::max(report - 1, 0) % glsl::Verdict::codes}, budget));
    pace.pixelAllowance = std::min(LoopWatch::rise * pace.pixelAllowance, budget);
    pace.trianglesAtOnce = 1 + pace.trianglesAtOnce / LoopWatch::rise;
    throw DrawAgain();
}

gl::SharedStorage ComputePass::lookAt(glm::ivec3 start, glm::ivec2 size, qint64 results)
{
    auto buffer = std::make_shared<const gl::StorageBuffer>(results * qint64{sizeof(glm::vec4)});
    buffer->fill(glsl::notReached);
    m_draw.inputs.set(gl::storageKey(glsl::resultsBlock), gl::Input(buffer));
    m_draw.inputs.set(glsl::windowStartUniform, numbersOf(start));
    m_draw.inputs.set(glsl::windowSizeUniform, glm::vec2(size));
    return buffer;
}

QImage ComputePass::measure()
{
    constexpr QSize largest(4096, 2048);
    const glm::ivec3 all = m_groups * m_draw.build.program->groupSize();
    const QSize size =
        (m_pass.plan.colors.empty() ? QSize(all.x, all.y) : m_pass.context.view.size).boundedTo(largest);
    const gl::SharedStorage results =
        lookAt({}, {size.width(), size.height()}, qint64{size.width()} * size.height());
    dispatchAll();
    const QByteArray bytes = results->read(0, results->size());
    return QImage(reinterpret_cast<const uchar*>(bytes.constData()), size.width(), size.height(),
                  QImage::Format_RGBA32FPx4)
        .mirrored()
        .copy();
}

Trace ComputePass::traceTexel(QPoint texel)
{
    m_draw.inputs.set(glsl::wantedTexelUniform, glm::vec2(texel.x(), texel.y()));
    const gl::SharedStorage results = lookAt({}, {}, firstEventPlace);
    dispatchAll();
    const glm::vec4 storer = readResults(*results, storerPlace, 1).front();
    refill();
    return storer.w == 1 ? trace(storer) : Trace();
}

Trace ComputePass::traceInvocation(qint64 number)
{
    const glm::ivec3 all = m_groups * m_draw.build.program->groupSize();
    const glm::ivec3 invocation = placeIn(all, number);
    m_draw.inputs.set(glsl::wantedTexelUniform, glm::vec2(-1));
    return invocation.z < all.z ? trace(invocation) : Trace();
}

Trace ComputePass::trace(glm::ivec3 invocation)
{
    const gl::SharedStorage buffer = lookAt(invocation, {1, 1}, firstEventPlace + qint64{2} * traceEventLimit);
    m_draw.inputs.set(glsl::traceWantedUniform, traceEventLimit);
    const glm::ivec3 group = invocation / m_draw.build.program->groupSize();
    const int number = group.x + m_groups.x * (group.y + m_groups.y * group.z);
    dispatch(static_cast<size_t>(number), 1);

    const std::vector<glm::vec4> head = readResults(*buffer, 0, firstEventPlace);
    const auto count = static_cast<size_t>(std::clamp<float>(head[0].x, 0, traceEventLimit));
    const std::vector<glm::vec4> log = readResults(*buffer, firstEventPlace, 2 * static_cast<qint64>(count));
    Trace trace{.isHit = true,
                .color = head[storerPlace].w == 1 ? head[storedPlace] : glm::vec4(0),
                .run = {m_draw.source.lastStage().instrumentation},
                .invocation = invocation};
    Run& run = trace.run;
    run.isCutShort = head[0].x > traceEventLimit || run.code->isPartial;
    for (size_t next = 0; next < count;) {
        const auto site = static_cast<int>(log[2 * next].x);
        const glsl::Site& described = run.code->sites.at(static_cast<size_t>(site));
        std::vector<glm::vec4> parts;
        for (int part = 0; part < described.parts() && next < count; ++part)
            parts.push_back(log[2 * next++ + 1]);
        if (std::ssize(parts) == described.parts())
            run.events.push_back({site, described.numbersIn(parts)});
    }
    return trace;
}

} // namespace lambent
