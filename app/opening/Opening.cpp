#include "opening/Opening.h"

#include "analysis/SceneFitting.h"
#include "assets/ModelHeaders.h"
#include "base/Files.h"
#include "opening/ShadertoyImport.h"
#include "programs/ScenePrograms.h"
#include "scene/SceneDescription.h"
#include "scene/SceneFile.h"
#include "syntax/StageInterface.h"

#include <QDir>

namespace lambent {
namespace {

QString absolute(const QString& input)
{
    return resolvePath(QDir::currentPath(), input);
}

/// The file of `stage` that shares a folder and a stem with `path`; empty if there is none.
QString partnerOf(const QString& path, Stage stage)
{
    const QFileInfo info(path);
    for (const QFileInfo& other : info.dir().entryInfoList(QDir::Files, QDir::Name)) {
        const QString suffix = other.suffix().toLower();
        if (other.completeBaseName() == info.completeBaseName() && other != info && suffix != "txt" &&
            shaderSuffixes().contains(suffix) && glsl::stageOfFile(other.filePath()) == stage)
            return other.filePath();
    }
    return {};
}

void refuseOtherKinds(InputKind kind, const QString& path)
{
    if (kind == InputKind::Image)
        throw Failure(
            path, "a picture is not an input; put it on a sampler with --set textures.diffuseMap.source=FILE",
            "file");
    if (kind == InputKind::Lesson)
        throw Failure(path, "a lesson opens by itself, and only in the window", "file");
}

/// Notes the files that it brings in as picked.
void applyAssignment(Opening& opening, const Assignment& assignment)
{
    const QStringList before = filesNamedBy(opening.scene);
    opening.scene = assign(opening.scene, assignment, opening.folder, opening.warnings);
    opening.lightsNeedFitting &= !assignment.path.startsWith("lights");
    for (const QString& file : filesNamedBy(opening.scene))
        if (!before.contains(file))
            opening.picked << file;
}

void takeOnce(QString& place, const QString& path)
{
    if (!place.isEmpty() && place != path)
        throw Failure(
            path,
            QString("%1 already fills this part of the scene; give one model, and one shader for each stage")
                .arg(displayPath(place)),
            "input");
    place = path;
}

void pairLoneShaders(ShaderPaths& shaders)
{
    QString& vertex = shaders[Stage::Vertex];
    QString& fragment = shaders[Stage::Fragment];
    if (vertex.isEmpty() && !fragment.isEmpty())
        vertex = partnerOf(fragment, Stage::Vertex);
    if (fragment.isEmpty() && !vertex.isEmpty())
        fragment = partnerOf(vertex, Stage::Fragment);
    if (fragment.isEmpty())
        fragment = standardFragmentShader;
}

void fitSceneToLoneShaders(Opening& opening)
{
    Scene& scene = opening.scene;
    pairLoneShaders(scene.shaders);
    const glsl::ProgramSource program = analyze(recipeOf(scene), scene, opening.sources).program;
    followChannelLines(opening, program);
    opening.lightsNeedFitting = isForeign(program);
    if (isForeign(program))
        fitScene(scene, program, Arrival::Alone);
}

Scene showcaseScene()
{
    Scene scene = readPreset("showcase");
    scene.title.clear();
    scene.description.clear();
    scene.material = {};
    return scene;
}

} // namespace

Consent Opening::consent() const
{
    return {folder, unpacked, picked};
}

InputKind kindOfInput(const QString& input)
{
    if (isPreset(input))
        return InputKind::Preset;
    const QFileInfo info(input);
    const QString suffix = info.suffix().toLower();
    if (suffix.isEmpty() && !info.exists())
        throw Failure(input, "there is no such preset or file; `lambent presets` lists the presets",
                      "missing-file");
    requireFile(absolute(input), std::numeric_limits<qint64>::max());
    if (suffix == sceneSuffix)
        return InputKind::Scene;
    if (suffix == lessonSuffix)
        return InputKind::Lesson;
    if (suffix == sketchSuffix)
        return InputKind::Sketch;
    if (shaderSuffixes().contains(suffix))
        return InputKind::Shader;
    if (modelSuffixes().contains(suffix))
        return InputKind::Model;
    if (imageSuffixes().contains(suffix))
        return InputKind::Image;
    throw Failure(absolute(input),
                  QString("this is not a kind of file that Lambent opens: a scene (.%1), a sketch from "
                          "Shadertoy (.json), a shader (.%2) or a model (.%3)")
                      .arg(sceneSuffix, shaderSuffixes().join(" ."), modelSuffixes().join(" .")),
                  "file");
}

Opening openInputs(const QStringList& inputs, const std::vector<Assignment>& assignments,
                   const OpeningPlaces& places, const std::function<Scene(const QString&)>& presetScene)
{
    Opening opening{.scene = starterScene(), .folder = QDir::currentPath()};
    opening.sources.includeFolders = places.includeFolders;
    ShaderPaths shaders;
    QString model;
    bool hasScene = false;
    for (const QString& input : inputs) {
        const InputKind kind = kindOfInput(input);
        const QString path = absolute(input);
        refuseOtherKinds(kind, path);
        opening.picked << path;
        if ((kind == InputKind::Preset || kind == InputKind::Scene || kind == InputKind::Sketch) &&
            std::exchange(hasScene, true))
            throw Failure(input, "only one preset or scene can be opened at a time", "input");
        if (kind == InputKind::Preset) {
            opening.scene = presetScene(opening.preset = input);
        } else if (kind == InputKind::Scene) {
            const StoredScene stored =
                readStoredScene(opening.file = path, places.unpackRoot, opening.warnings);
            opening.scene = stored.scene;
            opening.unpacked = stored.unpacked;
            opening.keys = stored.keys;
            opening.folder = folderOf(path);
        } else if (kind == InputKind::Sketch) {
            importShadertoy(opening, path);
            opening.folder = folderOf(path);
        } else if (kind == InputKind::Shader) {
            takeOnce(shaders[glsl::stageOfFile(path)], path);
        } else {
            takeOnce(model, path);
        }
    }

    Scene& scene = opening.scene;
    if (hasScene)
        opening.asStored = scene;
    const QString compute = std::exchange(shaders[Stage::Compute], {});
    if (!compute.isEmpty())
        replaceShader(scene, compute);
    const bool loneShaders = !hasScene && shaders != ShaderPaths();
    if (loneShaders) {
        // Tutorials draw on black, and encode for the screen themselves or not at all.
        scene.shaders = {};
        scene.display = {};
    }
    for (const Stage stage : allStages)
        if (!shaders[stage].isEmpty())
            scene.shaders[stage] = shaders[stage];
    if (loneShaders)
        fitSceneToLoneShaders(opening);
    else if (shaders != ShaderPaths())
        scene.bindings = onlyChosen(scene.bindings);
    if (!hasScene && !loneShaders && compute.isEmpty() && hasPbrMaterial(model))
        scene = showcaseScene();
    if (!model.isEmpty())
        replaceModel(scene, model);
    if (!hasScene && !inputs.isEmpty())
        opening.folder = folderOf(absolute(inputs.first()));

    for (const Assignment& assignment : assignments)
        applyAssignment(opening, assignment);
    return opening;
}

ShaderPaths shadersFrom(const QStringList& files)
{
    ShaderPaths shaders;
    for (const QString& file : files)
        takeOnce(shaders[glsl::stageOfFile(file)], file);
    if (!shaders[Stage::Compute].isEmpty())
        throw Failure(shaders[Stage::Compute], "a compute shader draws no object. Add a compute pass for it",
                      "input");
    pairLoneShaders(shaders);
    return shaders;
}

void replaceShader(Scene& scene, const QString& path, const QString& program)
{
    const Stage stage = glsl::stageOfFile(path);
    Program* chosen = findProgram(scene, program);
    const auto computes = [](const Program& one) { return !one.shaders[Stage::Compute].isEmpty(); };
    if (chosen && computes(*chosen) == (stage == Stage::Compute)) {
        chosen->shaders[stage] = path;
    } else if (stage != Stage::Compute) {
        scene.shaders[stage] = path;
    } else {
        auto pass = std::ranges::find(scene.passes, Draw::Compute, &Pass::draw);
        if (pass == scene.passes.end() && scene.passes.size() >= maxPasses)
            throw Failure(path, QString("a scene has at most %1 passes").arg(maxPasses), "limit");
        if (pass == scene.passes.end())
            pass = scene.passes.insert(pass, {.name = "compute", .draw = Draw::Compute});
        pass->program.shaders[stage] = path;
    }
}

void replaceModel(Scene& scene, const QString& path)
{
    scene.model.shape = {.source = path};
    scene.model.transform = {};
    scene.model.animation.clear();
}

} // namespace lambent
