#include "language/CodeModel.h"

#include "dialects/Preludes.h"
#include "dialects/Translation.h"
#include "syntax/Lexer.h"

#include <ranges>

namespace lambent::language {

using namespace glsl;

StageModel::StageModel(Stage stage, Unit unit) : m_stage(stage), m_unit(std::move(unit))
{
    for (Index index = 0; const Token& token : m_unit.stream.tokens)
        m_places.push_back({{token.file, token.line, token.column}, index++});
    std::ranges::sort(m_places);
    for (Index index = 0; const Symbol& symbol : m_unit.symbols) {
        m_symbolsByName.insert(symbol.name, index);
        m_symbolOfToken.insert(symbol.token, index++);
    }
    // Backward, so that the innermost of those that end together stays.
    for (auto index = static_cast<Index>(m_unit.nodes.size()); --index >= 0;) {
        const Node& node = m_unit.node(index);
        m_nodeEndingAt.insert(node.last, index);
        if (node.symbol >= 0)
            m_symbolOfToken.insert(node.token, node.symbol);
    }
}

Index StageModel::tokenFrom(const Location& place) const
{
    const auto file = static_cast<int>(m_unit.stream.files.indexOf(place.file));
    const auto next = std::ranges::lower_bound(m_places, Placed{{file, place.line, place.column}, 0});
    if (next != m_places.end() && std::get<0>(next->place) == file)
        return next->token;
    if (next != m_places.begin() && std::get<0>((next - 1)->place) == file)
        return (next - 1)->token + 1;
    return static_cast<Index>(m_places.size());
}

std::vector<Index> StageModel::symbolsNamed(QStringView name) const
{
    const QList<Index> newestFirst = m_symbolsByName.values(name.toString());
    return {newestFirst.rbegin(), newestFirst.rend()};
}

Index StageModel::lookUp(QStringView name, Index token) const
{
    for (const Index index : m_symbolsByName.values(name.toString()))
        if (m_unit.symbol(index).token <= token && token < m_unit.symbol(index).scopeEnd)
            return index;
    return -1;
}

Type StageModel::typeEndingAt(Index token) const
{
    return m_nodeEndingAt.contains(token) ? m_unit.node(m_nodeEndingAt[token]).type : Type();
}

std::vector<std::pair<QString, Stage>> CodeModel::roots() const
{
    std::vector<std::pair<QString, Stage>> all;
    for (const Stage stage : allStages | std::views::reverse)
        all.emplace_back(m_project.paths[stage], stage);
    for (const QString& buffer : m_project.sketch.buffers)
        all.emplace_back(buffer, Stage::Fragment);
    for (const ShaderPaths& paths : m_project.others)
        for (const Stage stage : allStages | std::views::reverse)
            if (std::ranges::count(all, std::pair(paths[stage], stage)) == 0)
                all.emplace_back(paths[stage], stage);
    std::erase_if(all, [](const auto& root) { return root.first.isEmpty(); });
    return all;
}

const StageModel& CodeModel::stageOf(const QString& file)
{
    for (const auto& [root, stage] : roots())
        if (root == file)
            return read(root, stage);
    for (const auto& [root, stage] : roots())
        if (read(root, stage).unit().stream.files.contains(file))
            return read(root, stage);
    return read(file, Stage::Fragment);
}

std::vector<const StageModel*> CodeModel::stages()
{
    std::vector<const StageModel*> all;
    for (const auto& [root, stage] : roots())
        all.push_back(&read(root, stage));
    return all;
}

const StageModel& CodeModel::read(const QString& file, Stage stage)
{
    if (const auto known = m_stages.find(file); known != m_stages.end())
        return known->second;
    const Dialect dialect = isLibraryPath(file) ? Dialect::Core : m_project.dialect;
    Surroundings surroundings = surroundingsOf(dialect, {});
    surroundings.forgiving = true;
    if (dialect != Dialect::Core)
        surroundings.before << preludeFiles(stage, dialect);
    if (stage == Stage::Vertex)
        surroundings.defined << vertexStageMacro;
    if (dialect == Dialect::Shadertoy && !m_project.sketch.common.isEmpty() && file != m_project.sketch.common)
        surroundings.before << m_project.sketch.common;
    return m_stages.try_emplace(file, stage, parse(preprocess(file, m_project.sources, surroundings)))
        .first->second;
}

QString CodeModel::textOf(const QString& file) const
{
    try {
        return readSource(m_project.sources, file);
    } catch (const Failure&) {
        return {}; // The build says so.
    }
}

const std::vector<Token>& CodeModel::tokensOf(const QString& file)
{
    const auto [entry, isNew] = m_files.try_emplace(file);
    if (isNew)
        entry->second.tokens = lex(textOf(file), 0, entry->second);
    return entry->second.tokens;
}

size_t CodeModel::countBefore(const Location& place)
{
    const std::vector<Token>& tokens = tokensOf(place.file);
    const auto placeOf = [](const Token& token) { return std::pair(token.line, token.column); };
    return static_cast<size_t>(
        std::ranges::lower_bound(tokens, std::pair(place.line, place.column), {}, placeOf) - tokens.begin());
}

std::optional<size_t> CodeModel::nameAt(const Location& place)
{
    const std::vector<Token>& tokens = tokensOf(place.file);
    const size_t next = countBefore(place);
    for (const size_t index : {next, next - 1})
        if (index < tokens.size() && tokens[index].kind == TokenKind::Identifier &&
            tokens[index].line == place.line && tokens[index].column <= place.column &&
            place.column <= tokens[index].column + tokens[index].length)
            return index;
    return std::nullopt;
}

QString CodeModel::lineAt(const Location& place) const
{
    const QString text = textOf(place.file);
    int line = 0;
    for (const QStringView part : qTokenize(text, u'\n'))
        if (++line == place.line)
            return part.toString();
    return {};
}

} // namespace lambent::language
