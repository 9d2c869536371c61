#include "editor/Search.h"

#include <QDeadlineTimer>

namespace lambent {

Search::Search(const Query& query, QString text) : m_isPattern(query.isPattern), m_text(std::move(text))
{
    if (query.text.isEmpty())
        return;
    const QString pattern = query.isPattern ? query.text : QRegularExpression::escape(query.text);
    if (const QRegularExpression alone(pattern); !alone.isValid()) {
        m_trouble = alone.errorString();
        return;
    }
    // A pattern such as (a+)+$ must not hold up the window.
    m_expression.setPattern("(*LIMIT_MATCH=1000000)" +
                            (query.wholeWords ? "(?<!\\w)(?:" + pattern + ")(?!\\w)" : pattern));
    m_expression.setPatternOptions(
        QRegularExpression::MultilineOption |
        (query.matchesCase ? QRegularExpression::NoPatternOption : QRegularExpression::CaseInsensitiveOption));
    const QDeadlineTimer patience(std::chrono::seconds(1));
    for (qsizetype from = 0; from <= m_text.size() && m_trouble.isEmpty();) {
        const auto unchecked = from > 0 ? QRegularExpression::DontCheckSubjectStringMatchOption
                                        : QRegularExpression::NoMatchOption;
        const QRegularExpressionMatch match =
            m_expression.match(m_text, from, QRegularExpression::NormalMatch, unchecked);
        if (!match.isValid() || patience.hasExpired())
            m_trouble = "this pattern takes too long";
        else if (!match.hasMatch())
            return;
        else if (m_matches.size() == mostMatches)
            m_trouble = "more than 100,000 matches";
        m_matches.push_back(
            {static_cast<int>(match.capturedStart()), static_cast<int>(match.capturedLength())});
        m_searchedFrom.insert(m_matches.back().position, from);
        from = std::max(match.capturedEnd(), match.capturedStart() + 1);
        from += from < m_text.size() && m_text.at(from).isLowSurrogate() ? 1 : 0;
    }
    if (!m_trouble.isEmpty())
        m_matches.clear();
}

QString Search::expand(const Span& match, const QString& replacement) const
{
    if (!m_isPattern)
        return replacement;
    const QRegularExpressionMatch groups =
        m_expression.match(m_text, m_searchedFrom[match.position], QRegularExpression::NormalMatch,
                           QRegularExpression::DontCheckSubjectStringMatchOption);
    QString result;
    for (qsizetype at = 0; at < replacement.size(); ++at) {
        const QChar mark = replacement[at];
        const QChar next = at + 1 < replacement.size() ? replacement[at + 1] : QChar();
        const bool isGroup = (mark == '$' || mark == '\\') && next.isDigit();
        const bool isEscape = mark == '\\' && !next.isNull();
        result += isGroup       ? groups.captured(next.digitValue())
                  : !isEscape   ? mark
                  : next == 'n' ? QChar('\n')
                  : next == 't' ? QChar('\t')
                                : next;
        at += isGroup || isEscape ? 1 : 0;
    }
    return result;
}

} // namespace lambent
