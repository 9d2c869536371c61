#include "export/WebPage.h"

#include "base/Files.h"
#include "export/EsText.h"
#include "export/PageInputs.h"
#include "planning/FramePlan.h"
#include "scene/Pose.h"
#include "scene/SceneDescription.h"

#include <QJsonDocument>

namespace lambent {
namespace {

bool readsMeaning(const glsl::ProgramSource& source, std::initializer_list<Meaning> meanings)
{
    return std::ranges::any_of(source.inputs, [&](const glsl::Input& input) {
        return input.isRead && !input.fromLibrary && std::ranges::count(meanings, input.binding.meaning) > 0;
    });
}

QStringList findUnsupported(const BuildReport& build, const Scene& scene)
{
    using enum Meaning;
    const glsl::ProgramSource& source = *build.source;
    const glsl::Reads& reads = source.reads;
    QStringList found;
    const auto note = [&found](bool present, const QString& name) {
        if (present && !found.contains(name))
            found << name;
    };
    for (int index = 0; const Light& light : scene.lights)
        note(light.enabled && light.shadow && reads.has("lambentShadowMaps"),
             QString("shadows (lights.%1.shadow)").arg(index++));
    const auto comparesDepths = [](const glsl::Input& input) {
        return input.isRead && !input.fromLibrary && input.type.name.endsWith("Shadow");
    };
    note(readsMeaning(source, {ShadowMap}) || std::ranges::any_of(source.inputs, comparesDepths),
         "shadows (a shadow map)");
    note(reads.has("lambentLightmap"), "baking (a lightmap)");
    note(reads.has("lambentDiffuseSky") || reads.has("lambentGlossySky") || reads.has("lambentReflectance") ||
             readsMeaning(source, {DiffuseEnvironment, GlossyEnvironment, Reflectance}),
         "a convolved environment");
    note(scene.environment.background && scene.environment.blur > 0 && !source.coversView(),
         "a convolved environment (environment.blur)");
    note(!scene.passes.empty(), "passes");
    note(scene.state != RenderState(), "render state (state)");
    for (const PassPlan& pass : planFrame(scene, build).passes) {
        note(pass.draws.size() > 1, "objects with shaders of their own");
        note(scene.passes.empty() && !pass.draws.empty() &&
                 (!pass.settings.isMain() || !pass.draws.front().reads.empty()),
             "buffers");
    }
    for (const Stage stage : {Stage::TessControl, Stage::TessEvaluation, Stage::Geometry})
        note(source.stages[stage].has_value(), QString("a %1 stage").arg(infoOf(stage).name));
    note(scene.display.wireframe, "the wireframe (display.wireframe)");
    note(scene.display.normals, "drawn normals (display.normals)");
    note(scene.display.terms, "the terms side by side (display.terms)");
    for (const auto& stage : source.stages.items)
        for (const glsl::Symbol& symbol :
             stage ? std::span(stage->unit.symbols) : std::span<const glsl::Symbol>())
            note(symbol.inBlock && symbol.storage == glsl::Storage::Uniform, "uniform blocks");
    return found;
}

/// As zlib has it, without the size that Qt puts first.
QString deflated(const QByteArray& bytes)
{
    return QString::fromLatin1(qCompress(bytes).mid(4).toBase64());
}

template <class T>
QString deflated(const std::vector<T>& values)
{
    return deflated(QByteArray::fromRawData(reinterpret_cast<const char*>(values.data()),
                                            std::ssize(values) * qsizetype{sizeof(T)}));
}

QJsonObject jsonOfMesh(const Mesh& mesh, const Recording::Draw& draw)
{
    QJsonObject arrays;
    const auto add = [&arrays]<class T>(MeshArray which, const std::vector<T>& values) {
        if (!values.empty())
            arrays[QString::number(static_cast<int>(which))] =
                QJsonObject{{"components", T::length()}, {"data", deflated(values)}};
    };
    Mesh::forEachAttribute(mesh, add);
    // The derived arrays are worth their size only to a shader that reads them.
    for (const auto& [name, attribute] : draw.attributes)
        if (attribute.array > lastStoredArray)
            add(*attribute.array, deriveArray(mesh, *attribute.array));
    return {{"arrays", arrays},
            {"colorArray", static_cast<int>(MeshArray::Color)},
            {"lastStoredArray", static_cast<int>(lastStoredArray)},
            {"indices", deflated(mesh.indices)}};
}

QJsonObject jsonOfPicture(const Recording::Picture& picture)
{
    QJsonArray faces;
    for (const QByteArray& face : picture.faces)
        faces.append(deflated(face));
    return {{"format", static_cast<int>(picture.format)},
            {"width", picture.size.width()},
            {"height", picture.size.height()},
            {"faces", faces},
            {"wrap", picture.wrap},
            {"wrapUp", picture.wrapUp},
            {"shrinking", picture.shrinking},
            {"enlarging", picture.enlarging}};
}

QJsonObject jsonOfDraw(const Recording::Draw& draw, const Scene& scene)
{
    QJsonObject numbers;
    QJsonObject samplers;
    QJsonObject attributes;
    for (const auto& [name, value] : draw.numbers)
        numbers[name] = jsonOf(value);
    for (const auto& [name, picture] : draw.samplers)
        samplers[name] = static_cast<int>(picture);
    for (const auto& [name, attribute] : draw.attributes)
        attributes[name] = QJsonObject{{"array", attribute.array ? static_cast<int>(*attribute.array) : -1},
                                       {"constant", jsonOf(attribute.constant)}};
    const Model model = draw.object == 0  ? scene.model
                        : draw.object > 0 ? scene.props[static_cast<size_t>(draw.object - 1)].model
                                          : Model();
    return {{"object", draw.object},
            {"spin", model.spin},
            {"mirrored", glm::determinant(modelMatrix(model, 0)) < 0},
            {"first", static_cast<qint64>(draw.firstIndex)},
            {"count", static_cast<qint64>(draw.indexCount)},
            {"vertexColors", draw.vertexColors},
            {"cull", static_cast<int>(draw.cull)},
            {"blend", static_cast<int>(draw.blend)},
            {"writesDepth", draw.writesDepth},
            {"numbers", numbers},
            {"samplers", samplers},
            {"attributes", attributes}};
}

void addRecording(QJsonObject& page, const Recording& recording, const Scene& scene)
{
    std::vector<const Mesh*> known;
    QJsonArray meshes;
    QJsonArray draws;
    QJsonArray pictures;
    for (const Recording::Draw& draw : recording.draws) {
        if (draw.mesh && std::ranges::count(known, draw.mesh.get()) == 0)
            meshes.append(jsonOfMesh(*known.emplace_back(draw.mesh.get()), draw));
        QJsonObject json = jsonOfDraw(draw, scene);
        json["mesh"] = static_cast<int>(std::ranges::find(known, draw.mesh.get()) - known.begin());
        draws.append(json);
    }
    std::ranges::transform(recording.pictures, std::back_inserter(pictures), jsonOfPicture);
    page["meshes"] = meshes;
    page["draws"] = draws;
    page["pictures"] = pictures;
}

QJsonArray jsonOfStages(const glsl::ProgramSource& source)
{
    QJsonArray stages;
    const glsl::StageSource* before = nullptr;
    for (const Stage stage : {Stage::Vertex, Stage::Fragment}) {
        const EsText text = esTextOf(*source.stages[stage], std::exchange(before, &*source.stages[stage]));
        stages.append(
            QJsonObject{{"name", fileNameOf(source.paths[stage])}, {"head", text.head}, {"own", text.own}});
    }
    return stages;
}

QJsonArray internalProgram(const QString& fragment)
{
    ShaderPaths paths;
    paths[Stage::Vertex] = ":/shaders/internal/screen.vert";
    paths[Stage::Fragment] = ":/shaders/internal/" + fragment;
    return jsonOfStages(glsl::analyzeProgram({paths}, {}, {}));
}

QString dataFile(const QString& name)
{
    return QString::fromUtf8(readFile(":/renderer/export/data/" + name, megabyte));
}

} // namespace

void requireSinglePass(const BuildReport& build, const Scene& scene)
{
    if (const QStringList unsupported = findUnsupported(build, scene); !unsupported.isEmpty())
        throw Failure(build.source->paths[Stage::Fragment],
                      "a web page cannot show all of this scene, which has " + unsupported.join("; "),
                      "export");
}

QByteArray webPageOf(Renderer& renderer, const Build& build, const Snapshot& snapshot, QSize size)
{
    const Scene& scene = snapshot.scene;
    const glsl::ProgramSource& source = *build.report.source;
    requireSinglePass(build.report, scene);
    const QJsonArray stages = jsonOfStages(source);
    const Recording recording = renderer.record(build, snapshot, {size});
    if (recording.draws.empty())
        throw Failure(scene.model.shape.source, "there is no model to draw", "export");

    const Display& display = scene.display;
    const bool readsDrag = source.reads.has("mouse.drag");
    QJsonObject page{{"title", scene.title.isEmpty() ? fileNameOf(source.paths[Stage::Fragment]) : scene.title},
                     {"description", QStringList{scene.description, scene.exercise.task}.join(' ').trimmed()},
                     {"width", size.width()},
                     {"height", size.height()},
                     {"stages", stages},
                     {"shownStage", scene.showStage == Stage::Vertex ? 0 : 1},
                     {"present", internalProgram("present.frag")},
                     {"backdrop", scene.environment.background && !source.coversView()
                                      ? internalProgram("backdrop.frag")
                                      : QJsonValue()},
                     {"background", jsonOf(display.background)},
                     {"display", QJsonObject{{"exposure", display.exposure},
                                             {"toneMap", static_cast<int>(display.toneMap)},
                                             {"srgb", display.srgb},
                                             {"markClipped", display.clipping}}},
                     {"eye", jsonOf(scene.camera.position)},
                     {"target", jsonOf(scene.camera.target)},
                     {"orbits", !source.coversView() || (source.reads.has("viewMatrix") && !readsDrag)},
                     {"moves", moves(scene) || source.reads.has("time")},
                     {"rules", rulesFor(source, scene)},
                     {"sliders", slidersFor(build.report, scene, recording.draws.front())}};
    addRecording(page, recording, scene);

    // No text of the user's can so end the element that holds it. One call of arg() reads none of it either.
    const QString json =
        QString::fromUtf8(QJsonDocument(page).toJson(QJsonDocument::Compact)).replace('<', "\\u003c");
    return dataFile("page.html")
        .arg(page["title"].toString().toHtmlEscaped(), dataFile("page.css"), json,
             dataFile("feeding.js") + dataFile("drawing.js") + dataFile("page.js"))
        .toUtf8();
}

} // namespace lambent
