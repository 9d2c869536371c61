#include "glsl/Rewriter.h"

namespace lambent::glsl {
namespace {

bool isCode(const Token& token)
{
    return token.kind != TokenKind::Directive;
}

} // namespace

void Rewriter::atStart(const QString& text)
{
    const std::vector<Token>& tokens = m_unit.stream.tokens;
    if (const auto first = std::ranges::find_if(tokens, isCode); first != tokens.end())
        before(static_cast<Index>(first - tokens.begin()), text.simplified());
}

void Rewriter::atEnd(const QString& text)
{
    const std::vector<Token>& tokens = m_unit.stream.tokens;
    if (const auto last = std::find_if(tokens.rbegin(), tokens.rend(), isCode); last != tokens.rend())
        after(static_cast<Index>(tokens.rend() - last) - 1, text.simplified());
}

Rewrites Rewriter::rewrites() const
{
    Rewrites all = m_spellings;
    const auto spelling = [&](Index token) -> QString& {
        return all.try_emplace(token, m_unit.token(token).text.toString()).first->second;
    };
    for (const auto& [token, text] : m_before)
        spelling(token).prepend(text);
    for (const auto& [token, text] : m_after)
        spelling(token).append(text);
    return all;
}

} // namespace lambent::glsl
