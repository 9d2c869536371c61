#include "syntax/TokenEditor.h"

#include "syntax/Lexer.h"

namespace lambent::glsl {

void TokenEditor::remove(Index first, Index last)
{
    for (Index token = first; token <= last; ++token)
        replace(token, {});
}

std::optional<Unit> TokenEditor::result() const
{
    if (m_edits.empty())
        return std::nullopt;
    TokenStream stream = m_unit.stream;
    stream.tokens.clear();
    for (Index index = 0; const Token& token : m_unit.stream.tokens) {
        const auto edit = m_edits.find(index++);
        if (edit == m_edits.end()) {
            stream.tokens.push_back(token);
            continue;
        }
        const auto& [before, instead, after] = edit->second;
        bool startsLine = token.startsLine;
        for (const Token& made :
             lex(before + instead.value_or(token.text.toString()) + after, token.file, stream))
            stream.tokens.emplace_back(token.respelled(made.text, made.kind)).startsLine =
                std::exchange(startsLine, false);
    }
    return parse(std::move(stream));
}

Index findToken(const Unit& unit, Index start, QStringView spelling)
{
    while (start + 1 < std::ssize(unit.stream.tokens) && !unit.token(start).is(spelling))
        ++start;
    return start;
}

} // namespace lambent::glsl
