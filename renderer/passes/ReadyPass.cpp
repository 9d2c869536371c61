#include "passes/ReadyPass.h"

#include "inputs/SceneInputs.h"

namespace lambent {
namespace {

/// Hosts give the vertex shader of a post effect matrices that leave its square where it is.
bool movesItsSquare(const glsl::ProgramSource& source)
{
    if (source.role != glsl::Role::Screen || isLibraryPath(source.paths[Stage::Vertex]))
        return false;
    const glsl::Reads reads = glsl::findReads(source.stages[Stage::Vertex]->unit);
    return std::ranges::any_of(source.inputs, [&reads](const glsl::Input& input) {
        return reads.has(input.path) && input.binding.meaning >= Meaning::ModelMatrix &&
               input.binding.meaning <= Meaning::Projection;
    });
}

} // namespace

ReadyDraw::ReadyDraw(const DrawPlan& planned, const FrameContext& context, Pace& pace, LoopWatch& watch)
    : plan(planned), build(context.build.programs[planned.program]), source(*build.report.source),
      // gl_PrimitiveID starts again at each call to the driver.
      pacer(context.slicing, pace, !mentions(source, u"gl_PrimitiveID")),
      slicer(pacer, watch, source, context.snapshot.scene.loopBudget)
{
}

void ReadyPass::setPane(gl::Inputs& inputs, const Pane& pane, const ReadyDraw* draw) const
{
    // A target of any size shows what the picture does.
    setCamera(inputs, context.snapshot.scene.camera, panes.size() > 1 ? pane.rect.size() : pictureSize);
    inputs.set("resolution", glm::vec2(pane.rect.width(), pane.rect.height()));
    if (eye) {
        const Bounds seen = bounds.isEmpty() ? Bounds{glm::vec3(-1), glm::vec3(1)} : bounds;
        setViewpoint(inputs, viewpointOf(*eye, seen.center(), seen.radius()));
        inputs.set("cameraPosition", eye->type == LightType::Directional
                                         ? seen.center() - 100 * seen.radius() * eye->direction
                                         : eye->position);
    } else if (draw && movesItsSquare(draw->source)) {
        setViewpoint(inputs, {});
    }
    for (const auto& [name, value] : pane.switches)
        inputs.set(name, value.numbers);
}

ScopedState::ScopedState(const DrawState& state, const glsl::ProgramSource& source)
    : m_blending(GL_BLEND, state.blend != Blend::None), m_culling(GL_CULL_FACE, state.cull != Cull::None),
      m_depthTest(GL_DEPTH_TEST, state.depthTest || state.depthWrite),
      m_pointSize(GL_PROGRAM_POINT_SIZE, mentions(source, u"gl_PointSize"))
{
    // For the color and then for alpha: the factor of the fragment, and the factor of what is there.
    constexpr std::array<std::array<GLenum, 4>, 5> factors{
        {{GL_ONE, GL_ZERO, GL_ONE, GL_ZERO},
         {GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA},
         {GL_SRC_ALPHA, GL_ONE, GL_ONE, GL_ONE},
         {GL_ONE, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA},
         {GL_DST_COLOR, GL_ZERO, GL_ZERO, GL_ONE}}};
    std::apply(glBlendFuncSeparate, factors[static_cast<size_t>(state.blend)]);
    glCullFace(state.cull == Cull::Front ? GL_FRONT : GL_BACK);
    glDepthFunc(state.depthTest ? GL_LEQUAL : GL_ALWAYS);
    glDepthMask(state.depthWrite ? GL_TRUE : GL_FALSE);
}

ScopedState::~ScopedState()
{
    glDepthFunc(GL_LESS);
    glDepthMask(GL_TRUE);
}

} // namespace lambent
