#include "document/InferredBindings.h"

#include "document/InputKeys.h"
#include "programs/ScenePrograms.h"

namespace lambent {
namespace {

Bindings onlyInferred(Bindings bindings)
{
    std::erase_if(bindings, [](const auto& entry) { return entry.second.origin == Origin::Chosen; });
    return bindings;
}

/// A prop's number passes to the next prop when it is removed, and its bindings must not. The main program's
/// stay with it whatever its files are.
QString fileOf(const QString& name, const Program& program)
{
    return name == mainName ? QString() : lastStageFirst(program.shaders).value(0);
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

InferredBindings::All InferredBindings::of(const Scene& scene)
{
    All all;
    forEachProgram(scene, [&all](const ProgramPlace& place, const Program& program) {
        if (Bindings inferred = onlyInferred(program.bindings); !inferred.empty())
            all[place.name] = {fileOf(place.name, program), std::move(inferred)};
    });
    return all;
}

Scene InferredBindings::mergedInto(Scene scene) const
{
    for (const auto& [name, inferred] : m_bindings) {
        Program* program = findProgram(scene, name);
        if (!program || fileOf(name, *program) != inferred.file)
            continue;
        for (const auto& entry : inferred.bindings)
            if (program->bindings.size() < maxBindings)
                program->bindings.insert(entry);
    }
    return scene;
}

void InferredBindings::startOver(const Scene& stored)
{
    ++m_round;
    m_bindings = of(stored);
    m_bindingsOfTexts.clear();
}

void InferredBindings::adopt(const BuildReport& build)
{
    const All before = m_bindings;
    for (const ProgramReport& program : build.programs) {
        if (program.findings.empty())
            continue;
        const QString owner = ownerOf(program.name);
        OfProgram& kept = m_bindings[owner];
        if (const QString file = owner == mainName ? QString() : program.source->file(); kept.file != file)
            kept = {file};
        if (kept.bindings.size() + program.findings.size() > maxBindings)
            continue;
        for (const auto& [key, finding] : program.findings)
            if (finding.replaces || !kept.bindings.contains(key))
                kept.bindings[key] = finding.binding;
    }
    if (m_bindings != before)
        Q_EMIT extended();
}

void InferredBindings::replace(All bindings)
{
    ++m_round;
    m_bindings = std::move(bindings);
    Q_EMIT replaced();
}

void InferredBindings::followRename(const QStringList& programs, const QString& from, const QString& to)
{
    for (auto& [name, inferred] : m_bindings)
        if (programs.contains(name))
            renameKeys(inferred.bindings, from, to);
    replace(m_bindings);
}

void InferredBindings::followMoves(const QHash<QString, QString>& moves)
{
    for (auto& [name, inferred] : m_bindings)
        inferred.file = moves.value(inferred.file, inferred.file);
}

void InferredBindings::forgetInput(const QString& program, const QString& key)
{
    if (m_bindings.contains(program))
        m_bindings[program].bindings.erase(key);
    replace(m_bindings);
}

void InferredBindings::followRewrite(const QString& before, const QString& after)
{
    constexpr size_t mostKept = 32;
    const auto earlier = std::ranges::find(m_bindingsOfTexts, after, &std::pair<QString, All>::first);
    const std::optional<All> restored =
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
