#include "document/Document.h"
#include "glsl/Recognition.h"

namespace lambent {
namespace {

/// However they are indented or commented out.
QSet<QString> linesOf(const QString& text)
{
    QSet<QString> lines;
    for (const QString& line : text.split('\n'))
        if (const QString bare = line.simplified().remove(' ').remove("//"); bare.size() > 2)
            lines << bare;
    return lines;
}

bool shareLittle(const QSet<QString>& old, const QSet<QString>& now)
{
    constexpr int fewLines = 4;
    const qsizetype fewer = std::min(old.size(), now.size());
    return fewer >= fewLines && 2 * (old & now).size() < fewer;
}

} // namespace

void Document::adoptBuild(const BuildReport& build)
{
    m_foreignWords = isForeign(*build.source) ? build.source->words : QSet<QString>();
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

void Document::setInferredBindings(const Bindings& inferred)
{
    ++m_bindingRound;
    m_history.rewrite([&inferred](Scene& step) {
        step.bindings = onlyChosen(step.bindings);
        std::ranges::copy_if(inferred, std::inserter(step.bindings, step.bindings.end()),
                             [](const auto& entry) { return entry.second.origin != Origin::Chosen; });
    });
}

void Document::followRewrite(const QString& before, const QString& after)
{
    constexpr size_t mostKept = 32;
    const auto earlier = std::ranges::find(m_bindingsOfTexts, after, &std::pair<QString, Bindings>::first);
    const std::optional<Bindings> restored =
        earlier != m_bindingsOfTexts.end() ? std::optional(earlier->second) : std::nullopt;
    if (!before.trimmed().isEmpty())
        m_bindingsOfTexts.emplace_front(before, scene().bindings);
    m_bindingsOfTexts.resize(std::min(m_bindingsOfTexts.size(), mostKept));
    if (restored)
        setInferredBindings(*restored);
    else if (shareLittle(linesOf(before), linesOf(after)))
        forgetInferredBindings();
}

void Document::welcomeShader()
{
    const SourceBuffer* fragment = m_sources.find(scene().shaders[Stage::Fragment]);
    const QSet<QString> words = fragment ? glsl::wordsOf(fragment->text()) : QSet<QString>();
    const bool newVersion =
        4 * (words & m_foreignWords).size() > 3 * std::max(words.size(), m_foreignWords.size());
    m_arrival = newVersion && m_arrival != Arrival::Pasted ? Arrival::NewVersion : Arrival::Pasted;
    forgetInferredBindings();
}

} // namespace lambent
