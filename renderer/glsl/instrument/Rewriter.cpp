#include "instrument/Rewriter.h"

namespace lambent::glsl {
namespace {

bool isCode(const Token& token)
{
    return token.kind != TokenKind::Directive;
}

} // namespace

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

    const std::vector<Token>& tokens = m_unit.stream.tokens;
    const auto first = std::ranges::find_if(tokens, isCode);
    if (first != tokens.end() && !m_start.isEmpty())
        spelling(static_cast<Index>(first - tokens.begin())).prepend(m_start);
    if (first != tokens.end() && !m_end.isEmpty())
        spelling(static_cast<Index>(tokens.rend() - std::find_if(tokens.rbegin(), tokens.rend(), isCode)) - 1)
            .append(m_end);
    return all;
}

} // namespace lambent::glsl
