#include "scene/Presets.h"

#include "base/Files.h"
#include "scene/SceneFile.h"

#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>

namespace lambent {
namespace {

constexpr QLatin1String exercisePrefix("exercise-");

QJsonDocument readJson(const QString& path)
{
    return QJsonDocument::fromJson(readFile(path, megabyte));
}

Scene readBuiltInScene(const QString& path)
{
    Diagnostics warnings;
    return readScene(path, warnings);
}

} // namespace

std::vector<Preset> listPresets()
{
    std::vector<Preset> presets;
    for (const auto& entry : readJson(":/examples/topics.json").array()) {
        const QJsonObject topic = entry.toObject();
        for (const auto& id : topic["presets"].toArray()) {
            const QJsonDocument scene = readJson(presetPath(id.toString()));
            presets.push_back({id.toString(), topic["topic"].toString(), scene["title"].toString(),
                               scene["description"].toString()});
        }
    }
    return presets;
}

std::vector<Preset> listExercises()
{
    std::vector<Preset> exercises;
    for (const QString& name : QDir(exerciseFolder).entryList(QDir::Dirs))
        exercises.push_back({.id = exercisePrefix + name,
                             .title = readJson(presetPath(exercisePrefix + name))["title"].toString()});
    return exercises;
}

bool isPreset(const QString& id)
{
    return !id.contains('/') && QFile::exists(presetPath(id));
}

QString presetPath(const QString& id)
{
    if (id.startsWith(exercisePrefix))
        return QString("%1/%2/exercise.%3").arg(exerciseFolder, id.mid(exercisePrefix.size()), sceneSuffix);
    return QString("%1/%2.%3").arg(presetFolder, id, sceneSuffix);
}

QString thumbnailPath(const QString& id)
{
    return QString(":/examples/thumbnails/%1.jpg").arg(id);
}

Scene readPreset(const QString& id)
{
    return readBuiltInScene(presetPath(id));
}

Scene starterScene()
{
    return readBuiltInScene(":/examples/starter.lambent");
}

} // namespace lambent
