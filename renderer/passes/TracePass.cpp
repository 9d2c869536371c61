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

std::vector<double> numbersOf(const glsl::Type& type, std::span<const glm::vec4> parts)
{
    std::vector<double> numbers;
    const bool halves = type.isWhole() && type.base != glsl::BaseType::Bool;
    for (int i = 0; type.isNumeric() && i < type.components(); ++i) {
        if (!halves)
            numbers.push_back(parts[static_cast<size_t>(i / type.rows)][i % type.rows]);
        else
            numbers.push_back(65536.0 * parts[0][i] + (type.rows == 1 ? parts[0].y : parts[1][i]));
    }
    return numbers;
}

MeshPoint pointOf(const Mesh& mesh, size_t vertex, const glm::mat4& model)
{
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
        m_depth.emplace(gl::TextureLayout{.format = GL_DEPTH_COMPONENT24, .size = pictureSize});
    }
    const gl::Program& program = *job.fragment.program;
    const glsl::ProgramSource& source = *job.fragment.report.source;
    Trace trace{.run = {source.stages[Stage::Fragment]->instrumentation}};
    std::optional<glm::vec4> header = findFront(job);
    if (!header && source.reads.discards) {
        job.inputs.set(glsl::traceKeepsUniform, 1);
        header = findFront(job);
        trace.isDiscarded = header.has_value();
    }
    trace.isHit = header.has_value();
    if (header && source.coversView()) {
        program.use(job.inputs);
        trace.color = readRun(
            trace.run, program,
            [&](QPoint slot) {
                place(program, slot, job);
                m_screen.draw();
            },
            job);
    } else if (header) {
        int number = 0;
        forEachPart(job.objects, job.inputs, [&](const Object& object, const Part& part) {
            if (number++ != static_cast<int>(header->w))
                return;
            program.use(job.inputs);
            object.mesh->bind(program, job.inputs, object.vertexColors);
            const size_t triangle =
                source.lastBeforeFragment().stage != Stage::Vertex
                    ? searchForTriangle(part, job)
                    : static_cast<size_t>(header->y) + glsl::traceTriangleHalf * static_cast<size_t>(header->z);
            traceTriangle(trace, object, part, std::min(triangle, part.indexCount / 3 - 1), job);
        });
    }
    return trace;
}

void TracePass::place(const gl::Program& program, QPoint slot, const Job& job)
{
    glViewport(job.viewport.x() + slot.x() - job.pixel.x(), job.viewport.y() + slot.y() - job.pixel.y(),
               job.viewport.width(), job.viewport.height());
    program.change(glsl::pixelGridUniform, {static_cast<double>(job.pixel.x() - slot.x()),
                                            static_cast<double>(job.pixel.y() - slot.y()), 0});
}

std::optional<glm::vec4> TracePass::findFront(Job& job)
{
    const gl::Program& program = *job.fragment.program;
    const auto drawAll = [&](QPoint slot) {
        const auto prepare = [&] {
            program.use(job.inputs);
            setMode(program, TraceMode::Header);
            place(program, slot, job);
        };
        if (job.fragment.report.source->coversView()) {
            prepare();
            return m_screen.draw();
        }
        int number = 0;
        forEachPart(job.objects, job.inputs, [&](const Object& object, const Part& part) {
            job.inputs.set(glsl::tracePartUniform, number++);
            prepare();
            object.mesh->bind(program, job.inputs, object.vertexColors);
            GpuMesh::draw(program.primitive(), part);
        });
    };
    const glm::vec4 header = collect(1, [](int) {}, drawAll, job).front();
    return header.x != untouched ? std::optional(header) : std::nullopt;
}

float TracePass::depthOf(const Part& triangles, const Job& job)
{
    const gl::Program& program = *job.fragment.program;
    const Repeat repeat = [&](QPoint slot) {
        place(program, slot, job);
        GpuMesh::draw(program.primitive(), triangles);
    };
    return collect(1, [&](int) { setMode(program, TraceMode::Fault); }, repeat, job).front().y;
}

size_t TracePass::searchForTriangle(const Part& part, const Job& job)
{
    const bool keepsNumbers = readsPrimitiveNumber(*job.fragment.report.source);
    const float front = depthOf(part, job);
    size_t first = 0;
    for (size_t end = part.indexCount / 3; end - first > 1;) {
        const size_t middle = first + (end - first) / 2;
        const size_t start = keepsNumbers ? 0 : first;
        (depthOf(rangeOf(part, start, middle - start), job) == front ? end : first) = middle;
    }
    return first;
}

void TracePass::traceTriangle(Trace& trace, const Object& object, const Part& part, size_t index, Job& job)
{
    const gl::Program& program = *job.fragment.program;
    const Part triangle = rangeOf(part, index, 1);
    // A shader that reads the triangle's number must get the one that it has in the picture.
    const Part drawn = readsPrimitiveNumber(*job.fragment.report.source) ? part : triangle;
    const Repeat repeat = [&](QPoint slot) {
        place(program, slot, job);
        GpuMesh::draw(program.primitive(), drawn);
    };
    trace.color = readRun(trace.run, program, repeat, job);
    const double depth = depthOf(drawn, job);

    const Mesh& mesh = object.mesh->mesh();
    std::array<MeshPoint, 3> corners;
    for (size_t i = 0; i < corners.size(); ++i)
        corners[i] = pointOf(mesh, mesh.indices[triangle.firstIndex + i], object.matrix);
    const QPoint inViewport = job.pixel - job.viewport.topLeft();
    const glm::dvec3 position = glm::unProject(glm::dvec3(inViewport.x() + 0.5, inViewport.y() + 0.5, depth),
                                               glm::dmat4(readBack<glm::mat4>(job.inputs, "viewMatrix")),
                                               glm::dmat4(readBack<glm::mat4>(job.inputs, "projectionMatrix")),
                                               glm::dvec4(0, 0, job.viewport.width(), job.viewport.height()));
    trace.surface = {object.index, object.matrix, between(corners, position)};
    if (!job.vertex)
        return;

    const gl::Program& vertexProgram = *job.vertex->program;
    vertexProgram.use(job.inputs);
    object.mesh->bind(vertexProgram, job.inputs, object.vertexColors);
    for (size_t i = 0; i < corners.size(); ++i) {
        Trace::Corner& corner = trace.surface->corners.emplace_back(Trace::Corner{corners[i]});
        corner.run.code = job.vertex->report.source->stages[Stage::Vertex]->instrumentation;
        corner.clipPosition = readRun(
            corner.run, vertexProgram,
            [&](QPoint slot) {
                glViewport(slot.x(), slot.y(), 1, 1);
                GpuMesh::draw(GL_POINTS, {triangle.firstIndex + i, 1});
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
        event.numbers = numbersOf(site.type, rest);
        rest = rest.subspan(site.type.isNumeric() ? static_cast<size_t>(site.parts()) : 0);
    }
    return first[1];
}

std::vector<glm::vec4> TracePass::collect(int count, const std::function<void(int)>& choose,
                                          const Repeat& repeat, const Job& job)
{
    const auto slotAt = [&](int i) {
        return QPoint(2 * (i % slotsPerRow) + job.pixel.x() % 2, 2 * (i / slotsPerRow) + job.pixel.y() % 2);
    };
    std::vector<glm::vec4> values;
    std::vector<glm::vec4> pixels(static_cast<size_t>(pictureSize.width() * pictureSize.height()));
    for (int first = 0; first < count; first += slotsAtOnce) {
        const int batch = std::min(count - first, slotsAtOnce);
        m_framebuffer.target(&*m_picture, &*m_depth);
        glClearColor(untouched, untouched, untouched, untouched);
        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
        {
            const gl::Enabled scissoring(GL_SCISSOR_TEST);
            const gl::Enabled depthTest(GL_DEPTH_TEST);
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
