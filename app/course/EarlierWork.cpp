#include "course/EarlierWork.h"

#include "course/Progress.h"
#include "scene/ProgramPlaces.h"
#include "scene/SceneFile.h"

#include <QFile>

namespace lambent {

std::vector<EarlierWork> findEarlierCode(const Version& present, const std::map<QString, QString>& edits,
                                         const QSet<QString>& ofLesson)
{
    // The files of one revision of a step share a folder, and come back together.
    std::map<QString, EarlierWork> byRevision;
    for (const auto& [path, text] : edits) {
        const auto hasItsName = [name = fileNameOf(path)](const QString& other) {
            return fileNameOf(other) == name;
        };
        const auto successor = std::find_if(present.texts.keyBegin(), present.texts.keyEnd(), hasItsName);
        const bool isHere = successor != present.texts.keyEnd();
        if (ofLesson.contains(path) || (!isHere && std::ranges::any_of(ofLesson, hasItsName)))
            continue;
        EarlierWork& work =
            byRevision.try_emplace(path.section('/', 0, 2), EarlierWork{.version = present}).first->second;
        work.version.texts[isHere ? *successor : path] = text;
        work.what += (work.what.isEmpty() ? "" : " and ") + fileNameOf(path);
        work.key = keyOf(work.key + path + text + (isHere ? *successor : QString()));
    }
    std::vector<EarlierWork> found;
    for (auto& [revision, work] : byRevision)
        found.push_back(std::move(work));
    return found;
}

EarlierWork earlierSceneOf(const Version& present, const Draft& draft)
{
    EarlierWork work{keyOf(QString::fromUtf8(sceneToText(draft.scene, {}))), "a step's scene", present};
    Scene& scene = work.version.scene = draft.scene;
    scene.exercise = present.scene.exercise;
    const auto update = [&draft](QString& path, const QString& now) {
        if (!path.isEmpty() && !draft.texts.contains(path) && !QFile::exists(path))
            path = now;
    };
    forEachProgram(scene, [&](const ProgramPlace& place, Program& program) {
        const Program* now = findProgram(present.scene, place.name);
        for (const Stage stage : allStages)
            update(program.shaders[stage], now ? now->shaders[stage] : QString());
    });
    for (size_t buffer = 0; buffer < bufferCount; ++buffer)
        update(scene.sketch.buffers[buffer], present.scene.sketch.buffers[buffer]);
    update(scene.sketch.common, present.scene.sketch.common);
    for (const auto& [path, text] : draft.texts) {
        work.version.texts[path] = text;
        work.key = keyOf(work.key + text);
    }
    return work;
}

} // namespace lambent
