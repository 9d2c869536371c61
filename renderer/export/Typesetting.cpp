#include "export/Typesetting.h"

#include "export/SceneFiles.h"

#include <set>

namespace lambent {

using namespace glsl;

namespace {

bool wantsSpace(const Token& previous, const Token& token)
{
    if (!previous.fromMacro && !token.fromMacro && !token.is(u";"))
        return token.column != previous.column + previous.length;
    const bool opensCall = previous.kind == TokenKind::Identifier && (token.is(u"(") || token.is(u"["));
    const auto isOneOf = [](const Token& one, QStringView marks) {
        return one.kind == TokenKind::Punctuator && marks.contains(one.text);
    };
    return !opensCall && !isOneOf(token, u") ] , ; .") && !isOneOf(previous, u"( [ .");
}

class Typesetter {
public:
    explicit Typesetter(const TokenStream& stream) : m_stream(stream) {}

    void add(const Token& token, const QString& spelling)
    {
        const bool startsLine = !m_previous || m_previous->file != token.file || m_previous->line != token.line;
        if (startsLine)
            beginLine(token);
        else if (wantsSpace(*m_previous, token) && !m_text.endsWith(' '))
            m_text += ' ';
        m_text += spelling;
        m_previous = &token;
    }

    QString finish()
    {
        endLine();
        return m_text;
    }

private:
    void addComment(QStringView words)
    {
        // A backslash at its end would take the next line in.
        m_text += "// " + withoutAbsolutePaths(words.trimmed().toString()).replace('\\', '/');
    }

    void endLine()
    {
        if (!m_previous)
            return;
        const std::pair place(m_previous->file, m_previous->line);
        if (m_stream.comments.contains(place) && m_written.insert(place).second) {
            m_text += "  ";
            addComment(m_stream.comments.at(place));
        }
        m_text += '\n';
    }

    void beginLine(const Token& token)
    {
        endLine();
        const bool follows = m_previous && m_previous->file == token.file;
        int first = token.line;
        while (m_stream.remarks.contains({token.file, first - 1}))
            --first;
        if (m_previous && (!follows || first > m_previous->line + 1))
            m_text += '\n';
        const QString indentation(std::clamp(token.column - 1, 0, 80), ' ');
        for (int line = first; line < token.line && m_written.emplace(token.file, line).second; ++line) {
            for (const QStringView words : m_stream.remarks.at({token.file, line}).split(u'\n')) {
                m_text += indentation;
                addComment(words);
                m_text += '\n';
            }
        }
        m_text += indentation;
    }

    const TokenStream& m_stream;
    const Token* m_previous = nullptr;
    std::set<std::pair<int, int>> m_written;
    QString m_text;
};

} // namespace

QString typeset(const Unit& unit, const Rewrites& rewrites, const std::function<bool(Index)>& keeps)
{
    Typesetter typesetter(unit.stream);
    for (Index index = 0; index < std::ssize(unit.stream.tokens); ++index) {
        const Token& token = unit.token(index);
        const QString spelling =
            rewrites.contains(index) ? rewrites.at(index).trimmed() : token.text.toString();
        if (token.kind != TokenKind::Directive && !spelling.isEmpty() && keeps(index))
            typesetter.add(token, spelling);
    }
    return typesetter.finish();
}

QString extensionsOf(const Unit& unit)
{
    QString lines;
    for (const Token& token : unit.stream.tokens)
        if (token.kind == TokenKind::Directive && token.text.contains(u"extension"))
            lines += token.text.toString() + '\n';
    return lines;
}

std::pair<Index, Index> initializerOf(const Unit& unit, const Symbol& variable)
{
    const Node& value = unit.node(variable.value);
    return {value.first - 1, value.last};
}

} // namespace lambent
