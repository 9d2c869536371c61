#include "document/UnsavedWork.h"

#include "document/SceneHistory.h"
#include "scene/SceneFile.h"
#include "syntax/Sources.h"

#include <QJsonDocument>

namespace lambent {

bool UnsavedWork::isSameAs(const UnsavedWork& other) const
{
    return preset == other.preset && file == other.file && texts == other.texts &&
           !differ(scene, other.scene) && !differ(savedScene, other.savedScene);
}

bool UnsavedWork::isOnDisk() const
{
    try {
        Diagnostics warnings;
        const auto isSaved = [](const auto& text) {
            return glsl::readSource({}, text.first) == text.second.edited;
        };
        const Scene onDisk = file.isEmpty() ? savedScene : readScene(file, warnings);
        return std::ranges::all_of(texts, isSaved) && !(differ(scene, onDisk) && differ(scene, savedScene));
    } catch (const Failure&) {
        return false;
    }
}

QByteArray workToText(const UnsavedWork& work)
{
    QJsonObject texts;
    for (const auto& [path, text] : work.texts)
        texts[path] = QJsonObject{{"edited", text.edited}, {"saved", text.saved}};
    return QJsonDocument(QJsonObject{{"title", work.title},
                                     {"preset", work.preset},
                                     {"file", work.file},
                                     {"folder", work.folder},
                                     {"scene", sceneToJson(work.scene)},
                                     {"savedScene", sceneToJson(work.savedScene)},
                                     {"texts", texts}})
        .toJson(QJsonDocument::Compact);
}

UnsavedWork readWork(const QString& path)
{
    const QJsonObject json = QJsonDocument::fromJson(readFile(path, 4 * sceneSizeLimit)).object();
    Diagnostics warnings;
    const auto scene = [&](const char* key) {
        return sceneFromJson(json[key].toObject(), folderOf(path), path, warnings);
    };
    UnsavedWork work{json["title"].toString(), json["preset"].toString(),
                     json["file"].toString(),  json["folder"].toString(),
                     scene("scene"),           scene("savedScene")};
    const QJsonObject texts = json["texts"].toObject();
    for (const QString& file : texts.keys())
        work.texts[file] = {texts[file]["edited"].toString(), texts[file]["saved"].toString()};
    return work;
}

} // namespace lambent
