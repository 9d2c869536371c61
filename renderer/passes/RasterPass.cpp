#include "passes/RasterPass.h"

namespace lambent {
namespace {

void setViewport(const View& view, const Pane& pane)
{
    glViewport(view.coarsened(pane.rect.x()),
               view.coarsened(view.size.height() - 1 - pane.rect.bottom()) - view.firstRow,
               view.coarsened(pane.rect.width()), view.coarsened(pane.rect.height()));
}

/// With several samples, the software renderer's scissor lets a slice reach half a pixel into the one before,
/// which would blend twice there. While this lives, the stencil buffer holds the draws to the slice.
class ExactScissor {
public:
    ExactScissor()
    {
        mark(1);
        glStencilFunc(GL_EQUAL, 1, 1);
        glStencilOp(GL_KEEP, GL_KEEP, GL_KEEP);
    }
    ~ExactScissor() { mark(0); }
    Q_DISABLE_COPY_MOVE(ExactScissor)

    static bool isNeeded(const gl::Texture* depth)
    {
        if (!depth || depth->layout().target != GL_TEXTURE_2D_MULTISAMPLE)
            return false;
        std::array<GLint, 4> box{};
        glGetIntegerv(GL_SCISSOR_BOX, box.data());
        return QSize(box[2], box[3]) != depth->layout().size;
    }

private:
    static void mark(GLint value)
    {
        glClearStencil(value);
        glClear(GL_STENCIL_BUFFER_BIT);
    }

    gl::Enabled m_test{GL_STENCIL_TEST};
};

/// The texture for each location. Outputs that name no location get one from the driver, in an order of its
/// own.
std::vector<const gl::Texture*> byLocation(const std::vector<gl::SharedTexture>& colors,
                                           const ProgramBuild& build)
{
    const auto& outputs = build.report.source->resources.outputs;
    std::vector<const gl::Texture*> placed;
    for (const glsl::Resources::Output& output : outputs) {
        if (build.original || output.slot >= colors.size())
            continue;
        const int given = build.program->locationOfOutput(output.glName);
        const size_t location = given >= 0 ? static_cast<size_t>(given) : output.slot;
        placed.resize(std::max(placed.size(), location + 1));
        placed[location] = colors[output.slot].get();
    }
    if (placed.empty() && !colors.empty())
        placed = {colors.front().get()};
    return placed;
}

} // namespace

double RasterPass::draw(ReadyPass& pass, const Attachments& into)
{
    const View& view = pass.context.view;
    const gl::TextureLayout& layout = (into.colors.empty() ? into.depth : into.colors.front())->layout();
    // After one solid batch, the backdrop costs only the pixels that show it.
    const bool backdropIsLast = pass.batches.size() == 1 && pass.batches.front().state.isSolid();
    const std::function<void()> begin = [&] {
        if (into.fill)
            into.fill();
        if (pass.backdrop && !backdropIsLast)
            drawBackdrop(pass, into, false);
    };
    if (pass.batches.empty())
        begin();
    std::map<ReadyDraw*, PixelCost> costs;
    for (const Batch& batch : pass.batches) {
        const bool isFirst = &batch == &pass.batches.front();
        const auto drawAll = [&](gl::Inputs& inputs) {
            drawBatch(pass, batch, into, inputs);
            if (pass.backdrop && backdropIsLast)
                drawBackdrop(pass, into, true);
        };
        gl::Inputs inputs = batch.draw->inputs;
        const int middle = view.coarseness / 2;
        inputs.set(glsl::pixelGridUniform, glm::vec3(middle, middle + view.firstRow, view.coarseness - 1));
        const PixelCost cost = batch.draw->slicer.cover(
            {layout, isFirst ? begin : [] {}, drawAll, view.isJudgedLater, isFirst && into.fill}, inputs);
        costs[batch.draw] = {costs[batch.draw].mean + cost.mean, std::max(costs[batch.draw].dense, cost.dense)};
    }
    double seconds = 0;
    for (const auto& [draw, cost] : costs) {
        draw->pacer.pace().cost = cost;
        seconds += cost.mean * layout.size.width() * layout.size.height();
    }
    return seconds;
}

void RasterPass::drawBatch(const ReadyPass& pass, const Batch& batch, const Attachments& into,
                           gl::Inputs& inputs)
{
    ReadyDraw& draw = *batch.draw;
    const Display& display = pass.context.snapshot.scene.display;
    const bool needsFragments =
        !into.colors.empty() || draw.source.reads.discards || mentions(draw.source, u"gl_FragDepth");
    const SharedProgram silhouette = needsFragments ? nullptr : m_programs.silhouetteOf(draw.build);
    const bool hasGuides = pass.showsGuides && !draw.plan.coversView;
    m_framebuffer.target(byLocation(into.colors, draw.build), into.depth.get());
    std::optional<ExactScissor> exact;
    if (batch.state.blend != Blend::None && ExactScissor::isNeeded(into.depth.get()))
        exact.emplace();
    for (const Pane& pane : pass.panes) {
        setViewport(pass.context.view, pane);
        pass.setPane(inputs, pane, &draw);
        {
            const ScopedState state(batch.state, draw.source);
            const auto listening = silhouette ? nullptr : draw.slicer.listen(m_framebuffer);
            const gl::Enabled behindWires(GL_POLYGON_OFFSET_FILL,
                                          display.wireframe && pass.plan.writes(sceneDepth));
            glPolygonOffset(1, 2);
            drawObjects(silhouette ? *silhouette : *draw.build.program, batch.objects, inputs, draw.pacer);
        }
        if (hasGuides) {
            const gl::Enabled depthTest(GL_DEPTH_TEST);
            m_guides.draw(draw.build, display, batch.objects, inputs, draw.pacer);
        }
    }
}

void RasterPass::drawBackdrop(const ReadyPass& pass, const Attachments& into, bool isBehind) const
{
    m_framebuffer.target(into.colors.front().get(), into.depth.get());
    gl::Inputs inputs = pass.backdropInputs;
    const gl::Enabled depthTest(GL_DEPTH_TEST, isBehind);
    glDepthRange(1, 1);
    glDepthFunc(GL_LEQUAL);
    for (const Pane& pane : pass.panes) {
        setViewport(pass.context.view, pane);
        pass.setPane(inputs, pane, nullptr);
        m_screen.fill(*pass.backdrop, inputs);
    }
    glDepthFunc(GL_LESS);
    glDepthRange(0, 1);
}

} // namespace lambent
