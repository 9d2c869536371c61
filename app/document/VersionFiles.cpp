#include "document/VersionFiles.h"

#include "assets/Images.h"
#include "scene/SceneDescription.h"
#include "scene/SceneFile.h"

#include <QDir>
#include <QJsonDocument>
#include <QUuid>

namespace lambent {
namespace {

Version readVersion(const QString& file)
{
    const QJsonObject json = QJsonDocument::fromJson(readFile(file, sceneSizeLimit)).object();
    Diagnostics ignored;
    Version version{
        .time = QDateTime::fromMSecsSinceEpoch(json["time"].toInteger()),
        .scene = sceneFromJson(json["scene"].toObject(), folderOf(file), file, ignored),
        .thumbnail = QImage::fromData(QByteArray::fromBase64(json["thumbnail"].toString().toLatin1()), "PNG"),
        .isRescued = json["rescued"].toBool(),
        .file = file};
    const QJsonObject texts = json["texts"].toObject();
    for (auto text = texts.begin(); text != texts.end(); ++text)
        version.texts[text.key()] = text->toString();
    return version;
}

} // namespace

QString writeVersion(const Version& version, const QString& folder)
{
    QJsonObject texts;
    for (const auto& [path, text] : version.texts.asKeyValueRange())
        texts[path] = text;
    const QByteArray thumbnail = version.thumbnail.isNull() ? QByteArray() : encodePng(version.thumbnail);
    const QJsonObject json{{"time", version.time.toMSecsSinceEpoch()},
                           {"scene", sceneToJson(version.scene)},
                           {"texts", texts},
                           {"thumbnail", QString::fromLatin1(thumbnail.toBase64())},
                           {"rescued", version.isRescued}};
    // Each has a file of its own, so that two windows on one scene never write over each other.
    QString file = !version.file.isEmpty()
                       ? version.file
                       : folder + '/' + QUuid::createUuid().toString(QUuid::Id128) + ".json";
    QDir().mkpath(folder);
    writeFile(file, QJsonDocument(json).toJson(QJsonDocument::Compact));
    return file;
}

std::vector<Version> readVersions(const QString& folder)
{
    std::vector<Version> versions;
    for (const QFileInfo& file : QDir(folder).entryInfoList({"*.json"}, QDir::Files)) {
        try {
            versions.push_back(readVersion(file.filePath()));
        } catch (const Failure&) {
            continue;
        }
    }
    std::ranges::sort(versions, {}, &Version::time);
    return versions;
}

void Version::moveFiles(const QHash<QString, QString>& moves)
{
    replaceFiles(scene, [&moves](const QString& path) { return moves.value(path, path); });
    for (const auto& [from, to] : moves.asKeyValueRange())
        if (texts.contains(from))
            texts.insert(to, texts.take(from));
}

} // namespace lambent
