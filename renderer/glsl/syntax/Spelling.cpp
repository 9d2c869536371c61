#include "syntax/Spelling.h"

#include <algorithm>

namespace lambent::glsl {
namespace {

constexpr qsizetype typo = 4;
constexpr qsizetype wrongCase = 1;

/// Levenshtein's distance, where swapped neighbors are one typo.
qsizetype distance(QStringView a, QStringView b)
{
    QList<qsizetype> twoAbove;
    QList<qsizetype> above(b.size() + 1);
    for (qsizetype j = 0; j <= b.size(); ++j)
        above[j] = j * typo;
    for (qsizetype i = 1; i <= a.size(); ++i) {
        QList<qsizetype> row(b.size() + 1, i * typo);
        for (qsizetype j = 1; j <= b.size(); ++j) {
            const qsizetype change = a[i - 1] == b[j - 1]                       ? 0
                                     : a[i - 1].toLower() == b[j - 1].toLower() ? wrongCase
                                                                                : typo;
            row[j] = std::min({above[j] + typo, row[j - 1] + typo, above[j - 1] + change});
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                row[j] = std::min(row[j], twoAbove[j - 2] + typo - 1);
        }
        twoAbove = std::exchange(above, row);
    }
    return above.last();
}

} // namespace

QString nearestName(QStringView word, const QStringList& candidates)
{
    constexpr qsizetype longest = 64;
    // In a name of one or two letters, any other letter makes it another name.
    const qsizetype typos = word.size() < 3 ? 0 : word.size() < 6 ? 1 : word.size() < 12 ? 2 : 3;
    qsizetype least = (typos + 1) * typo - 1;
    QString nearest;
    for (const QString& candidate : candidates) {
        if (word.size() > longest || candidate == word || std::abs(candidate.size() - word.size()) > typos)
            continue;
        if (const qsizetype apart = distance(word, candidate); apart < least) {
            least = apart;
            nearest = candidate;
        }
    }
    return nearest;
}

QString didYouMean(const QString& name)
{
    return name.isEmpty() ? QString() : QString(". Did you mean '%1'?").arg(name);
}

QString asWritten(QString text)
{
    return text.remove(renamePrefix);
}

} // namespace lambent::glsl
