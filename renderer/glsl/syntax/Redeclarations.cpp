#include "syntax/Redeclarations.h"

#include "syntax/OutputPosition.h"

#include <QSet>

#include <span>

namespace lambent::glsl {
namespace {

using Tokens = std::span<const Token>;

/// How many of the tokens belong to the first global declaration.
size_t lengthOfDeclaration(Tokens tokens)
{
    if (tokens.front().kind == TokenKind::Directive)
        return 1;
    int depth = 0;
    bool isFunction = false;
    for (size_t i = 0; i < tokens.size(); ++i) {
        isFunction |= depth == 0 && i > 0 && tokens[i].is(u"{") && tokens[i - 1].is(u")");
        depth += nestingOf(tokens[i]);
        if (depth <= 0 && tokens[i].is(isFunction ? u"}" : u";"))
            return i + 1;
    }
    return tokens.size();
}

/// Cuts at the commas that are outside all brackets.
std::vector<Tokens> splitAtCommas(Tokens tokens)
{
    std::vector<Tokens> pieces;
    size_t first = 0;
    int depth = 0;
    for (size_t i = 0; i < tokens.size(); ++i) {
        depth += nestingOf(tokens[i]);
        if (depth == 0 && tokens[i].is(u",")) {
            pieces.push_back(tokens.subspan(first, i - first));
            first = i + 1;
        }
    }
    pieces.push_back(tokens.subspan(first));
    return pieces;
}

/// The index of the last name outside brackets that comes before any value or body. In `const vec3 a[2] = b`
/// that is `a`, and in `float f(vec2 p) {` it is `f`.
size_t declaredNameIn(Tokens tokens)
{
    size_t name = 0;
    int depth = 0;
    for (size_t i = 0; i < tokens.size() && !(depth == 0 && (tokens[i].is(u"=") || tokens[i].is(u"{"))); ++i) {
        depth += nestingOf(tokens[i]);
        name = depth == 0 && tokens[i].kind == TokenKind::Identifier ? i : name;
    }
    return name;
}

QString joined(Tokens tokens)
{
    QString text;
    for (const Token& token : tokens)
        text.append(token.text).append(' ');
    return text;
}

/// The types of a function's parameters, which tell its overloads apart. `rest` begins at its parenthesis.
QString parameterTypesOf(Tokens rest)
{
    static const QSet<QStringView> qualifiers{u"in", u"out", u"inout", u"const", u"lowp", u"mediump", u"highp"};
    QString types;
    bool hasType = false;
    int squares = 0;
    for (const Token& token : rest) {
        squares += token.is(u"[") || token.is(u"]") ? nestingOf(token) : 0;
        const bool isWord = squares == 0 && token.kind == TokenKind::Identifier;
        if (!isWord || (!qualifiers.contains(token.text) && !std::exchange(hasType, true)))
            types.append(token.text).append(' ');
        hasType &= !token.is(u",");
        if (token.is(u"{")) // With the brace, a definition differs from its prototype.
            break;
    }
    return types;
}

class Filter {
public:
    explicit Filter(TokenStream& stream) : m_stream(stream) {}

    void add(Tokens declaration, bool isRepeated)
    {
        const std::vector<Tokens> pieces = splitAtCommas(declaration.first(declaration.size() - 1));
        const size_t name = declaredNameIn(pieces[0]);
        const bool isFunction = name + 1 < declaration.size() && declaration[name + 1].is(u"(");
        const bool hasBraces = name + 1 < declaration.size() && declaration[name + 1].is(u"{");
        if (isFunction || hasBraces || std::ranges::any_of(pieces, &Tokens::empty)) {
            const QString key = joined(declaration.first(name + 1)) +
                                (isFunction ? parameterTypesOf(declaration.subspan(name + 1)) : QString());
            if (isNew(key, declaration, declaration[name], isRepeated))
                keep(declaration);
        } else {
            addVariables(declaration, name, pieces, isRepeated);
        }
    }

    std::vector<Token> take() { return std::move(m_kept); }

private:
    /// Of `float a = 1.0, b = 2.0;` only one may be new.
    void addVariables(Tokens declaration, size_t firstName, std::vector<Tokens> variables, bool isRepeated)
    {
        const Tokens type = declaration.first(firstName);
        const QString typeKey = joined(type);
        variables[0] = variables[0].subspan(firstName);
        bool isFirst = true;
        for (const Tokens variable : variables) {
            if (!isNew(typeKey + joined(variable.first(1)), variable, variable[0], isRepeated))
                continue;
            const auto start = static_cast<size_t>(variable.data() - declaration.data());
            keep(std::exchange(isFirst, false) ? type : declaration.subspan(start - 1, 1));
            keep(variable);
        }
        if (!isFirst)
            keep(declaration.last(1));
    }

    bool isNew(const QString& key, Tokens text, const Token& name, bool isRepeated)
    {
        constexpr size_t mostWarnings = 20;
        QSet<QString>& texts = m_declared[key];
        const bool isKept = texts.isEmpty() || !isRepeated;
        const qsizetype known = texts.size();
        texts << joined(text);
        if (!isKept && texts.size() > known && m_stream.diagnostics.size() < mostWarnings)
            m_stream.diagnostics.push_back(warning(
                m_stream.locate(name),
                QString("a later #include of this file declares '%1' again, differently. The first one is used")
                    .arg(name.text),
                "include"));
        return isKept;
    }

    void keep(Tokens tokens) { m_kept.insert(m_kept.end(), tokens.begin(), tokens.end()); }

    TokenStream& m_stream;
    QHash<QString, QSet<QString>> m_declared; ///< The texts of each thing's declarations.
    std::vector<Token> m_kept;
};

} // namespace

void dropRedeclarations(TokenStream& stream, const std::vector<bool>& isRepeated)
{
    Filter filter(stream);
    for (size_t first = 0; first < stream.tokens.size();) {
        const Tokens rest = Tokens(stream.tokens).subspan(first);
        const Tokens declaration = rest.first(lengthOfDeclaration(rest));
        filter.add(declaration, isRepeated[first]);
        first += declaration.size();
    }
    stream.tokens = filter.take();
}

} // namespace lambent::glsl
