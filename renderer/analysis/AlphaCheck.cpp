#include "analysis/AlphaCheck.h"

namespace lambent {
namespace {

struct Change {
    bool ofColor = false;
    bool ofAlpha = false;
};

Change changeBetween(const QImage& a, const QImage& b)
{
    Change change;
    const auto* before = reinterpret_cast<const glm::vec4*>(a.constBits());
    const auto* after = reinterpret_cast<const glm::vec4*>(b.constBits());
    for (qsizetype i = 0; i < qsizetype{a.width()} * a.height(); ++i) {
        const glm::bvec4 differs = glm::greaterThan(glm::abs(before[i] - after[i]), glm::vec4(1e-6F));
        change.ofColor |= differs.r || differs.g || differs.b;
        change.ofAlpha |= differs.a;
    }
    return change;
}

double anotherValue(const glsl::Control& control, double value)
{
    const auto [low, high] = glsl::sliderRangeOf(control);
    return std::abs(value - (low + high) / 2) > (high - low) / 8 ? (low + high) / 2 : low + (high - low) / 4;
}

Diagnostic describe(const glsl::Control& control, const glsl::ProgramSource& source, const DrawPlan& draw)
{
    const auto input = std::ranges::find(source.inputs, control.path, &glsl::Input::path);
    Diagnostic idle =
        warning(input != source.inputs.end() ? input->location : Location{source.file()},
                QString("'%1' changes only alpha, and nothing blends, so it does not show. Set Blend to "
                        "alpha, in the Shader panel")
                    .arg(control.name),
                "idle-alpha");
    idle.fix = {"blend: none", "alpha", draw.place.path + "state.blend"};
    return idle;
}

} // namespace

Diagnostics findIdleAlpha(Renderer& renderer, const FrameContext& context)
{
    constexpr size_t mostTried = 32;
    Diagnostics found;
    for (const PassPlan& pass : planFrame(context.snapshot.scene, context.build.report).passes) {
        if (pass.colors.empty() || pass.colors.front().name != sceneColor ||
            pass.settings.draw != Draw::Objects)
            continue;
        for (const DrawPlan& draw : pass.draws) {
            const ProgramReport& program = context.build.programs[draw.program].report;
            glsl::Controls sliders = program.controls;
            std::erase_if(sliders, [&program](const glsl::Control& control) {
                return control.type != glsl::Type{glsl::BaseType::Float} ||
                       !program.source->reads.has(control.path);
            });
            if (draw.state.blend != Blend::None || draw.coversView || sliders.empty())
                continue;
            const auto measure = [&](std::span<const glsl::Control> moved) {
                Snapshot snapshot = context.snapshot;
                UniformValues& values = findProgram(snapshot.scene, program.name)->uniforms;
                for (const glsl::Control& control : moved)
                    values[control.name] = {
                        {anotherValue(control, control.valueIn(values).value_or(control.initial)[0])}};
                return renderer.measure(
                    {context.build, snapshot, context.view, context.slicing, context.pace, context.history},
                    pass.settings.name);
            };
            const QImage before = measure({});
            if (!changeBetween(before, measure(sliders)).ofAlpha)
                continue;
            for (const glsl::Control& control : std::span(sliders).first(std::min(sliders.size(), mostTried)))
                if (const Change change = changeBetween(before, measure({&control, 1}));
                    change.ofAlpha && !change.ofColor)
                    merge(found, program.source->withoutAllowed({describe(control, *program.source, draw)}));
        }
    }
    return found;
}

} // namespace lambent
