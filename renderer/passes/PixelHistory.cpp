#include "passes/PixelHistory.h"

namespace lambent {

glm::vec3 PixelPlace::moveTo(QPoint slot) const
{
    const QPoint shift = slot - pixel;
    glViewport(viewport.x() + shift.x(), viewport.y() + shift.y(), viewport.width(), viewport.height());
    glScissor(slot.x(), slot.y(), 1, 1);
    return {-shift.x(), -shift.y(), 0};
}

NthFragment::NthFragment(int ordinal)
{
    glStencilFunc(GL_EQUAL, ordinal, 0xff);
    glStencilOp(GL_INCR, GL_INCR, GL_INCR);
}

std::vector<PixelHistory::Fragment> PixelHistory::fragmentsOf(const Batch& batch, const Object& object,
                                                              gl::Inputs inputs, const PixelPlace& place)
{
    constexpr int mostCounted = 255; // The stencil buffer stops there.
    if (!m_color) {
        m_color.emplace(gl::TextureLayout{.format = GL_RGBA32F, .size = {2, 2}});
        m_depth.emplace(gl::TextureLayout{.format = GL_DEPTH24_STENCIL8, .size = {2, 2}});
    }
    const QPoint slot = place.firstSlot();
    const bool isSolid = batch.state.isSolid();
    const auto draw = [&] {
        m_framebuffer.target(&*m_color, &*m_depth);
        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
        const gl::Enabled scissoring(GL_SCISSOR_TEST);
        const ScopedState state({Blend::None, batch.state.cull, isSolid, true}, batch.draw->source);
        inputs.set(glsl::pixelGridUniform, place.moveTo(slot));
        gl::SampleCounter counter;
        drawObjects(*batch.draw->build.program, {&object, 1}, inputs, batch.draw->pacer);
        return counter.finish();
    };
    const auto read = [&](std::optional<int> ordinal) {
        Fragment fragment{.ordinal = ordinal};
        glReadPixels(slot.x(), slot.y(), 1, 1, GL_RGBA, GL_FLOAT, glm::value_ptr(fragment.color));
        glReadPixels(slot.x(), slot.y(), 1, 1, GL_DEPTH_COMPONENT, GL_FLOAT, &fragment.depth);
        return fragment;
    };
    const int count = std::min(draw(), mostCounted);
    if (count == 0)
        return {};
    if (isSolid || count == 1)
        return {read(isSolid ? std::nullopt : std::optional(0))};
    std::vector<Fragment> fragments;
    for (int ordinal = std::max(count - mostFragments, 0); ordinal < count; ++ordinal) {
        const NthFragment only(ordinal);
        draw();
        fragments.push_back(read(ordinal));
    }
    return fragments;
}

} // namespace lambent
