#include "passes/TracePass.h"

#include "inputs/SceneInputs.h"
#include "scene/Pose.h"

namespace lambent {
namespace {

using glsl::TraceMode;

// Slots lie two pixels apart, so that the pixel keeps its place among the four that derivatives are taken from.
constexpr int slotsPerRow = 64;
constexpr int slotsAtOnce = 256;
constexpr QSize pictureSize(2 * slotsPerRow, 2 * slotsAtOnce / slotsPerRow);
constexpr float untouched = -1;

void setMode(const gl::Program& program, TraceMode mode, int wanted = 0)
{
    program.change(glsl::traceModeUniform, {static_cast<double>(mode)});
    program.change(glsl::traceWantedUniform, {static_cast<double>(wanted)});
}

MeshPoint pointOf(const Mesh& mesh, size_t vertex, const glm::mat4& model)
{
    if (mesh.positions.empty())
        return {};
    const glm::vec4 tangent = mesh.tangents.empty() ? glm::vec4(1, 0, 0, 1) : mesh.tangents[vertex];
    return {model * glm::vec4(mesh.positions[vertex], 1),
            unitOr(normalMatrix(model) * mesh.normals[vertex], {0, 1, 0}),
            {unitOr(glm::mat3(model) * glm::vec3(tangent), {1, 0, 0}), tangent.w}};
}

/// The corners' normals and tangents, blended for the point of the triangle that is nearest to `position`.
MeshPoint between(const std::array<MeshPoint, 3>& corners, glm::vec3 position)
{
    const glm::dvec3 across = glm::cross(glm::dvec3(corners[1].position - corners[0].position),
                                         glm::dvec3(corners[2].position - corners[0].position));
    glm::vec3 normal(0);
    glm::vec3 tangent(0);
    for (size_t i = 0; i < 3; ++i) {
        const glm::dvec3 opposite = glm::cross(glm::dvec3(corners[(i + 1) % 3].position - position),
                                               glm::dvec3(corners[(i + 2) % 3].position - position));
        const auto weight = static_cast<float>(
            std::max(glm::dot(opposite, across) / std::max(glm::dot(across, across), 1e-300), 0.0));
        normal += weight * corners[i].normal;
        tangent += weight * glm::vec3(corners[i].tangent);
    }
    return {position,
            unitOr(normal, corners[0].normal),
            {unitOr(tangent, corners[0].tangent), corners[0].tangent.w}};
}

} // namespace

Trace TracePass::trace(Job job)
{
    if (!m_picture) {
        m_picture.emplace(gl::TextureLayout{.format = GL_RGBA32F, .size = pictureSize});
        m_depth.emplace(gl::TextureLayout{.format = GL_DEPTH24_STENCIL8, .size = pictureSize});
    }
    const gl::Program& program = *job.fragment.program;
    const glsl::ProgramSource& source = *job.fragment.report.source;
    Trace trace{.run = {source.lastStage().instrumentation}};
    std::optional<glm::vec4> header = findFront(job);
    if (!header && source.reads.discards) {
        job.inputs.set(glsl::traceKeepsUniform, 1);
        header = findFront(job);
        trace.isDiscarded = header.has_value();
    }
    trace.isHit = header.has_value();
    const Cull programCull = job.cull;
    int number = 0;
    forEachPart(header ? job.objects : std::span<const Object>(), job.inputs,
                [&](const Object& object, const Part& part, Cull cull) {
                    job.cull = cull != Cull::None ? cull : programCull;
                    const int ahead = static_cast<int>(header->w) - number++;
                    if (ahead < 0 || (ahead > 0 && !job.ordinal))
                        return;
                    program.use(job.inputs);
                    object.mesh->bind(program, job.inputs, object.vertexColors);
                    const Range all{part, 0, object.instances * part.primitiveCount()};
                    if (ahead > 0) {
                        *job.ordinal -= countFragments(all, job);
                        return;
                    }
                    const size_t told = std::min(static_cast<size_t>(header->y) +
                                                     glsl::traceTriangleHalf * static_cast<size_t>(header->z),
                                                 all.count - 1);
                    // A shader that reads the triangle's number must get the one that it has in the picture.
                    const size_t first = mentions(source, u"gl_PrimitiveID") ? 0 : told;
                    const bool isTold = source.lastBeforeFragment().stage == Stage::Vertex &&
                                        object.instances == 1 && !job.ordinal;
                    tracePrimitive(trace, object,
                                   isTold ? Range{part, first, told + 1 - first} : search(all, job), job);
                });
    return trace;
}

TracePass::Repeat TracePass::repeatOf(const Range& range, const Job& job)
{
    return [range, &job](QPoint slot) {
        const gl::Program& program = *job.fragment.program;
        const glm::vec3 grid = job.place.moveTo(slot);
        program.change(glsl::pixelGridUniform, {grid.x, grid.y, grid.z});
        drawRange(program, program.primitive(), range.part, range.first, range.count);
    };
}

std::optional<glm::vec4> TracePass::findFront(Job& job)
{
    const gl::Program& program = *job.fragment.program;
    const auto drawAll = [&](QPoint slot) {
        int number = 0;
        forEachPart(job.objects, job.inputs, [&](const Object& object, const Part& part, Cull) {
            job.inputs.set(glsl::tracePartUniform, number++);
            program.use(job.inputs);
            setMode(program, TraceMode::Header);
            object.mesh->bind(program, job.inputs, object.vertexColors);
            repeatOf({part, 0, object.instances * part.primitiveCount()}, job)(slot);
        });
    };
    const glm::vec4 header = collect(1, [](int) {}, drawAll, job).front();
    return header.x != untouched ? std::optional(header) : std::nullopt;
}

float TracePass::depthOf(const Range& range, const Job& job)
{
    const auto choose = [&job](int) { setMode(*job.fragment.program, TraceMode::Fault); };
    return collect(1, choose, repeatOf(range, job), job).front().y;
}

int TracePass::countFragments(const Range& range, Job job)
{
    job.ordinal = -1; // No fragment is then held back, by its depth or by its number.
    gl::SampleCounter counter;
    depthOf(range, job);
    return counter.finish();
}

TracePass::Range TracePass::search(const Range& all, Job& job)
{
    const bool keepsNumbers = mentions(*job.fragment.report.source, u"gl_PrimitiveID");
    const float front = job.ordinal ? 0 : depthOf(all, job);
    size_t first = 0;
    for (size_t end = all.count; end - first > 1;) {
        const size_t middle = first + (end - first) / 2;
        const size_t start = keepsNumbers ? 0 : first;
        const Range half{all.part, start, middle - start};
        const int count = job.ordinal ? countFragments(half, job) : 0;
        const bool isInHalf = job.ordinal ? *job.ordinal < count : depthOf(half, job) == front;
        (isInHalf ? end : first) = middle;
        if (job.ordinal && !isInHalf && !keepsNumbers)
            *job.ordinal -= count;
    }
    return keepsNumbers ? Range{all.part, 0, first + 1} : Range{all.part, first, 1};
}

void TracePass::tracePrimitive(Trace& trace, const Object& object, const Range& drawn, Job& job)
{
    trace.color = readRun(trace.run, *job.fragment.program, repeatOf(drawn, job), job);
    if (job.fragment.report.source->coversView())
        return;
    const double depth = depthOf(drawn, job);
    const Part& part = drawn.part;
    const size_t primitive = drawn.first + drawn.count - 1;
    const size_t instance = primitive / part.primitiveCount();
    const size_t firstIndex = part.firstIndex + part.corners * (primitive % part.primitiveCount());

    const Mesh& mesh = object.mesh->mesh();
    std::array<MeshPoint, 3> corners;
    for (size_t i = 0; i < corners.size(); ++i)
        corners[i] = pointOf(mesh, mesh.indices[firstIndex + i % part.corners], object.matrix);
    const QRect& viewport = job.place.viewport;
    const QPoint inViewport = job.place.pixel - viewport.topLeft();
    const glm::dvec3 position = glm::unProject(glm::dvec3(inViewport.x() + 0.5, inViewport.y() + 0.5, depth),
                                               glm::dmat4(readBack<glm::mat4>(job.inputs, "viewMatrix")),
                                               glm::dmat4(readBack<glm::mat4>(job.inputs, "projectionMatrix")),
                                               glm::dvec4(0, 0, viewport.width(), viewport.height()));
    trace.surface = {object.index,
                     object.matrix,
                     between(corners, position),
                     {},
                     static_cast<int>(instance),
                     mesh.materialOf(part).name};
    if (!job.vertex)
        return;

    const gl::Program& vertexProgram = *job.vertex->program;
    vertexProgram.use(job.inputs);
    vertexProgram.change(glsl::firstInstanceUniform, {static_cast<double>(instance)});
    object.mesh->bind(vertexProgram, job.inputs, object.vertexColors);
    job.ordinal.reset();
    for (size_t i = 0; i < part.corners; ++i) {
        Trace::Corner& corner = trace.surface->corners.emplace_back(Trace::Corner{corners[i]});
        corner.run.code = job.vertex->report.source->stages[Stage::Vertex]->instrumentation;
        corner.clipPosition = readRun(
            corner.run, vertexProgram,
            [&](QPoint slot) {
                glDisable(GL_PROGRAM_POINT_SIZE); // The shader's own might be zero.
                glViewport(slot.x(), slot.y(), 1, 1);
                GpuMesh::draw(GL_POINTS, {firstIndex + i, 1});
            },
            job);
    }
}

glm::vec4 TracePass::readRun(Run& run, const gl::Program& program, const Repeat& repeat, const Job& job)
{
    const std::vector<glm::vec4> first = collect(
        2, [&](int i) { setMode(program, i == 0 ? TraceMode::Header : TraceMode::Color); }, repeat, job);
    run.isCutShort = first[0].x > traceEventLimit || run.code->isPartial;
    const auto count = static_cast<int>(std::clamp<float>(first[0].x, 0, traceEventLimit));
    const std::vector<glm::vec4> sites = collect(
        (count + 3) / 4, [&](int i) { setMode(program, TraceMode::Sites, std::min(4 * i + 4, count) - 1); },
        repeat, job);

    std::vector<int> wanted;
    for (int number = 0; number < count;) {
        // The last group ends at the last event, so it may repeat some of those before it.
        const int repeated = std::max(number / 4 * 4 + 4 - count, 0);
        const auto site = static_cast<int>(sites[static_cast<size_t>(number / 4)][number % 4 + repeated]);
        if (site < 0 || site >= std::ssize(run.code->sites))
            break;
        const glsl::Site& described = run.siteOf(run.events.emplace_back(Run::Event{site}));
        for (int part = 0; part < described.parts(); ++part, ++number)
            if (described.type.isNumeric())
                wanted.push_back(number);
    }
    const std::vector<glm::vec4> values = collect(
        static_cast<int>(wanted.size()),
        [&](int i) { setMode(program, TraceMode::Value, wanted[static_cast<size_t>(i)]); }, repeat, job);
    std::span<const glm::vec4> rest = values;
    for (Run::Event& event : run.events) {
        const glsl::Site& site = run.siteOf(event);
        event.numbers = site.numbersIn(rest);
        rest = rest.subspan(site.type.isNumeric() ? static_cast<size_t>(site.parts()) : 0);
    }
    return first[1];
}

std::vector<glm::vec4> TracePass::collect(int count, const std::function<void(int)>& choose,
                                          const Repeat& repeat, const Job& job)
{
    const auto slotAt = [&](int i) {
        return QPoint(2 * (i % slotsPerRow), 2 * (i / slotsPerRow)) + job.place.firstSlot();
    };
    std::vector<glm::vec4> values;
    std::vector<glm::vec4> pixels(static_cast<size_t>(pictureSize.width() * pictureSize.height()));
    for (int first = 0; first < count; first += slotsAtOnce) {
        const int batch = std::min(count - first, slotsAtOnce);
        m_framebuffer.target(&*m_picture, &*m_depth);
        glClearColor(untouched, untouched, untouched, untouched);
        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
        {
            const gl::Enabled scissoring(GL_SCISSOR_TEST);
            const ScopedState state({Blend::None, job.cull, job.ordinal == std::nullopt, true},
                                    *job.fragment.report.source);
            const auto only = job.ordinal >= 0 ? std::make_unique<NthFragment>(*job.ordinal) : nullptr;
            for (int i = 0; i < batch; ++i) {
                glScissor(slotAt(i).x(), slotAt(i).y(), 1, 1);
                choose(first + i);
                repeat(slotAt(i));
            }
        }
        glReadPixels(0, 0, pictureSize.width(), pictureSize.height(), GL_RGBA, GL_FLOAT, pixels.data());
        for (int i = 0; i < batch; ++i) {
            const int place = slotAt(i).y() * pictureSize.width() + slotAt(i).x();
            values.push_back(pixels[static_cast<size_t>(place)]);
        }
        job.slicing.pause(static_cast<double>(first + batch) / count);
    }
    return values;
}

} // namespace lambent
