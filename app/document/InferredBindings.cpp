#include "document/InferredBindings.h"

#include "document/Edits.h"

namespace lambent {
namespace {

Bindings onlyInferred(Bindings bindings)
{
    std::erase_if(bindings, [](const auto& entry) { return entry.second.origin == Origin::Chosen; });
    return bindings;
}

/// The lines, without regard to how they are indented or commented out.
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

Bindings InferredBindings::mergedWith(Bindings chosen) const
{
    for (auto entry = m_bindings.begin(); entry != m_bindings.end() && chosen.size() < maxBindings; ++entry)
        chosen.insert(*entry);
    return chosen;
}

void InferredBindings::startOver(const Bindings& stored)
{
    ++m_round;
    m_bindings = onlyInferred(stored);
    m_bindingsOfTexts.clear();
}

void InferredBindings::adopt(const BuildReport& build)
{
    if (m_bindings.size() + build.findings.size() > maxBindings)
        return;
    const Bindings before = m_bindings;
    for (const auto& [key, finding] : build.findings)
        if (finding.replaces || !m_bindings.contains(key))
            m_bindings[key] = finding.binding;
    if (m_bindings != before)
        Q_EMIT extended();
}

void InferredBindings::replace(const Bindings& bindings)
{
    ++m_round;
    m_bindings = onlyInferred(bindings);
    Q_EMIT replaced();
}

void InferredBindings::followRename(const QString& from, const QString& to)
{
    Scene renamed;
    renamed.bindings = m_bindings;
    renameInput(renamed, from, to);
    replace(renamed.bindings);
}

void InferredBindings::forgetInput(const QString& key)
{
    m_bindings.erase(key);
    replace(m_bindings);
}

void InferredBindings::followRewrite(const QString& before, const QString& after)
{
    constexpr size_t mostKept = 32;
    const auto earlier = std::ranges::find(m_bindingsOfTexts, after, &std::pair<QString, Bindings>::first);
    const std::optional<Bindings> restored =
        earlier != m_bindingsOfTexts.end() ? std::optional(earlier->second) : std::nullopt;
    if (!before.trimmed().isEmpty())
        m_bindingsOfTexts.emplace_front(before, m_bindings);
    m_bindingsOfTexts.resize(std::min(m_bindingsOfTexts.size(), mostKept));
    if (restored)
        replace(*restored);
    else if (shareLittle(linesOf(before), linesOf(after)))
        forget();
}

} // namespace lambent
