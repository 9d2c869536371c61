#include "analysis/Prober.h"

#include <ranges>

namespace lambent {
namespace {

template <class Fits>
std::optional<size_t> topOf(const std::vector<Layer>& layers, const Fits& fits)
{
    const auto found = std::ranges::find_if(layers | std::views::reverse, fits);
    return found != layers.rend() ? std::optional(static_cast<size_t>(layers.rend() - found) - 1)
                                  : std::nullopt;
}

bool isOfAPass(const QString& program)
{
    return program.startsWith("passes.") || isSketchBuffer(program);
}

/// The pass to probe for a program that does not draw into the picture itself; empty for one that does.
QString passAsideFor(const QString& focus, const FramePlan& plan, const Build& build)
{
    for (const PassPlan& pass : plan.passes) {
        const bool isIt = isOfAPass(focus) ? !pass.draws.empty() &&
                                                 build.programs[pass.draws.front().program].report.name == focus
                                           : pass.settings.isMain();
        if (isIt && !pass.settings.light && !pass.targets().empty())
            return pass.writes(sceneColor) ? QString() : pass.settings.name;
    }
    return {};
}

int wrapped(double texel, int size, Wrap wrap)
{
    const double period = wrap == Wrap::Mirror ? 2 * size : size;
    const double within = wrap == Wrap::Clamp ? texel : texel - period * std::floor(texel / period);
    const double folded = wrap == Wrap::Mirror && within >= size ? period - 1 - within : within;
    return static_cast<int>(std::clamp<double>(folded, 0, size - 1));
}

} // namespace

Probing Prober::probe(const FrameContext& context, const ProbeRequest& request)
{
    const FramePlan plan = planFrame(context.snapshot.scene, context.build.report);
    const auto traceAt = [&](const Spot& spot) {
        Probing probing{spot, m_renderer.layersAt(context, spot)};
        const std::vector<Layer>& layers = probing.layers;
        if (request.layer && !layers.empty())
            probing.layer = std::min(*request.layer, layers.size() - 1);
        if (!probing.layer && isOfAPass(request.focus))
            probing.layer = topOf(layers, [&](const Layer& one) { return one.program == request.focus; });
        if (!probing.layer && !request.focus.isEmpty() && spot.pass.isEmpty())
            probing.layer = topOf(layers, [](const Layer& one) { return !isOfAPass(one.program); });
        if (!probing.layer)
            probing.layer = topOf(layers, [&](const Layer& one) {
                return spot.pass.isEmpty() || !spot.target.isEmpty() || one.pass == spot.pass;
            });
        // Where nothing shows, a fragment may have been discarded.
        const std::optional<size_t> named = plan.indexOf(spot.pass.isEmpty() ? mainName : spot.pass);
        std::vector<Layer> tried = probing.layer ? std::vector{layers[*probing.layer]} : std::vector<Layer>();
        for (size_t i = 0; !probing.layer && named && i < plan.passes[*named].draws.size(); ++i)
            if (const ProgramReport& program =
                    context.build.programs[plan.passes[*named].draws[i].program].report;
                program.source->reads.discards)
                tried.push_back({plan.passes[*named].settings.name, program.name});
        for (const Layer& layer : tried) {
            Trace trace = m_renderer.trace(
                tracedBuildOf(context.build, context.build.report.indexOf(layer.program).value()), context,
                spot, layer);
            if (probing.layer || trace.isDiscarded)
                probing.trace = std::move(trace);
        }
        return probing;
    };
    const bool mayLookAside = request.spot.pass.isEmpty() && !request.focus.isEmpty();
    if (const QString aside = mayLookAside ? passAsideFor(request.focus, plan, context.build) : QString();
        !aside.isEmpty())
        if (Probing probing = traceAt({request.spot.at, aside}); probing.trace.isHit)
            return probing;
    return traceAt(request.spot);
}

TracedBuild Prober::tracedBuildOf(const Build& build, size_t program)
{
    std::erase_if(m_traced, [&build](const auto& entry) {
        return std::ranges::count(build.report.programs, entry.first, &ProgramReport::source) == 0;
    });
    const SharedSource& source = build.programs[program].report.source;
    if (!m_traced.contains(source)) {
        const TracedBuild made = m_renderer.traced(build, glsl::Tracing::Values, program);
        m_traced.emplace(source, std::pair(made.fragment.programs[program], made.vertex));
    }
    const auto& [last, vertex] = m_traced.at(source);
    return {build.with(program, last), vertex};
}

std::optional<TexelRead> texelReadBy(const Trace& trace, const Run& run, const Run::Event& event)
{
    const glsl::Site& site = run.siteOf(event);
    const auto source =
        site.kind == glsl::Site::Kind::Lookup ? trace.sources.find(site.name) : trace.sources.end();
    if (source == trace.sources.end() || event.numbers.size() < 2)
        return std::nullopt;
    const QSize size = source->second.size;
    glm::dvec2 place(event.numbers[0], event.numbers[1]);
    if (site.operand == glsl::Site::Projective)
        place /= event.numbers.back();
    if (site.operand != glsl::Site::Texels)
        place = glm::floor(place * glm::dvec2(size.width(), size.height()));
    if (!std::isfinite(place.x + place.y))
        return std::nullopt;
    const Wrap wrap = source->second.wrap;
    return TexelRead{
        source->second,
        {wrapped(place.x, size.width(), wrap), size.height() - 1 - wrapped(place.y, size.height(), wrap)}};
}

} // namespace lambent
