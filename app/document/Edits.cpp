#include "document/Edits.h"

#include "document/InputKeys.h"
#include "document/PassEdits.h"
#include "linking/ProgramSource.h"
#include "opening/ShadertoyImport.h"
#include "scene/Pose.h"
#include "scene/SceneDescription.h"
#include "syntax/StageInterface.h"

#include <QFileInfo>
#include <QRegularExpression>

#include <numbers>

namespace lambent {
namespace {

/// Each new thing gets a place of its own on a circle, a golden angle after the last.
glm::vec3 placeOnCircle(size_t count, float radius, float height)
{
    const float angle =
        -0.8F + 2 * std::numbers::pi_v<float> / (std::numbers::phi_v<float> + 1) * static_cast<float>(count);
    return glm::round(10.0F * glm::vec3(radius * std::sin(angle), height, radius * std::cos(angle))) / 10.0F;
}

} // namespace

void addLight(SceneHistory& history, LightType type)
{
    history.edit("add a light", [type](Scene& scene) {
        if (scene.lights.size() >= maxLights)
            return;
        const glm::vec3 position =
            placeOnCircle(scene.lights.size() / 2, 1.7F, scene.lights.size() % 2 == 0 ? 1.3F : 0.4F);
        scene.lights.push_back({.type = type,
                                .intensity = type == LightType::Directional ? 0.6F : 2.5F,
                                .position = position,
                                .direction = -position});
    });
}

void addProp(SceneHistory& history)
{
    history.edit("add a prop", [](Scene& scene) {
        if (scene.props.size() >= maxProps)
            return;
        const Transform transform{.position = placeOnCircle(scene.props.size(), 1.6F, -0.6F),
                                  .scale = glm::vec3(0.4F)};
        scene.props.push_back(
            {{.shape = {.detail = 64}, .transform = transform}, {.diffuse = glm::vec3(0.7F)}});
    });
}

void removeLight(SceneHistory& history, int light)
{
    history.edit("remove a light", [light](Scene& scene) {
        scene.lights.erase(scene.lights.begin() + light);
        renumber(scene.pinned, "lights", [light](int old) { return placeAfterRemoving(light, old); });
        for (Pass& pass : scene.passes) {
            pass.enabled &= pass.light != light;
            if (pass.light)
                pass.light = std::max(placeAfterRemoving(light, *pass.light), 0);
        }
    });
}

void removeProp(SceneHistory& history, int prop)
{
    history.edit("remove a prop", [prop](Scene& scene) {
        scene.props.erase(scene.props.begin() + prop);
        const auto placeOf = [prop](int old) { return placeAfterRemoving(prop, old); };
        renumber(scene.pinned, "props", placeOf);
        for (Pass& pass : scene.passes) {
            const bool listed = !pass.objects.isEmpty();
            renumber(pass.objects, "props", placeOf);
            pass.enabled &= !listed || !pass.objects.isEmpty(); // An empty list would mean all objects.
        }
        if (prop + 1 < std::ssize(scene.bake.placements))
            scene.bake.placements.erase(scene.bake.placements.begin() + prop + 1);
    });
}

void bakeLights(SceneHistory& history)
{
    history.edit("bake", [](Scene& scene) { scene.bake = bakeOf(scene); });
}

void applyFix(SceneHistory& history, const Fix& fix)
{
    history.edit("apply a fix", [&fix](Scene& scene) {
        const Section root = describe(scene);
        if (const Property* property = root.property(fix.sceneKey))
            property->set(static_cast<int>(property->info.choices.indexOf(fix.replacement)));
    });
}

void putPicture(SceneHistory& history, const QString& sampler, const QString& source, const QString& program)
{
    history.edit("change a texture", [&](Scene& scene) {
        Program* owner = findProgram(scene, program);
        if (!owner)
            return;
        const bool first =
            std::exchange(owner->textures[sampler].source, source).isEmpty() && !source.isEmpty();
        if (drawnTextures().contains(source))
            owner->textures[sampler] = textureOfBuffer(source);
        if (first && sampler == "diffuseMap" && program == mainName)
            scene.material.diffuse = glm::vec3(1);
    });
}

void addStage(Document& document, Stage stage, const QString& program)
{
    const Program& owner = *findProgram(document.scene(), program);
    ShaderPaths paths = owner.shaders;
    const auto add = [&](Stage added, Stage before) {
        const glsl::ProgramSource source =
            glsl::analyzeProgram({.paths = paths,
                                  .dialect = owner.dialect,
                                  .role = program == mainName ? glsl::Role::Main : glsl::Role::Objects},
                                 document.sources().texts(), {});
        const QString stem = added == Stage::Geometry ? "geometry" : "tessellation";
        paths[added] = program == mainName
                           ? QString("%1/%2.%3").arg(newFolder, stem, infoOf(added).suffix)
                           : unusedShaderPath(document, newFolder, stem + '.' + infoOf(added).suffix);
        // A stage that was edited and removed comes back as it was; an untouched one is made anew.
        if (const SourceBuffer* old = document.sources().find(paths[added]); old && !old->isModified())
            document.sources().close(paths[added]);
        document.sources().create(paths[added],
                                  {glsl::passThroughStage(added, source.stages[before]->unit, before)});
    };
    if (stage == Stage::Geometry) {
        add(stage, paths[Stage::TessEvaluation].isEmpty() ? Stage::Vertex : Stage::TessEvaluation);
    } else {
        add(Stage::TessControl, Stage::Vertex);
        add(Stage::TessEvaluation, Stage::TessControl);
    }
    document.history().edit("add a stage", [&](Scene& scene) { findProgram(scene, program)->shaders = paths; });
}

void removeStage(Document& document, Stage stage, const QString& program)
{
    document.history().edit("remove a stage", [&](Scene& scene) {
        ShaderPaths& paths = findProgram(scene, program)->shaders;
        paths[stage].clear();
        if (stage == Stage::TessEvaluation)
            paths[Stage::TessControl].clear();
    });
}

void addSketchPart(Document& document, std::optional<size_t> buffer)
{
    const QString path = unsavedSketchPath(buffer ? bufferKey(*buffer) : "common");
    document.sources().create(path, {glsl::readSource({}, buffer ? ":/shaders/templates/buffer.glsl"
                                                                 : ":/shaders/templates/common.glsl")});
    document.history().edit(buffer ? "add a buffer" : "add the common code", [&](Scene& scene) {
        (buffer ? scene.sketch.buffers[*buffer] : scene.sketch.common) = path;
        if (!buffer)
            return;
        const QString key = bufferKey(*buffer);
        scene.textures[key + ".iChannel0"] = textureOfBuffer(key);
        scene.textures.try_emplace(QString("iChannel%1").arg(*buffer), textureOfBuffer(key));
    });
}

void removeSketchPart(Document& document, std::optional<size_t> buffer)
{
    document.history().edit(buffer ? "remove a buffer" : "remove the common code", [buffer](Scene& scene) {
        (buffer ? scene.sketch.buffers[*buffer] : scene.sketch.common).clear();
        std::erase_if(scene.textures, [buffer](const auto& entry) {
            return buffer && (entry.first.startsWith(bufferKey(*buffer) + '.') ||
                              entry.second.source == bufferKey(*buffer));
        });
    });
}

std::optional<std::array<QString, 6>> matchFaces(const QStringList& files)
{
    const std::array<QStringList, 6> endings{{{"px", "posx", "xpos", "right"},
                                              {"nx", "negx", "xneg", "left"},
                                              {"py", "posy", "ypos", "top", "up"},
                                              {"ny", "negy", "yneg", "bottom", "down"},
                                              {"pz", "posz", "zpos", "front"},
                                              {"nz", "negz", "zneg", "back"}}};
    std::array<QString, 6> faces;
    for (size_t face = 0; face < faces.size(); ++face) {
        for (const QString& file : files) {
            const QString name = QFileInfo(file).completeBaseName().toLower().remove('_').remove('-');
            if (std::ranges::any_of(endings[face],
                                    [&name](const QString& ending) { return name.endsWith(ending); }))
                faces[face] = file;
        }
        if (faces[face].isEmpty())
            return std::nullopt;
    }
    return faces;
}

void renameInput(Scene& scene, const QStringList& programs, const QString& from, const QString& to)
{
    forEachProgram(scene, [&](const ProgramPlace& place, Program& program) {
        if (!programs.contains(place.name))
            return;
        renameKeys(program.uniforms, from, to);
        renameKeys(program.textures, from, to);
        renameKeys(program.bindings, from, to);
        const QString start = place.path + "uniforms.";
        scene.pinned.replaceInStrings(
            QRegularExpression('^' + QRegularExpression::escape(start + from) + "\\b"), start + to);
    });
}

} // namespace lambent
