#include "passes/FrameProbe.h"

#include "passes/ComputePass.h"
#include "passes/Recorder.h"

namespace lambent {
namespace {

/// From the top left.
QPoint pixelAt(QPointF fractions, QSize size)
{
    return {std::clamp(static_cast<int>(fractions.x() * size.width()), 0, size.width() - 1),
            std::clamp(static_cast<int>(fractions.y() * size.height()), 0, size.height() - 1)};
}

/// Sets the inputs for the pane that holds the spot.
PixelPlace aim(const ReadyPass& pass, const ReadyDraw& draw, const Spot& spot, gl::Inputs& inputs)
{
    const QSize size = pass.context.view.size;
    const QPoint pixel = pixelAt(spot.at, size);
    const Pane& pane = *std::find_if(pass.panes.begin(), pass.panes.end() - 1,
                                     [pixel](const Pane& one) { return one.rect.contains(pixel); });
    const auto flipped = [size](QPoint point) { return QPoint(point.x(), size.height() - 1 - point.y()); };
    pass.setPane(inputs, pane, &draw);
    inputs.set(glsl::pixelAllowanceUniform, pass.context.snapshot.scene.loopBudget);
    return {{flipped(pane.rect.bottomLeft()), pane.rect.size()}, flipped(pixel)};
}

/// The passes up to `end` that write the target, or a depth buffer that those test against.
std::vector<size_t> passesBehind(const FramePlan& plan, const QString& target, size_t end)
{
    QSet<QString> wanted{target};
    std::vector<size_t> indices;
    for (size_t index = end; index-- > 0;) {
        const PassPlan& pass = plan.passes[index];
        if (pass.draws.empty() ||
            std::ranges::none_of(wanted, [&pass](const QString& name) { return pass.writes(name); }))
            continue;
        indices.insert(indices.begin(), index);
        if (pass.depth)
            wanted << pass.depth->name;
    }
    return indices;
}

/// Whether what was in the target has a part in the draw's color, though nothing blends.
bool buildsOn(const DrawPlan& draw, const QString& target)
{
    return std::ranges::any_of(draw.reads,
                               [&target](const auto& entry) { return entry.second.version.name == target; });
}

std::map<QString, TexelSource> sourcesOf(const DrawPlan& draw, const FramePlan& plan, QSize picture)
{
    std::map<QString, TexelSource> sources;
    for (const auto& [sampler, read] : draw.reads)
        if (const auto& [name, writer] = read.version; plan.targets.contains(name))
            sources[sampler] = {
                name, writer >= 0 ? plan.passes[static_cast<size_t>(writer)].settings.name : QString(),
                sizeOf(plan.targets.at(name), picture), read.wrap};
    return sources;
}

bool mayBlendParts(const glsl::ProgramSource& source)
{
    return source.cutsOut || MaterialFeatures{source.materialFeatures}.has(MaterialFeature::Transmission);
}

} // namespace

QImage readFloats(const gl::Texture& texture)
{
    QImage image(texture.layout().size, QImage::Format_RGBA32FPx4);
    if (image.isNull())
        throw std::bad_alloc();
    texture.bind();
    glGetTexImage(GL_TEXTURE_2D, 0, GL_RGBA, GL_FLOAT, image.bits());
    return std::move(image).mirrored();
}

std::vector<Layer> FrameProbe::layersAt(const FramePlan& plan, const FrameContext& context, const Spot& spot)
{
    const std::optional<size_t> named = plan.indexOf(spot.pass);
    const auto layerOf = [&](const PassPlan& pass) {
        const DrawPlan& draw = pass.draws.front();
        return Layer{pass.settings.name, context.build.programs[draw.program].report.name, draw.state.blend};
    };
    if (named && (spot.invocation || plan.passes[*named].targets().empty()))
        return {layerOf(plan.passes[*named])};
    Pile pile{!spot.target.isEmpty() ? spot.target
              : named                ? plan.passes[*named].targets().front().name
                                     : sceneColor};
    const std::vector<size_t> indices =
        passesBehind(plan, pile.target, named ? *named + 1 : plan.passes.size());
    // With one program and one fragment that counts, the trace itself tells all, and no time is spent here.
    if (const PassPlan* only = indices.size() == 1 ? &plan.passes[indices.front()] : nullptr;
        only && only->draws.size() == 1 &&
        (only->draws.front().coversView ||
         (only->draws.front().state.isSolid() &&
          !mayBlendParts(*context.build.programs[only->draws.front().program].report.source))))
        return {layerOf(*only)};

    m_frame.revisit(plan, context);
    for (const size_t index : indices) {
        if (plan.passes[index].settings.draw == Draw::Compute) {
            pile.layers.push_back(layerOf(plan.passes[index]));
            continue;
        }
        ReadyPass pass = m_frame.prepareAgain(plan, index, context);
        addLayers(pile, pass, spot);
    }
    return pile.layers;
}

/// Does for one pixel what the depth test and blending have done.
void FrameProbe::addLayers(Pile& pile, ReadyPass& pass, const Spot& spot)
{
    const bool isDepthOnly = pass.plan.depth && pass.plan.depth->name == pile.target;
    float& depth =
        pile.depths.try_emplace(pass.plan.depth ? pass.plan.depth->name : QString(), 1).first->second;
    for (size_t index = 0; index < pass.batches.size(); ++index) {
        const auto& [draw, objects, state] = pass.batches[index];
        gl::Inputs inputs = draw->inputs;
        const PixelPlace place = aim(pass, *draw, spot, inputs);
        for (const Object& object : objects) {
            for (const auto& fragment : m_history.fragmentsOf(pass.batches[index], object, inputs, place)) {
                if (state.depthTest && fragment.depth > depth)
                    continue;
                depth = state.depthWrite ? fragment.depth : depth;
                if (!pass.plan.writes(pile.target) || (isDepthOnly && !state.depthWrite))
                    continue;
                if (state.blend == Blend::None || isDepthOnly)
                    std::erase_if(pile.layers,
                                  [&, reads = buildsOn(draw->plan, pile.target)](const Layer& under) {
                                      return !reads || under.pass == pass.plan.settings.name;
                                  });
                pile.layers.push_back({pass.plan.settings.name, draw->build.report.name, state.blend,
                                       draw->plan.coversView ? std::nullopt : std::optional(object.index),
                                       fragment.color, index, fragment.ordinal});
            }
        }
    }
}

Trace FrameProbe::trace(const FramePlan& plan, const FrameContext& context, const ProgramBuild* vertex,
                        const Spot& spot, const Layer& layer)
{
    const std::optional<size_t> index = plan.indexOf(layer.pass);
    if (!index)
        return {};
    m_frame.revisit(plan, context);
    ReadyPass pass = m_frame.prepareAgain(plan, *index, context);
    const auto batch = std::find_if(
        pass.batches.begin() + static_cast<ptrdiff_t>(std::min(layer.batch.value_or(0), pass.batches.size())),
        pass.batches.end(),
        [&layer](const Batch& one) { return one.draw->build.report.name == layer.program; });
    if (batch == pass.batches.end())
        return {};
    const ReadyDraw& draw = *batch->draw;
    gl::Inputs inputs = draw.inputs;
    const PixelPlace place = aim(pass, draw, spot, inputs);
    Trace found;
    if (draw.source.isCompute()) {
        const TargetStore store = m_frame.storeOf(plan, context);
        ComputePass compute(pass, store);
        found = spot.invocation || pass.plan.colors.empty()
                    ? compute.traceInvocation(spot.invocation.value_or(0))
                    : compute.traceTexel(place.pixel);
    } else {
        const auto object = std::ranges::find(batch->objects, layer.object, &Object::index);
        const std::span<const Object> objects =
            object != batch->objects.end() ? std::span(&*object, 1) : batch->objects;
        found = m_tracer.trace(
            {draw.build, vertex, objects, inputs, place, context.slicing, batch->state.cull, layer.ordinal});
    }
    found.sources = sourcesOf(draw.plan, plan, pass.pictureSize);
    return found;
}

QImage FrameProbe::measure(const FramePlan& plan, const FrameContext& context, size_t index, bool addsLayers)
{
    m_frame.revisit(plan, context);
    ReadyPass pass = m_frame.prepareAgain(plan, index, context);
    if (pass.plan.settings.draw == Draw::Compute) {
        const TargetStore store = m_frame.storeOf(plan, context);
        return ComputePass(pass, store).measure();
    }
    const QSize size = pass.context.view.drawnSize();
    const gl::SharedTexture color = m_frame.scratch({.format = GL_RGBA32F, .size = size});
    const gl::SharedTexture depth = m_frame.scratch({.format = GL_DEPTH_COMPONENT24, .size = size});
    m_framebuffer.clear(*color, addsLayers ? glm::vec4(0) : glm::vec4(glm::vec3(glsl::notReached), 1));
    m_framebuffer.clear(*depth);

    // What is not measured still hides what is.
    const bool isAnyInstrumented = std::ranges::any_of(
        context.build.programs, [](const ProgramBuild& one) { return one.original != nullptr; });
    const auto isMeasured = [&](const Batch& batch) {
        return !isAnyInstrumented || batch.draw->build.original;
    };
    const auto drawOnly = [&](ReadyPass& some, std::vector<Batch> batches,
                              std::vector<gl::SharedTexture> colors) {
        some.batches = std::move(batches);
        some.backdrop.reset();
        some.showsGuides = false;
        m_frame.raster().draw(some, {std::move(colors), depth});
    };
    for (const size_t earlier :
         pass.plan.depth ? passesBehind(plan, pass.plan.depth->name, index) : std::vector<size_t>()) {
        ReadyPass hiding = m_frame.prepareAgain(plan, earlier, context);
        drawOnly(hiding, hiding.batches, {});
    }
    std::vector<Batch> measured;
    std::vector<Batch> others;
    for (Batch batch : pass.batches) {
        batch.state.blend = addsLayers && !batch.state.isSolid() ? Blend::Add : Blend::None;
        (isMeasured(batch) ? measured : others).push_back(std::move(batch));
    }
    drawOnly(pass, others, {});
    drawOnly(pass, measured, {color});
    return readFloats(*color);
}

QImage FrameProbe::readTarget(const FramePlan& plan, const FrameContext& context, const TargetVersion& version,
                              QSize largest)
{
    m_frame.revisit(plan, context);
    const auto found = context.history.versions.find(version);
    if (found == context.history.versions.end() || !found->second.texture)
        return {};
    const gl::SharedTexture& texture = found->second.texture;
    const QSize own = texture->layout().size;
    const QSize size =
        own.boundedTo(largest) == own ? own : own.scaled(largest, Qt::KeepAspectRatio).expandedTo({1, 1});
    const gl::Texture copy({.format = GL_RGBA32F, .size = size});
    gl::Inputs inputs;
    inputs.set("source", texture);
    m_framebuffer.target(&copy);
    m_screen.fill(*m_programs.internal("copy.frag").program, inputs);
    return readFloats(copy);
}

BufferTable FrameProbe::readBuffer(const FramePlan& plan, const FrameContext& context, const QString& block,
                                   qint64 firstRow)
{
    m_frame.revisit(plan, context);
    const gl::StorageBlock* layout = m_frame.storeOf(plan, context).findBlock(block);
    const auto found = context.history.versions.find(plan.last(bufferTargetOf(block)));
    BufferTable table{.block = block, .firstRow = firstRow};
    if (!layout || found == context.history.versions.end())
        return table;
    const gl::StorageBuffer& buffer = *found->second.buffer;
    for (const gl::StorageBlock::Column& column : layout->columns) {
        const bool isWhole =
            column.format.scalar == gl::Scalar::Int || column.format.scalar == gl::Scalar::Uint;
        table.columns.push_back({column.name, isWhole, buffer.read(column, firstRow, BufferTable::pageRows)});
        table.rows = std::max(table.rows, column.count > 0 ? column.count
                                                           : (buffer.size() - layout->openOffset()) /
                                                                 std::max<qint64>(column.stride, 1));
    }
    return table;
}

Recording FrameProbe::record(const FramePlan& plan, const FrameContext& context)
{
    Recorder recorder;
    for (const bool isMain : {true, false}) {
        for (const PassPlan& planned : plan.passes) {
            if (planned.settings.isMain() != isMain || (!isMain && planned.key.isEmpty()))
                continue;
            ReadyPass pass = m_frame.setup().prepare(plan, planned, context);
            for (const Batch& batch : pass.batches) {
                gl::Inputs inputs = batch.draw->inputs;
                for (const auto& [name, value] : pass.backdropInputs.all().asKeyValueRange())
                    inputs.set(name, value);
                recorder.add(batch, inputs);
            }
        }
    }
    return recorder.take();
}

} // namespace lambent
