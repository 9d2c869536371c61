#include "document/Edits.h"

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

void removeProp(SceneHistory& history, int prop)
{
    history.edit("remove a prop", [prop](Scene& scene) {
        scene.props.erase(scene.props.begin() + prop);
        if (prop + 1 < std::ssize(scene.bake.placements))
            scene.bake.placements.erase(scene.bake.placements.begin() + prop + 1);
    });
}

void bakeLights(SceneHistory& history)
{
    history.edit("bake", [](Scene& scene) { scene.bake = bakeOf(scene); });
}

void putPicture(SceneHistory& history, const QString& sampler, const QString& source)
{
    history.edit("change a texture", [&](Scene& scene) {
        const bool first = std::exchange(scene.textures[sampler].source, source).isEmpty() && !source.isEmpty();
        if (drawnTextures().contains(source))
            scene.textures[sampler] = textureOfBuffer(source);
        if (first && sampler == "diffuseMap")
            scene.material.diffuse = glm::vec3(1);
    });
}

void addStage(Document& document, Stage stage)
{
    ShaderPaths paths = document.scene().shaders;
    const auto add = [&](Stage added, Stage before) {
        const glsl::ProgramSource program =
            glsl::analyzeProgram({paths, document.scene().dialect}, document.sources().texts(), {});
        paths[added] =
            QString("%1/%2.%3")
                .arg(newFolder, added == Stage::Geometry ? "geometry" : "tessellation", infoOf(added).suffix);
        // A stage that was edited and removed comes back as it was; an untouched one is made anew.
        if (const SourceBuffer* old = document.sources().find(paths[added]); old && !old->isModified())
            document.sources().close(paths[added]);
        document.sources().create(paths[added],
                                  {glsl::passThroughStage(added, program.stages[before]->unit, before)});
    };
    if (stage == Stage::Geometry) {
        add(stage, paths[Stage::TessEvaluation].isEmpty() ? Stage::Vertex : Stage::TessEvaluation);
    } else {
        add(Stage::TessControl, Stage::Vertex);
        add(Stage::TessEvaluation, Stage::TessControl);
    }
    document.history().edit("add a stage", [&paths](Scene& scene) { scene.shaders = paths; });
}

void removeStage(Document& document, Stage stage)
{
    document.history().edit("remove a stage", [stage](Scene& scene) {
        scene.shaders[stage].clear();
        if (stage == Stage::TessEvaluation)
            scene.shaders[Stage::TessControl].clear();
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

void renameInput(Scene& scene, const QString& from, const QString& to)
{
    // As in "fog", "fog.color", "fog[2]", "varying:fog" and "bufferA.fog".
    const QRegularExpression key(QString(R"(^(\w+:|buffer[A-D]\.)?%1\b)").arg(from));
    const auto rename = [&](auto& entries) {
        for (const auto& [old, value] : std::exchange(entries, {})) {
            const QRegularExpressionMatch match = key.match(old);
            if (match.hasMatch())
                entries.insert_or_assign(match.captured(1) + to + old.mid(match.capturedEnd()), value);
            else
                entries.emplace(old, value);
        }
    };
    rename(scene.uniforms);
    rename(scene.textures);
    rename(scene.bindings);
    scene.pinned.replaceInStrings(QRegularExpression(QString(R"(^uniforms\.%1\b)").arg(from)),
                                  "uniforms." + to);
}

} // namespace lambent
