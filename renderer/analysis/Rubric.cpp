#include "analysis/Rubric.h"

#include "assets/Images.h"
#include "assets/Materials.h"
#include "scene/Pose.h"
#include "scene/SceneFile.h"

namespace lambent {
namespace {

glm::vec3 recolored(glm::vec3 color, glm::vec3 tint)
{
    return glm::vec3(color.g, color.b, color.r) * tint;
}

void turnCamera(Scene& scene, float degrees, float lift)
{
    Camera& camera = scene.camera;
    const float distance = glm::distance(camera.position, camera.target);
    const glm::vec3 offset =
        turnedAbout(camera.position - camera.target, {}, degrees) + glm::vec3(0, lift * distance, 0);
    camera.position = camera.target + distance * unitOr(offset, {0, 0, 1});
}

void turnLights(Scene& scene, float degrees)
{
    for (Light& light : scene.lights) {
        light.position = turnedAbout(light.position, {}, light.space == LightSpace::Camera ? 0 : degrees);
        light.direction = turnedAbout(light.direction, {}, light.space == LightSpace::Camera ? 0 : degrees);
    }
}

Scene fromAnotherSide(Scene scene)
{
    turnCamera(scene, 65, 0.3F);
    scene.model.transform.rotation += glm::vec3(20, 35, 0);
    return scene;
}

Scene underOtherLights(Scene scene)
{
    turnLights(scene, -80);
    for (Light& light : scene.lights) {
        light.position *= glm::vec3(1.15F, 1.1F, 1.15F);
        light.color = recolored(light.color, {0.55F, 0.9F, 1});
        light.intensity *= 1.4F;
        light.radius *= 0.7F;
        light.innerAngle *= 0.6F;
        light.outerAngle = std::min(light.outerAngle * 1.2F, 89.0F);
    }
    Ambient& ambient = scene.ambient;
    for (glm::vec3* color : {&ambient.color, &ambient.sky, &ambient.ground})
        *color = recolored(*color, {1.6F, 1.2F, 0.7F});
    return scene;
}

Scene inAnotherMaterial(Scene scene)
{
    Material& material = scene.material;
    material.diffuse = recolored(material.diffuse, {0.6F, 1, 0.8F});
    material.specular = recolored(material.specular, {1, 0.8F, 0.5F});
    material.emissive = recolored(material.emissive, glm::vec3(0.7F));
    material.shininess *= 0.3F;
    material.roughness = std::min(material.roughness + 0.2F, 1.0F);
    if (material.ambient)
        material.ambient = recolored(*material.ambient, glm::vec3(0.8F));
    scene.model.transform.scale *= glm::vec3(1.1F, 0.8F, 1);
    turnCamera(scene, -25, 0.1F);
    return scene;
}

Scene againstTheLight(Scene scene)
{
    turnLights(scene, 125);
    scene.material.shininess *= 0.15F; // A broad highlight reaches round to where it does not belong.
    return scene;
}

std::vector<double> anotherValue(const glsl::Control& control, std::vector<double> value)
{
    // A switch or a choice leads to code that the exercise may not be about.
    if (control.type.base == glsl::BaseType::Bool || !control.choices.isEmpty() || control.type.columns > 1)
        return value;
    const auto [low, high] = control.range.value_or(std::pair(-1e30, 1e30));
    for (double factor = 0.75; double& number : value) {
        const double other = control.type.isWhole() ? number + (number < high ? 1 : -1) : number * factor;
        number = std::max(low, std::min(other, high));
        factor *= 0.8;
    }
    return value;
}

/// Every case names the values, so that the student's sliders do not count.
void varyControls(Rubric& rubric, const BuildReport& build)
{
    Scene varied = rubric.cases.front().scene;
    for (const ProgramPlace& place : placesInUse(varied)) {
        UniformValues& values = findProgram(varied, place.name)->uniforms;
        for (const glsl::Control& control : build.controlsOf(place.name)) {
            if (control.isSampler())
                continue;
            const std::vector<double> value = control.valueIn(values).value_or(control.initial);
            const bool isBool = control.type.base == glsl::BaseType::Bool;
            for (Rubric::Case& one : rubric.cases)
                findProgram(one.scene, place.name)->uniforms[control.name] = {value, isBool};
            values[control.name] = {anotherValue(control, value), isBool};
        }
    }
    if (varied != rubric.cases.front().scene)
        rubric.cases.push_back({"With other values", varied});
}

/// Gives a program the values of the case, and beside them those that only the student has. Of pictures, only
/// the case's have been read.
void takeValues(Program& program, const Program& ofCase, const QStringList& targets)
{
    std::erase_if(program.textures,
                  [&targets](const auto& entry) { return !targets.contains(entry.second.source); });
    for (const auto& [name, value] : ofCase.uniforms)
        program.uniforms[name] = value;
    program.textures.insert(ofCase.textures.begin(), ofCase.textures.end());
    program.bindings = ofCase.bindings;
}

/// The passes, and the objects with programs of their own. A hand-out's cases have only those programs' values.
QStringList ownProgramsOf(const Scene& scene)
{
    QStringList names;
    forEachProgram(scene, [&](const ProgramPlace& place, const Program& program) {
        if (place.pass ? !scene.passes[*place.pass].isMain() : place.name == mainName || program != Program())
            names << place.name;
    });
    return names;
}

QStringList programsOnlyIn(const Scene& scene, const Scene& other)
{
    QStringList names = ownProgramsOf(scene);
    names.removeIf([others = ownProgramsOf(other)](const QString& name) { return others.contains(name); });
    return names;
}

/// A student need not name a pass as the solution does. If both have as many such programs, they pair up in
/// order. Otherwise each gets the values on which the solution's agree.
Program counterpartOf(const QString& name, const Scene& work, const Scene& ofCase)
{
    const QStringList own = programsOnlyIn(work, ofCase);
    const QStringList others = programsOnlyIn(ofCase, work);
    Program merged;
    QStringList disputed;
    for (const QString& other :
         own.size() == others.size() && own.contains(name) ? QStringList{others[own.indexOf(name)]} : others) {
        const Program& program = *findProgram(ofCase, other);
        for (const auto& [uniform, value] : program.uniforms)
            if (merged.uniforms.try_emplace(uniform, value).first->second != value)
                disputed << uniform;
        for (const auto& [sampler, texture] : program.textures)
            if (!ofCase.targets.contains(texture.source))
                merged.textures.try_emplace(sampler, texture);
    }
    for (const QString& uniform : std::as_const(disputed))
        merged.uniforms.erase(uniform);
    return merged;
}

/// The student's programs are taken, but the materials are the case's.
void makeRoomForPrograms(Model& model, const Model& students)
{
    for (const auto& [name, own] : students.materials)
        model.materials.try_emplace(name);
}

Assets assetsOrThrow(const Scene& scene, const AssetLoader& load)
{
    Diagnostics found;
    Assets assets = loadAssets(scene, found, load);
    if (hasErrors(found))
        throw Failure(firstError(found));
    return assets;
}

} // namespace

Rubric rubricFor(Snapshot solution)
{
    Scene scene = withBake(solution.scene);
    Display& display = scene.display;
    display.wireframe = display.normals = display.clipping = display.terms = false;
    scene.exercise = {};
    scene.description.clear();
    return {{{"As it opens", scene},
             {"From another side", fromAnotherSide(scene), 0.4, {}, {192, 160}},
             {"Under other lights", underOtherLights(scene), 0.9},
             {"In another material", inAnotherMaterial(scene), 1.3},
             {"Against the light", againstTheLight(scene), 2.1}},
            solution.assets,
            std::move(solution)};
}

Rubric readRubric(const Exercise& exercise, const QStringList& includeFolders, const AssetLoader& load)
{
    Diagnostics warnings;
    if (!exercise.solution.isEmpty()) {
        const Scene scene = readScene(exercise.solution, warnings);
        return rubricFor({scene, {.includeFolders = includeFolders}, assetsOrThrow(scene, load)});
    }
    Rubric rubric;
    const auto loadOnce = [&](const QString& path, AssetKind kind) {
        return rubric.assets.contains(path) ? rubric.assets[path] : load(path, kind);
    };
    for (const Trial& trial : exercise.trials) {
        Scene scene = readScene(trial.scene, warnings);
        const QImage target = readImage(trial.target).convertToFormat(QImage::Format_RGBX8888);
        if (target.width() > 2048 || target.height() > 2048)
            throw Failure(trial.target, "a target is at most 2,048 pixels a side", "limit");
        rubric.assets.insert(assetsOrThrow(scene, loadOnce));
        rubric.cases.push_back({trial.name, scene, trial.time, target});
    }
    if (std::ranges::none_of(exercise.trials, &Trial::wholeModels))
        for (Asset& asset : rubric.assets)
            asset = inFirstVersion(asset);
    return rubric;
}

void drawTargets(Renderer& renderer, Rubric& rubric, const Slicing& slicing)
{
    if (!rubric.solution)
        return;
    const Build build = renderer.build(*rubric.solution);
    varyControls(rubric, build.report);
    for (Rubric::Case& one : rubric.cases) {
        Diagnostics found;
        one.target =
            renderer.render(build, snapshotOf(rubric, one, *rubric.solution), viewOf(one), found, slicing);
        if (one.target.isNull())
            throw Failure(firstError(found));
    }
    rubric.solution.reset();
}

Snapshot snapshotOf(const Rubric& rubric, const Rubric::Case& one, const Snapshot& work)
{
    Snapshot snapshot{one.scene, work.sources, rubric.assets};
    Scene& scene = snapshot.scene;
    scene.sketch = work.scene.sketch;
    scene.passes = work.scene.passes;
    scene.buffers = work.scene.buffers;
    scene.targets = work.scene.targets;
    makeRoomForPrograms(scene.model, work.scene.model);
    for (size_t i = 0; i < std::min(scene.props.size(), work.scene.props.size()); ++i)
        makeRoomForPrograms(scene.props[i].model, work.scene.props[i].model);
    const QStringList ofCase = ownProgramsOf(one.scene);
    forEachProgram(scene, [&](const ProgramPlace& place, Program& program) {
        const Program* own = findProgram(work.scene, place.name);
        program = own ? *own : Program();
        if (place.name == mainName)
            program.dialect = one.scene.dialect;
        if (place.name == mainName || program.hasShaders())
            takeValues(program,
                       ofCase.contains(place.name) ? *findProgram(one.scene, place.name)
                                                   : counterpartOf(place.name, work.scene, one.scene),
                       targetNamesOf(scene));
    });
    for (Pass& pass : scene.passes) // A student's own props are not in the picture.
        for (auto prop = scene.props.size(); prop < work.scene.props.size(); ++prop)
            if (pass.objects.removeAll(keyOfObject(static_cast<int>(prop) + 1)) > 0)
                pass.enabled &= !pass.objects.isEmpty();
    return snapshot;
}

View viewOf(const Rubric::Case& one)
{
    // Drivers place the samples of antialiasing differently.
    return {one.target.isNull() ? one.size : one.target.size(), one.time, false};
}

} // namespace lambent
