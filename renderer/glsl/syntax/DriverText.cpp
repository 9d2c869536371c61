#include "syntax/DriverText.h"

namespace lambent::glsl {

DriverText::DriverText(const TokenStream& stream, const Rewrites& rewrites)
{
    int line = 1;
    qsizetype lineStart = 0;
    const Token* previous = nullptr;
    for (const Token& token : stream.tokens) {
        if (previous && (token.line != previous->line || token.file != previous->file ||
                         previous->kind == TokenKind::Directive || token.kind == TokenKind::Directive)) {
            m_text += '\n';
            lineStart = m_text.size();
            ++line;
        } else if (previous && (token.fromMacro || previous->fromMacro ||
                                token.column != previous->column + previous->length)) {
            m_text += ' ';
        }
        const auto rewrite = rewrites.find(static_cast<Index>(m_places.size()));
        m_places.push_back({line, static_cast<int>(m_text.size() - lineStart) + 1});
        m_text += rewrite != rewrites.end() ? rewrite->second.toLatin1() : token.text.toLatin1();
        previous = &token;
    }
    m_text += '\n';
}

Location DriverText::locate(int line, int column, const TokenStream& stream) const
{
    if (m_places.empty() || line <= 0)
        return {stream.files.value(0)};
    const auto tokenAt = [&](auto place) {
        return stream.tokens[static_cast<size_t>(place - m_places.begin())];
    };
    const auto onLine = std::ranges::equal_range(m_places, line, {}, &Placed::line);
    if (onLine.empty()) // "Unexpected end of file" is past the last line.
        return stream.locate(tokenAt(std::min(onLine.begin(), m_places.end() - 1)));
    if (column > 0)
        return stream.locate(tokenAt(
            std::max(std::ranges::upper_bound(onLine, column, {}, &Placed::column), onLine.begin() + 1) - 1));
    Location whole = stream.locate(tokenAt(onLine.begin()));
    const Token last = tokenAt(onLine.end() - 1);
    whole.length = std::max(whole.length, last.column + last.length - whole.column);
    return whole;
}

} // namespace lambent::glsl
