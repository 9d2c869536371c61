#include "syntax/OutputPosition.h"

namespace lambent::glsl {
namespace {

/// Only a declaration begins with two names, such as `float k` or `const vec3`.
bool beginsDeclaration(std::span<const Token> tokens)
{
    return tokens.size() > 1 && tokens[0].kind == TokenKind::Identifier &&
           tokens[1].kind == TokenKind::Identifier &&
           std::ranges::none_of(std::array{u"return", u"else", u"do", u"case"},
                                [&](const char16_t* keyword) { return tokens[0].is(keyword); });
}

} // namespace

int nestingOf(const Token& token)
{
    if (token.is(u"(") || token.is(u"[") || token.is(u"{"))
        return 1;
    return token.is(u")") || token.is(u"]") || token.is(u"}") ? -1 : 0;
}

OutputPosition OutputScanner::positionAfter(std::span<const Token> output)
{
    for (size_t& index = m_position.tokens; index < output.size(); ++index) {
        const Token& token = output[index];
        if (m_position.isBetweenStatements && !m_openScopes.empty() &&
            !beginsDeclaration(output.subspan(index)))
            ++m_position.statements;
        if (m_openScopes.empty() && token.is(u"{") && index > 0 && output[index - 1].is(u")"))
            ++m_position.functions;
        if (const int nesting = nestingOf(token); nesting > 0)
            m_openScopes.push_back(index + 1);
        else if (nesting < 0 && !m_openScopes.empty())
            m_openScopes.pop_back();
        m_position.scope = m_openScopes.empty() ? OutputPosition::globalScope : m_openScopes.back();
        m_position.isBetweenStatements =
            (token.is(u";") || token.is(u"{") || token.is(u"}") || token.kind == TokenKind::Directive) &&
            (m_openScopes.empty() || output[m_position.scope - 1].is(u"{"));
    }
    return m_position;
}

} // namespace lambent::glsl
