#include "scene/ProgramPlaces.h"

namespace lambent {

QStringList Scene::shaderFiles() const
{
    QStringList files = lastStageFirst(shaders) + sketch.all();
    forEachProgram(*this, [&files](const ProgramPlace&, const Program& program) {
        files << lastStageFirst(program.shaders);
    });
    files.removeDuplicates();
    return files;
}

QString keyOfObject(int object)
{
    return object == floorIndex ? "floor" : object == 0 ? "model" : QString("props.%1").arg(object - 1);
}

QString programNameOf(const Pass& pass)
{
    return "passes." + pass.name;
}

QString programNameOf(int object, const QString& material)
{
    if (!material.isEmpty())
        return keyOfObject(object) + ".materials." + material;
    return object == 0 ? mainName : keyOfObject(object);
}

QString titleOf(const ProgramPlace& place)
{
    if (place.pass)
        return "Pass: " + place.name.section('.', 1);
    if (!place.object)
        return "Main";
    const QString object = place.object == floorIndex ? "Floor"
                           : place.object == 0        ? "Model"
                                                      : QString("Prop %1").arg(*place.object);
    return place.material.isEmpty() ? object : object + ": " + place.material;
}

namespace {

template <class ProgramType, class SceneType>
ProgramType* findIn(SceneType& scene, const QString& name)
{
    ProgramType* found = nullptr;
    forEachProgram(scene, [&](const ProgramPlace& place, ProgramType& program) {
        if (!found && place.name == name)
            found = &program;
    });
    return found;
}

} // namespace

Program* findProgram(Scene& scene, const QString& name)
{
    return findIn<Program>(scene, name);
}

const Program* findProgram(const Scene& scene, const QString& name)
{
    return findIn<const Program>(scene, name);
}

std::optional<ProgramPlace> findPlace(const Scene& scene, const QString& name)
{
    std::optional<ProgramPlace> found;
    forEachProgram(scene, [&](const ProgramPlace& place, const Program&) {
        if (!found && place.name == name)
            found = place;
    });
    return found;
}

std::vector<ProgramPlace> placesInUse(const Scene& scene)
{
    std::vector<ProgramPlace> places;
    forEachProgram(scene, [&](const ProgramPlace& place, const Program& program) {
        const Pass* pass = place.pass ? &scene.passes[*place.pass] : nullptr;
        const bool isOn = pass ? pass->enabled && !pass->isMain() : place.object != floorIndex || scene.floor;
        const bool isRepeated = std::ranges::count(places, place.name, &ProgramPlace::name) > 0;
        if (places.empty() || (program.hasShaders() && isOn && !isRepeated))
            places.push_back(place);
    });
    return places;
}

QString shownFileOf(const Scene& scene)
{
    const Program* named = findProgram(scene, scene.showProgram);
    const ShaderPaths& paths = named && named->hasShaders() ? named->shaders : scene.shaders;
    return !paths[scene.showStage].isEmpty() ? paths[scene.showStage] : lastStageFirst(paths).value(0);
}

bool needsSecondVersion(const Scene& scene)
{
    bool uses = scene.state != RenderState() || !scene.passes.empty() || !scene.targets.empty() ||
                !scene.buffers.empty() || !scene.showProgram.isEmpty() || !scene.unknownFloor.isEmpty() ||
                !scene.shaders[Stage::Compute].isEmpty() || scene.showStage == Stage::Compute ||
                scene.display.toneMap > ToneMap::Aces ||
                scene.floorMaterial != inFirstVersion(scene.floorMaterial) ||
                std::ranges::any_of(scene.exercise.trials, &Trial::wholeModels);
    forEachModel(scene, [&uses](const Model& model, const Material& material) {
        uses |= !model.animation.isEmpty() || material != inFirstVersion(material);
    });
    forEachProgram(scene, [&uses](const ProgramPlace& place, const Program& program) {
        uses |= place.object && (program != Program() || !place.material.isEmpty());
    });
    return uses;
}

QStringList targetNamesOf(const Scene& scene)
{
    QStringList names{sceneColor, sceneDepth};
    for (const auto& [name, target] : scene.targets)
        names << name;
    return names;
}

bool keepsFrames(const Scene& scene)
{
    const auto keeps = [](const auto& entry) { return entry.second.keep; };
    return std::ranges::any_of(scene.targets, keeps) || std::ranges::any_of(scene.buffers, keeps);
}

void nameImpliedVertexShaders(Scene& scene)
{
    forEachProgram(scene, [&scene](const ProgramPlace& place, Program& program) {
        const bool drawsObjects = !place.pass || scene.passes[*place.pass].draw == Draw::Objects;
        if (drawsObjects && (program.hasShaders() || place.name == mainName) &&
            program.shaders[Stage::Vertex].isEmpty())
            program.shaders[Stage::Vertex] = standardVertexShader;
    });
}

void copyShaders(const Scene& from, Scene& to)
{
    to.sketch = from.sketch;
    forEachProgram(to, [&from](const ProgramPlace& place, Program& program) {
        if (const Program* other = findProgram(from, place.name))
            program.shaders = other->shaders;
    });
}

Scene withoutInferredBindings(Scene scene)
{
    forEachProgram(
        scene, [](const ProgramPlace&, Program& program) { program.bindings = onlyChosen(program.bindings); });
    return scene;
}

} // namespace lambent
