#include "scene/KeyPlaces.h"

namespace lambent {
namespace {

struct Level {
    QString path;
    bool isList = false;
    int items = 0;
    QString entry; ///< The path of the entry being read; null before it begins.
};

qsizetype endOfString(QStringView json, qsizetype quote)
{
    qsizetype at = quote + 1;
    while (at < json.size() && json[at] != u'"')
        at += json[at] == u'\\' ? 2 : 1;
    return std::min(at, json.size());
}

} // namespace

QHash<QString, Location> findKeyPlaces(QStringView json, const QString& file)
{
    // Far more than any scene has; past these, a message still names its key.
    constexpr qsizetype mostPlaces = 50'000;
    constexpr qsizetype longestPath = 200;

    QHash<QString, Location> places;
    std::vector<Level> levels;
    int line = 1;
    qsizetype lineStart = 0;
    for (qsizetype at = 0; at < json.size() && places.size() < mostPlaces; ++at) {
        const QChar c = json[at];
        const qsizetype end = c == u'"' ? endOfString(json, at) : at;
        if (c == u'\n') {
            ++line;
            lineStart = at + 1;
        } else if (!levels.empty() && (c == u'}' || c == u']')) {
            levels.pop_back();
        } else if (!levels.empty() && c == u',') {
            levels.back().entry = QString();
        } else if (!levels.empty() && !c.isSpace() && levels.back().entry.isNull()) {
            Level& level = levels.back();
            const QString key = level.isList ? QString::number(level.items++)
                                             : json.mid(at + 1, end - at - 1).left(longestPath).toString();
            level.entry = (level.path + key + '.').left(longestPath);
            places[level.entry.chopped(1)] = {file, line, static_cast<int>(at - lineStart) + 1,
                                              static_cast<int>(end - at) + 1};
        }
        if (c == u'{' || c == u'[')
            levels.push_back({levels.empty() ? QString() : levels.back().entry, c == u'['});
        at = end;
    }
    return places;
}

} // namespace lambent
