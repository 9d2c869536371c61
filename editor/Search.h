#pragma once

#include "editor/CodeEditor.h"

#include <QRegularExpression>

namespace lambent {

struct Query {
    QString text;
    bool matchesCase = false;
    bool wholeWords = false;
    bool isPattern = false;
};

/// What a query finds in one text.
class Search {
public:
    static constexpr size_t mostMatches = 100'000;

    Search(const Query& query, QString text);

    /// Why it could not be carried out; empty if it was.
    const QString& trouble() const { return m_trouble; }
    const std::vector<Span>& matches() const { return m_matches; }
    /// What takes the place of a match. After a pattern, $1 or \1 is its first group, \n a line break and \t a
    /// tab.
    QString expand(const Span& match, const QString& replacement) const;

private:
    bool m_isPattern;
    QRegularExpression m_expression;
    QString m_text;
    QString m_trouble;
    std::vector<Span> m_matches;
    QHash<int, qsizetype> m_searchedFrom; ///< By a match's position. With \K, it is not found again from there.
};

} // namespace lambent
