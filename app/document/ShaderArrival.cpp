#include "document/ShaderArrival.h"

#include "dialects/Recognition.h"
#include "document/Document.h"

namespace lambent {

void ShaderArrival::startOver(bool lightsNeedFitting)
{
    m_foreignWords.clear();
    m_pending = lightsNeedFitting ? std::optional(Arrival::Alone) : std::nullopt;
}

void ShaderArrival::welcome(const QString& file)
{
    const Scene& scene = m_document.scene();
    if (!(lastStageFirst(scene.shaders) + scene.sketch.all()).contains(file) &&
        scene.shaderFiles().contains(file))
        return m_document.inferredBindings().forget();
    const SourceBuffer* fragment = m_document.sources().find(m_document.scene().shaders[Stage::Fragment]);
    const QSet<QString> words = fragment ? glsl::wordsOf(fragment->text()) : QSet<QString>();
    const bool newVersion =
        4 * (words & m_foreignWords).size() > 3 * std::max(words.size(), m_foreignWords.size());
    m_pending = newVersion && m_pending != Arrival::Pasted ? Arrival::NewVersion : Arrival::Pasted;
    m_document.inferredBindings().forget();
}

void ShaderArrival::noteBuild(const BuildReport& build)
{
    m_foreignWords = isForeign(*build.source) ? build.source->words : QSet<QString>();
}

void ShaderArrival::adoptFittedLights(const BuildReport& build, const std::vector<Light>& lights)
{
    SceneHistory& history = m_document.history();
    const std::optional<Arrival> arrival = std::exchange(m_pending, std::nullopt);
    if (arrival == Arrival::Alone) {
        // It is still part of opening, so lights that the user has moved meanwhile stay as they are.
        Scene saved = m_document.saved().scene();
        const std::vector<Light> unfitted = std::exchange(saved.lights, lights);
        m_document.saved().setScene(saved);
        history.rewrite([&](Scene& step) { step.lights = step.lights == unfitted ? lights : step.lights; });
        return;
    }
    const Scene before = history.scene();
    if (arrival && isForeign(*build.source)) {
        history.edit("suit the scene to the shader", [&](Scene& edited) {
            fitScene(edited, *build.source, *arrival);
            edited.lights = lights;
        });
    }
    if (history.scene() != before)
        Q_EMIT sceneFitted();
    Q_EMIT m_document.changed();
}

} // namespace lambent
