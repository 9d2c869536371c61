#include "scene/KeyPlaces.h"

#include <QJsonDocument>
#include <QJsonValue>

namespace lambent {
namespace {

struct Level {
    QString path;
    bool isList = false;
    int items = 0;
    QString entry; ///< The path of the entry being read; null before it begins.
    QHash<QString, Location> keys;
};

qsizetype endOfString(QStringView json, qsizetype quote)
{
    qsizetype at = quote + 1;
    while (at < json.size() && json[at] != u'"')
        at += json[at] == u'\\' ? 2 : 1;
    return std::min(at, json.size());
}

QString keyOf(QStringView quoted)
{
    if (!quoted.contains(u'\\'))
        return quoted.mid(1, quoted.size() - 2).toString();
    return QJsonDocument::fromJson('[' + quoted.toUtf8() + ']')[0].toString();
}

} // namespace

KeyPlaces findKeyPlaces(QStringView json, const QString& file)
{
    // Far more than any scene has; past these, a message still names its key.
    constexpr qsizetype mostPlaces = 50'000;
    constexpr qsizetype longestPath = 200;

    constexpr size_t mostDuplicates = 100;
    KeyPlaces found;
    std::vector<Level> levels;
    int line = 1;
    qsizetype lineStart = 0;
    for (qsizetype at = 0; at < json.size(); ++at) {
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
            const QString key =
                level.isList ? QString::number(level.items++) : keyOf(json.mid(at, end - at + 1));
            level.entry = (level.path + key + '.').left(longestPath);
            const Location place{file, line, static_cast<int>(at - lineStart) + 1,
                                 static_cast<int>(end - at) + 1};
            if (found.places.size() < mostPlaces)
                found.places[level.entry.chopped(1)] = place;
            if (level.keys.contains(key) && found.duplicates.size() < mostDuplicates)
                found.duplicates.push_back({level.entry.chopped(1), level.keys[key], line});
            if (!level.isList)
                level.keys[key] = place;
        }
        if (c == u'{' || c == u'[')
            levels.push_back({levels.empty() ? QString() : levels.back().entry, c == u'['});
        at = end;
    }
    return found;
}

Diagnostics placedAtKeys(Diagnostics diagnostics, const KeyLocations& keys)
{
    for (Diagnostic& one : diagnostics)
        for (QString key = one.sceneKey; !key.isEmpty() && one.location.line == 0;
             key = key.section('.', 0, -2))
            one.location = keys.value(key, one.location);
    return diagnostics;
}

} // namespace lambent
