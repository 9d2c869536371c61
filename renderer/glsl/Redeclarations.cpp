#include "glsl/Redeclarations.h"

#include <QSet>

#include <span>

namespace lambent::glsl {
namespace {

/// How many of the tokens belong to the first global declaration.
size_t lengthOfDeclaration(std::span<const Token> tokens)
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

/// The words that tell one declaration from another: all up to its value or its body, without array sizes.
QString signatureOf(std::span<const Token> declaration)
{
    QString signature;
    int parentheses = 0;
    int squares = 0;
    for (const Token& token : declaration) {
        parentheses += token.is(u"(") || token.is(u")") ? nestingOf(token) : 0;
        squares += token.is(u"[") || token.is(u"]") ? nestingOf(token) : 0;
        if (parentheses == 0 && (token.is(u"=") || token.is(u";")))
            break;
        if (squares == 0)
            signature.append(token.text).append(' ');
        if (token.is(u"{")) // A definition so differs from its prototype.
            break;
    }
    return signature;
}

} // namespace

int nestingOf(const Token& token)
{
    if (token.is(u"(") || token.is(u"[") || token.is(u"{"))
        return 1;
    return token.is(u")") || token.is(u"]") || token.is(u"}") ? -1 : 0;
}

void dropRedeclarations(std::vector<Token>& tokens, const std::vector<bool>& isRepeated)
{
    QSet<QString> declared;
    std::vector<Token> kept;
    for (size_t first = 0; first < tokens.size();) {
        const std::span<const Token> rest = std::span(tokens).subspan(first);
        const std::span<const Token> declaration = rest.first(lengthOfDeclaration(rest));
        const QString signature = signatureOf(declaration);
        if (!isRepeated[first] || !declared.contains(signature))
            kept.insert(kept.end(), declaration.begin(), declaration.end());
        declared << signature;
        first += declaration.size();
    }
    tokens = std::move(kept);
}

} // namespace lambent::glsl
