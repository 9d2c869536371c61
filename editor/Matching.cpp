#include "editor/Matching.h"

namespace lambent {
namespace {

bool beginsWord(QStringView name, qsizetype at)
{
    return at == 0 || !name[at - 1].isLetter() || (name[at].isUpper() && name[at - 1].isLower());
}

/// Each letter goes on from the one before, or begins a later word.
bool abbreviates(QStringView typed, QStringView name)
{
    qsizetype at = 0;
    for (const QChar letter : typed) {
        const qsizetype from = at;
        while (at < name.size() && !(name[at].toLower() == letter.toLower() &&
                                     (at == from || beginsWord(name, at) || letter == ' ')))
            ++at;
        if (at++ >= name.size())
            return false;
    }
    return true;
}

} // namespace

std::optional<int> matchRank(QStringView typed, QStringView name)
{
    if (typed == name)
        return 0;
    if (name.startsWith(typed))
        return 1;
    if (name.startsWith(typed, Qt::CaseInsensitive))
        return 2;
    if (typed.size() < 2)
        return std::nullopt;
    if (abbreviates(typed, name))
        return 3;
    return typed.size() > 2 && name.contains(typed, Qt::CaseInsensitive) ? std::optional(4) : std::nullopt;
}

} // namespace lambent
