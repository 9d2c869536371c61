#include "dialects/Preludes.h"

#include "syntax/Preprocessor.h"

#include <ranges>

namespace lambent::glsl {

QStringList preludeFiles(Stage stage, Dialect dialect)
{
    QStringList names;
    if (stage == Stage::Fragment)
        names << "outputs";
    if (dialect == Dialect::Legacy)
        names << "legacy";
    else if (dialect == Dialect::ThreeJs)
        names << "three";
    else if (dialect == Dialect::Shadertoy)
        names << "shadertoy";
    for (QString& name : names)
        name = QString("%1/%2.glsl").arg(dialectFolder, name);
    return names;
}

namespace {

/// From the last to the first, since a declaration may want those above it.
std::vector<Token> selectDeclarations(const Unit& prelude, QSet<QStringView>& wanted,
                                      const QSet<QStringView>& own)
{
    std::vector<Token> chosen;
    auto end = prelude.stream.tokens.end();
    for (const Symbol& symbol : prelude.symbols | std::views::reverse) {
        if (!symbol.global)
            continue;
        const auto begin = prelude.stream.tokens.begin() + symbol.firstToken;
        if (wanted.contains(symbol.name) && !own.contains(symbol.name)) {
            chosen.insert(chosen.begin(), begin, end);
            std::for_each(begin, end, [&](const Token& token) { wanted << token.text; });
        }
        end = begin;
    }
    return chosen;
}

} // namespace

std::optional<Unit> withPrelude(const Unit& unit, Stage stage, Dialect dialect)
{
    // A name in text that could not be parsed counts too, or one slip would bring a row of false errors.
    QSet<Index> resolved;
    for (const Node& node : unit.nodes)
        if (node.symbol >= 0 || node.kind == NodeKind::Member)
            resolved << node.token;
    QSet<QStringView> own;
    for (const Symbol& symbol : unit.symbols) {
        resolved << symbol.token;
        if (symbol.global)
            own << symbol.name;
    }
    QSet<QStringView> wanted;
    for (Index index = 0; const Token& token : unit.stream.tokens)
        if (!resolved.contains(index++) && token.kind == TokenKind::Identifier)
            wanted << token.text;
    if (dialect == Dialect::Core && !wanted.contains(u"gl_FragColor") && !wanted.contains(u"gl_FragData"))
        return std::nullopt;

    TokenStream stream = unit.stream;
    for (const QString& path : preludeFiles(stage, dialect)) {
        const Unit prelude =
            parse(preprocess(path, {}, {.defined = {stage == Stage::Vertex ? vertexStageMacro : ""}}));
        std::vector<Token> tokens = selectDeclarations(prelude, wanted, own);
        if (tokens.empty())
            continue;
        for (Token& token : tokens)
            token.file = static_cast<int>(stream.files.size());
        stream.files << path;
        stream.storage.insert(stream.storage.end(), prelude.stream.storage.begin(),
                              prelude.stream.storage.end());
        stream.tokens.insert(stream.tokens.begin(), tokens.begin(), tokens.end());
    }
    return stream.tokens.size() > unit.stream.tokens.size() ? std::optional(parse(std::move(stream)))
                                                            : std::nullopt;
}

} // namespace lambent::glsl
