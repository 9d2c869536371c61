#include "syntax/Lexer.h"

#include <array>

namespace lambent::glsl {
namespace {

bool isDigit(QChar c)
{
    return c >= u'0' && c <= u'9';
}

bool isWordCharacter(QChar c)
{
    return c == u'_' || (c.unicode() < 128 && c.isLetterOrNumber());
}

/// Slides and web pages bring no-break and zero-width spaces with them.
bool isBlank(QChar c)
{
    return c.isSpace() || c.category() == QChar::Other_Format;
}

class Lexer {
public:
    Lexer(const QString& text, int file, TokenStream& stream) : m_file(file), m_stream(stream)
    {
        // A backslash joins two lines, even inside a token.
        QString joined;
        joined.reserve(text.size());
        for (qsizetype i = 0; i < text.size(); ++i) {
            const bool continued = text[i] == u'\\' && i + 1 < text.size() && text[i + 1] == u'\n';
            if (continued)
                ++i;
            else
                joined += text[i];
            if (text[i] == u'\n')
                m_lineStarts.push_back(joined.size());
        }
        m_text = stream.keep(std::move(joined));
    }

    std::vector<Token> run()
    {
        std::vector<Token> tokens;
        for (bool startsLine = true, spaced = false; m_at < m_text.size();) {
            const QChar c = m_text[m_at];
            if (isBlank(c) || (c == u'/' && (peek(1) == u'/' || peek(1) == u'*'))) {
                startsLine |= c == u'\n';
                spaced = true;
                m_at += isBlank(c) ? 1 : skipComment(startsLine);
                continue;
            }
            const auto [kind, length] = measure();
            Token& token = tokens.emplace_back(make(kind, length));
            token.startsLine = std::exchange(startsLine, false);
            token.spaceBefore = std::exchange(spaced, false);
            m_at += length;
        }
        return tokens;
    }

private:
    QChar peek(qsizetype ahead) const { return m_at + ahead < m_text.size() ? m_text[m_at + ahead] : QChar(); }

    Token make(TokenKind kind, qsizetype length)
    {
        while (m_line < m_lineStarts.size() && m_lineStarts[m_line] <= m_at)
            ++m_line;
        return {.text = m_text.mid(m_at, length),
                .kind = kind,
                .file = m_file,
                .line = static_cast<int>(m_line),
                .column = static_cast<int>(m_at - m_lineStarts[m_line - 1] + 1),
                .length = static_cast<int>(length)};
    }

    qsizetype skipComment(bool startsLine)
    {
        const Token opening = make(TokenKind::Punctuator, 2);
        const bool block = peek(1) == u'*';
        const qsizetype found = m_text.indexOf(block ? QStringView(u"*/") : QStringView(u"\n"), m_at + 2);
        const qsizetype end = found < 0 ? m_text.size() : found + (block ? 2 : 0);
        const QStringView words = m_text.mid(m_at + 2, (found < 0 ? end : found) - m_at - 2).trimmed();
        const auto lines = static_cast<int>(block ? m_text.mid(m_at, end - m_at).count(u'\n') : 0);
        if (startsLine)
            m_stream.remarks[{m_file, opening.line + lines}] = words;
        if (!block)
            m_stream.comments[{m_file, opening.line}] = words;
        else if (found < 0)
            m_stream.diagnostics.push_back(
                error(m_stream.locate(opening), "this comment is never closed with */", "syntax"));
        return end - m_at;
    }

    std::pair<TokenKind, qsizetype> measure() const
    {
        const QChar c = peek(0);
        qsizetype length = 1;
        if (isDigit(c) || (c == u'.' && isDigit(peek(1)))) {
            const bool hex = peek(1).toLower() == u'x';
            const auto isExponentSign = [&] {
                return !hex && peek(length - 1).toLower() == u'e' &&
                       (peek(length) == u'+' || peek(length) == u'-');
            };
            while (isWordCharacter(peek(length)) || peek(length) == u'.' || isExponentSign())
                ++length;
            return {TokenKind::Number, length};
        }
        if (isWordCharacter(c)) {
            while (isWordCharacter(peek(length)))
                ++length;
            return {TokenKind::Identifier, length};
        }
        static constexpr auto longOperators = std::to_array<QStringView>(
            {u"<<=", u">>=", u"++", u"--", u"<<", u">>", u"<=", u">=", u"==", u"!=", u"&&",
             u"||",  u"^^",  u"+=", u"-=", u"*=", u"/=", u"%=", u"&=", u"|=", u"^=", u"##"});
        for (const QStringView spelling : longOperators)
            if (spelling.front() == c && m_text.mid(m_at).startsWith(spelling))
                return {TokenKind::Punctuator, spelling.size()};
        if (QStringView(u"+-*/%<>=!&|^~?:;,.()[]{}").contains(c))
            return {TokenKind::Punctuator, 1};
        return {TokenKind::Stray, c.isHighSurrogate() && peek(1).isLowSurrogate() ? 2 : 1};
    }

    int m_file;
    TokenStream& m_stream;
    QStringView m_text;
    std::vector<qsizetype> m_lineStarts{0};
    size_t m_line = 1;
    qsizetype m_at = 0;
};

} // namespace

std::vector<Token> lex(const QString& text, int file, TokenStream& stream)
{
    return Lexer(text, file, stream).run();
}

Diagnostic describeStray(const Token& token, const TokenStream& stream)
{
    static constexpr QStringView pasted = u"−–—‐“”‘’×·∗÷；，（）";
    static constexpr QStringView meant = u"----\"\"''***/;,()";

    const char32_t code = token.text.toUcs4().value(0);
    const QString name = "U+" + QString::number(code, 16).toUpper().rightJustified(4, '0');
    const QString shown = QChar::isPrint(code) ? QString("'%1' (%2)").arg(token.text, name) : name;
    Diagnostic diagnostic =
        error(stream.locate(token), "the character " + shown + " is not part of GLSL", "character");
    if (const qsizetype index = pasted.indexOf(token.text); index >= 0) {
        diagnostic.text += QString("; type %1 instead").arg(meant[index]);
        if (!token.fromMacro)
            diagnostic.fix = {token.text.toString(), meant[index]};
    }
    return diagnostic;
}

} // namespace lambent::glsl
