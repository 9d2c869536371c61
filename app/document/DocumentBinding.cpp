#include "document/Document.h"

namespace lambent {

void Document::adoptBuild(const BuildReport& build)
{
    m_runsForeignShader = isForeign(*build.source);
    const auto isNews = [this](const auto& entry) {
        return entry.second.replaces || !scene().bindings.contains(entry.first);
    };
    if (std::ranges::none_of(build.findings, isNews) ||
        scene().bindings.size() + build.findings.size() > maxBindings)
        return;
    const Bindings before = scene().bindings;
    m_history.rewrite([&](Scene& step) {
        for (const auto& [key, finding] : build.findings) {
            const auto [kept, isNew] = step.bindings.try_emplace(key, finding.binding);
            if (!isNew && finding.replaces && before.contains(key) && kept->second == before.at(key))
                kept->second = finding.binding;
        }
    });
}

void Document::adoptSuiting(const BuildReport& build, const std::vector<Light>& lights)
{
    const std::optional<Arrival> arrival = std::exchange(m_arrival, std::nullopt);
    if (arrival == Arrival::Alone) {
        // It is still part of opening, so lights that the user has moved meanwhile stay as they are.
        const std::vector<Light> unfitted = std::exchange(m_savedScene.lights, lights);
        m_history.rewrite([&](Scene& step) { step.lights = step.lights == unfitted ? lights : step.lights; });
        return;
    }
    const Scene before = scene();
    if (arrival && isForeign(*build.source)) {
        m_history.edit("suit the scene to the shader", [&](Scene& edited) {
            suitScene(edited, *build.source, *arrival);
            edited.lights = lights;
        });
    }
    if (scene() != before)
        Q_EMIT sceneSuited();
    Q_EMIT changed();
}

void Document::forgetInferredBindings()
{
    ++m_bindingRound;
    m_history.rewrite([](Scene& step) { step.bindings = onlyChosen(step.bindings); });
}

void Document::welcomeShader()
{
    if (m_arrival != Arrival::OverLibrary)
        m_arrival = m_runsForeignShader ? Arrival::OverForeign : Arrival::OverLibrary;
    forgetInferredBindings();
}

} // namespace lambent
