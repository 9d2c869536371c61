#include "analysis/Checks.h"

#include "analysis/AlphaCheck.h"
#include "analysis/ReferenceCompiler.h"
#include "analysis/VectorChecks.h"
#include "inputs/LightSlots.h"

#include <numeric>

namespace lambent {
namespace {

using Kind = glsl::Site::Kind;

Diagnostic describeFault(const glsl::Site& site)
{
    static const QHash<QString, QString> causes{
        {"pow", "pow() gets a negative base here, or 0 to the power 0. Clamp the base with max(..., 0.0), or "
                "multiply it out"},
        {"normalize", "normalize() gets a vector of length zero here. Test for that first"},
        {"sqrt", "sqrt() gets a negative number here. Clamp it with max(..., 0.0)"},
        {"acos", "acos() gets a number outside -1 to 1 here. Clamp it, and normalize the vectors"},
        {"asin", "asin() gets a number outside -1 to 1 here. Clamp it"}};
    const QString cause =
        causes.value(site.name, site.name + "() gets zero or less here. Keep it above zero with max()");
    return warning(
        site.location,
        cause + ". The result is undefined: it may look right here, and be black or NaN on other drivers",
        "undefined-math");
}

std::vector<const Run*> runsOf(const Trace& trace)
{
    std::vector<const Run*> runs{&trace.run};
    for (size_t i = 0; trace.surface && i < trace.surface->corners.size(); ++i)
        runs.push_back(&trace.surface->corners[i].run);
    return runs;
}

void findFaults(std::span<const Trace> traces, Diagnostics& found)
{
    for (const Trace& trace : traces)
        for (const Run* run : runsOf(trace))
            for (const Run::Event& event : run->events)
                if (run->siteOf(event).kind == Kind::Fault)
                    merge(found, {describeFault(run->siteOf(event))});
}

/// A power of one is a style of shading.
bool isCosine(const Run& run, double value)
{
    return std::ranges::adjacent_find(run.events, [&](const Run::Event& one, const Run::Event& other) {
               return run.siteOf(one).name == "dot" && other.site == one.site + 1 &&
                      one.numbers.size() == other.numbers.size() &&
                      std::abs(std::inner_product(one.numbers.begin(), one.numbers.end(), other.numbers.begin(),
                                                  0.0) -
                               value) < 1e-5;
           }) != run.events.end();
}

/// The pow() or sqrt() whose result the color is, if that brightens it as encoding for the screen does.
std::optional<Location> findEncoding(const Trace& trace)
{
    const Run& run = trace.run;
    std::optional<Location> lastOwn;
    std::optional<Location> encoding;
    for (size_t i = 0; i < run.events.size(); ++i) {
        const glsl::Site& site = run.siteOf(run.events[i]);
        lastOwn = isLibraryPath(site.location.file) ? lastOwn : site.location;
        if (site.kind != Kind::Operand || site.name == "dot" || (site.name == "pow" && site.operand == 0))
            continue;
        const auto base = std::find_if(
            run.events.rend() - static_cast<ptrdiff_t>(i) - 1, run.events.rend(),
            [&](const Run::Event& event) { return event.site == run.events[i].site - site.operand; });
        const double exponent = site.name == "pow" ? run.events[i].numbers[0] : 0.5;
        if (base == run.events.rend())
            continue;
        const auto channel =
            static_cast<int>(std::ranges::max_element(
                                 std::span(base->numbers).first(std::min<size_t>(base->numbers.size(), 3))) -
                             std::span(base->numbers).begin());
        const double linear = base->numbers[static_cast<size_t>(channel)];
        const double encoded = std::pow(linear, exponent);
        const double shown = trace.color[channel];
        const bool isColor =
            (std::abs(shown - encoded) < 0.01 || std::abs(shown - (1.055 * encoded - 0.055)) < 0.01) &&
            !isCosine(run, linear);
        // The square root of one number is more often a distance.
        if (exponent > 0.39 && exponent < 0.51 && linear > 0.004 && linear < 0.9 && isColor &&
            (site.type.rows >= 3 || exponent < 0.48))
            encoding = isLibraryPath(site.location.file) ? lastOwn.value_or(Location()) : site.location;
    }
    return encoding;
}

void findDoubleGamma(std::span<const Trace> traces, const glsl::ProgramSource& source, Diagnostics& found)
{
    std::vector<Location> places;
    for (const Trace& trace : traces)
        if (const auto place = findEncoding(trace))
            places.push_back(*place);
    if (places.size() < 2)
        return;
    // For the library's encodeSrgb(), the place is where it is called.
    const glsl::Unit& unit = source.stages[Stage::Fragment]->unit;
    const auto call = std::ranges::find_if(unit.stream.tokens, [&](const glsl::Token& token) {
        return token.is(u"encodeSrgb") && unit.stream.isUsers(token);
    });
    found.push_back(warning(call != unit.stream.tokens.end() ? unit.stream.locate(*call) : places.front(),
                            "the shader encodes its color for the screen, and so does the display, which "
                            "washes the picture out. Remove this, or switch off "
                            "\"Encode sRGB\" in the View panel",
                            "double-gamma"));
}

/// The kinds that the shader has room for. A point light shows the most.
std::vector<LightType> typesToTry(const glsl::ProgramSource& source, const Scene& scene)
{
    const auto capacity = lightCapacityOf(source.inputs);
    if (capacity.empty() || capacity.contains(LightKind::Any)) {
        // It may be written for suns alone.
        const bool onlySuns =
            !scene.lights.empty() &&
            std::ranges::count(scene.lights, LightType::Directional, &Light::type) == std::ssize(scene.lights);
        const bool onlySpots =
            !scene.lights.empty() &&
            std::ranges::count(scene.lights, LightType::Spot, &Light::type) == std::ssize(scene.lights);
        return {onlySuns ? LightType::Directional : onlySpots ? LightType::Spot : LightType::Point};
    }
    std::vector<LightType> types;
    for (const auto& [kind, room] : capacity)
        types.push_back(typeOf(kind));
    return types;
}

/// In the user's own scene, at a few thousand pixels. Returns traces of some of them.
std::vector<Trace> survey(Renderer& renderer, const Build& build, const TracedBuild& traced,
                          const Snapshot& snapshot, View view, const Slicing& slicing, Diagnostics& found)
{
    constexpr int pixelsAcross = 64;
    view.antialiased = false;
    view.coarseness = std::max(std::max(view.size.width(), view.size.height()) / pixelsAcross, 1);
    TargetHistory history;
    Pace pace;
    Canvas canvas;
    // Buffers would have to be stepped up to any later time, and at their first frame they are mostly empty.
    const double time = std::exchange(view.time, 0);
    const bool stepsFrames = renderer.draw({build, snapshot, view, slicing, pace, history}, canvas).stepsFrames;
    view.time = stepsFrames ? 0 : time;

    merge(found, findIdleAlpha(renderer, {build, snapshot, view, slicing, pace, history}));

    view.uniforms[glsl::traceModeUniform] = {{static_cast<double>(glsl::TraceMode::Fault)}};
    const QImage faults = renderer.measure({traced.fragment, snapshot, view, slicing, pace, history});
    const auto& sites = traced.fragment.report.source->stages[Stage::Fragment]->instrumentation->sites;
    std::map<size_t, int> counts;
    std::vector<QPoint> covered;
    for (int y = 0; y < faults.height(); ++y) {
        for (int x = 0; x < faults.width(); ++x) {
            const float fault = reinterpret_cast<const glm::vec4*>(faults.constScanLine(y))[x].r;
            if (fault >= 1 && fault <= static_cast<float>(sites.size()))
                ++counts[static_cast<size_t>(fault) - 1];
            if (fault >= 0)
                covered.emplace_back(x * view.coarseness, y * view.coarseness);
        }
    }
    // One pixel that hits a singular point exactly is chance.
    for (const auto& [site, count] : counts)
        if (count > 1 && !stepsFrames)
            merge(found, {describeFault(sites[site])});

    constexpr size_t tracedPixels = 7;
    std::vector<Trace> traces;
    for (size_t i = 1; i <= tracedPixels && !covered.empty() && snapshot.scene.display.srgb &&
                       build.report.source->coversView();
         ++i)
        traces.push_back(renderer.trace(
            traced, snapshot, view,
            covered[(covered.size() - 1) * (i * i + i) / (tracedPixels * tracedPixels + tracedPixels + 3)],
            slicing, history));
    return traces;
}

} // namespace

Diagnostics checkLighting(Renderer& renderer, const Build& build, const Snapshot& snapshot, const View& view,
                          const Slicing& slicing)
{
    const glsl::ProgramSource& source = *build.report.source;
    Diagnostics found;
    try {
        const TracedBuild traced = renderer.traced(build, glsl::Tracing::Operands);
        std::vector<Trace> traces = survey(renderer, build, traced, snapshot, view, slicing, found);
        Bench bench(renderer, build, snapshot, slicing);
        for (const LightType type :
             source.coversView() ? std::vector<LightType>() : typesToTry(source, snapshot.scene)) {
            const Experiment plain = runExperiment(bench, traced, type, Variation::Plain);
            const Stage last = source.lastBeforeFragment().stage;
            if (last != Stage::Vertex && bench.isLit() && std::ranges::none_of(plain.traces, &Trace::isHit))
                throw Failure(source.paths[last],
                              "They look at a ball, and this stage leaves none of its surface in place",
                              "unchecked");
            findFaults(plain.traces, found);
            traces.insert(traces.end(), plain.traces.begin(), plain.traces.end());
            for (const Diagnostic& mistake : checkVectors(bench, traced, type, plain))
                if (std::ranges::none_of(found, [&](const Diagnostic& old) {
                        return old.code == mistake.code && old.location == mistake.location;
                    }))
                    found.push_back(mistake);
        }
        if (snapshot.scene.display.srgb)
            findDoubleGamma(traces, source, found);
    } catch (const Failure& failure) {
        // A loop that ends in the user's scene need not end in ours, and that is no mistake of theirs.
        if (failure.diagnostic().code != "endless-loop")
            found.push_back(warning(failure.diagnostic().location,
                                    "the lighting checks could not run. " + failure.diagnostic().text,
                                    "unchecked"));
    }
    for (const ProgramReport& program : build.report.programs)
        merge(found, program.source->withoutAllowed(findUnportableElsewhere(*program.source)));
    return source.withoutAllowed(found);
}

} // namespace lambent
