#include "scene/SceneDescription.h"

#include "scene/MaterialDescription.h"
#include "scene/ProgramDescription.h"

#include <QRegularExpression>

namespace lambent {
namespace {

using enum PropertyKind;

void addTransform(SectionBuilder& s, Transform& transform)
{
    s.add(Vector, "position", transform.position, "Position", "Where its center is, in world space.")
        .feeds("modelMatrix");
    s.add(Vector, "rotation", transform.rotation, "Rotation", "Degrees about x, then y, then z.")
        .slider(-180, 180)
        .feeds("modelMatrix normalMatrix");
    s.add(Vector, "scale", transform.scale, "Scale", "Size along its own axes.")
        .feeds("modelMatrix normalMatrix");
}

void addModel(SectionBuilder& s, Model& model, const Scene& scene)
{
    const bool builtIn = builtInShapes().contains(model.shape.source);
    s.add(File, "source", model.shape.source, "Shape", "A built-in shape or a model file.")
        .choices(builtInShapes())
        .files(fileFilter("Models", modelSuffixes()));
    s.add(Integer, "detail", model.shape.detail, "Detail",
          "Segments around a round shape; a flat face has a quarter as many.")
        .limits(3, 1024)
        .slider(3, 256)
        .logarithmic()
        .onlyIf(builtIn);
    s.add(Choice, "normals", model.shape.normals, "Normals",
          "The shape's own, averaged at each corner, or one per triangle.")
        .choices({"auto", "smooth", "flat"});
    s.add(Toggle, "ownMaterial", model.ownMaterial, "Own material",
          "Use the colors and textures in the model's file, where it has any.")
        .onlyIf(!builtIn);
    // The panel has a list of its own for this, since the names are in the file.
    s.add(Text, "animation", model.animation, "Animation",
          "The name of a clip, or none. The first plays unless set.")
        .usually(QString())
        .onlyIf(false);
    addTransform(s, model.transform);
    s.add(Number, "spin", model.spin, "Spin", "Degrees per second about the vertical.")
        .slider(-180, 180)
        .feeds("modelMatrix normalMatrix");
    s.child(describeModelMaterials(model, scene));
}

Section describeModel(Scene& scene)
{
    SectionBuilder s("model", scene.model.unknown);
    addModel(s, scene.model, scene);
    return s.take();
}

Section describeProp(const QString& key, Prop& prop, const Scene& scene)
{
    SectionBuilder s(key, prop.model.unknown);
    addModel(s, prop.model, scene);
    addProgram(s.child(describeMaterial("material", prop.material)), prop.program, scene);
    return s.take();
}

Section describeCamera(Camera& camera)
{
    SectionBuilder s("camera", camera.unknown);
    s.add(Vector, "position", camera.position, "Position", "Where the eye is.")
        .feeds("viewMatrix cameraPosition");
    s.add(Vector, "target", camera.target, "Target", "The point that it looks at and orbits.")
        .feeds("viewMatrix");
    s.add(Number, "fov", camera.fov, "Field of view", "Vertical, in degrees.")
        .limits(0.1F, 179)
        .slider(10, 120)
        .feeds("projectionMatrix");
    return s.take();
}

Section describeLight(const QString& key, Light& light)
{
    const bool placed = light.type != LightType::Directional;
    const bool spot = light.type == LightType::Spot;
    SectionBuilder s(key, light.unknown);
    s.add(Choice, "type", light.type, "Type", "A bulb, a sun or a cone.")
        .choices({"point", "directional", "spot"})
        .feeds("lights");
    s.add(Toggle, "enabled", light.enabled, "On", "Whether the shader gets this light.").feeds("lights");
    s.add(Color, "color", light.color, "Color", "Multiplied by the intensity.").feeds("lights.color");
    s.add(Number, "intensity", light.intensity, "Intensity", "How strong the light is.")
        .limits(0)
        .slider(0, 100)
        .logarithmic()
        .feeds("lights.intensity");
    s.add(Number, "temperature", light.temperature, "Kelvin",
          "Tints the color like a glowing body: 1,900 for a candle, 6,500 for daylight.")
        .limits(1000, 15000)
        .slider(1000, 12000)
        .feeds("lights.color")
        .initially(6500.0F);
    s.add(Vector, "position", light.position, "Position", "Where the light is.")
        .feeds("lights.position")
        .onlyIf(placed);
    s.add(Vector, "direction", light.direction, "Direction", "The way the light travels.")
        .feeds("lights.direction")
        .onlyIf(light.type != LightType::Point);
    s.add(Number, "radius", light.radius, "Radius", "The distance at which the light ends.")
        .limits(0)
        .slider(0, 50)
        .logarithmic()
        .feeds("lights.radius")
        .onlyIf(placed);
    s.add(Number, "innerAngle", light.innerAngle, "Inner angle",
          "Degrees from the axis that get the full light.")
        .limits(0, 180)
        .slider(0, 90)
        .feeds("lights.cosInner")
        .onlyIf(spot);
    s.add(Number, "outerAngle", light.outerAngle, "Outer angle",
          "Degrees from the axis at which the light ends.")
        .limits(0, 180)
        .slider(0, 90)
        .feeds("lights.cosOuter")
        .onlyIf(spot);
    s.add(Choice, "space", light.space, "Fixed to",
          "What the position and direction are measured from, and move with.")
        .choices({"world", "model", "camera"})
        .feeds("lights");
    s.add(Number, "orbit", light.orbit, "Orbit", "Degrees per second about the vertical.")
        .slider(-180, 180)
        .feeds("lights");
    s.add(Toggle, "shadow", light.shadow, "Shadow", "Whether objects block this light.")
        .feeds("lambentShadowMaps");
    s.add(Toggle, "static", light.isStatic, "Static", "Bake this light into the lightmap.")
        .feeds("lambentLightmap");
    return s.take();
}

Section describeAmbient(Ambient& ambient)
{
    SectionBuilder s("ambient", ambient.unknown);
    s.add(Color, "color", ambient.color, "Color", "Light that comes from everywhere alike.")
        .feeds("ambient.color");
    s.add(Color, "sky", ambient.sky, "Sky", "Light from above.").feeds("ambient.sky");
    s.add(Color, "ground", ambient.ground, "Ground", "Light from below.").feeds("ambient.ground");
    return s.take();
}

Section describeEnvironment(Environment& environment)
{
    const QString pictures = fileFilter("Pictures", imageSuffixes());
    SectionBuilder s("environment", environment.unknown);
    s.add(File, "source", environment.source, "Source",
          "A generated sky, an equirectangular picture, or six faces.")
        .choices(generatedSkies() << sixFaces)
        .files(pictures)
        .feeds("lambentSky");
    s.add(Number, "intensity", environment.intensity, "Intensity", "Multiplies its light.")
        .limits(0)
        .slider(0, 8)
        .logarithmic()
        .feeds("lambentSky");
    s.add(Number, "rotation", environment.rotation, "Rotation", "Degrees about the vertical.")
        .slider(-180, 180)
        .feeds("lambentSky");
    s.add(Toggle, "background", environment.background, "Background", "Show it behind the scene.");
    s.add(Number, "blur", environment.blur, "Blur", "Softens the background, not the light.")
        .limits(0, 1)
        .slider(0, 1)
        .onlyIf(environment.background);

    constexpr std::array keys{"px", "nx", "py", "ny", "pz", "nz"};
    constexpr std::array labels{"Right, +x", "Left, -x", "Top, +y", "Bottom, -y", "Front, +z", "Back, -z"};
    SectionBuilder faces("faces", environment.unknownFaces);
    for (size_t i = 0; i < keys.size(); ++i)
        faces.add(File, keys[i], environment.faces[i], labels[i], "One square face of the cube.")
            .files(pictures)
            .feeds("lambentSky")
            .onlyIf(environment.source == sixFaces);
    return s.child(faces.take()).take();
}

Section describeDisplay(Display& display)
{
    SectionBuilder s("display", display.unknown);
    s.add(Color, "background", display.background, "Background", "The color where nothing is drawn.");
    s.add(Number, "exposure", display.exposure, "Exposure", "In stops: each one doubles the light.")
        .limits(-32, 32)
        .slider(-6, 6);
    s.add(Choice, "toneMap", display.toneMap, "Tone map", "How light above 1 is brought into range.")
        .choices({"none", "reinhard", "aces", "neutral", "agx"});
    s.add(Toggle, "srgb", display.srgb, "Encode sRGB",
          "Convert linear light for the screen. Leave it off if the shader does so itself.");
    s.add(Toggle, "wireframe", display.wireframe, "Wireframe", "Draw the edges of the triangles.");
    s.add(Toggle, "normals", display.normals, "Normals", "Draw the vertex normals.");
    s.add(Toggle, "clipping", display.clipping, "Clipped pixels",
          "Stripe the pixels that are brighter than the screen can show.");
    s.add(Toggle, "terms", display.terms, "Terms",
          "Show ambient, diffuse, specular and their sum side by side.")
        .feeds("useDiffuse");
    return s.take();
}

Section describeMainShaders(Scene& scene)
{
    SectionBuilder s("shaders", scene.unknownShaders);
    addStages(s, scene);
    s.add(File, "common", scene.sketch.common, "Common",
          "Code that a Shadertoy sketch's image and buffers share.");
    for (size_t i = 0; i < bufferCount; ++i)
        s.add(File, qPrintable(bufferKey(i)), scene.sketch.buffers[i], "Buffer",
              "A Shadertoy buffer's source file.");
    addDialect(s, scene);
    QStringList keys;
    for (const Stage stage : allStages)
        keys << infoOf(stage).key;
    s.add(Choice, "show", scene.showStage, "Show", "The stage whose tab is in front on opening.").choices(keys);
    s.add(Text, "showProgram", scene.showProgram, "Show program",
          "The program that this stage belongs to, such as passes.bloom.");
    return s.take();
}

/// A floor with a program is written as an object, in place of the switch that has the same key.
Section describeFloor(Scene& scene, bool isWritten)
{
    SectionBuilder s("floor", scene.unknownFloor);
    s.add(Toggle, "enabled", scene.floor, "Floor", "Whether it is drawn.").usually(true);
    addProgram(s, scene.floorProgram, scene);
    Section floor = s.take();
    floor.isLeftOut = !isWritten;
    return floor;
}

Section describePlacement(const QString& key, BakedPlacement& placement)
{
    SectionBuilder s(key, placement.unknown);
    addTransform(s, placement.transform);
    return s.take();
}

Section describeTrial(const QString& key, Trial& trial)
{
    SectionBuilder s(key, trial.unknown);
    s.add(Text, "name", trial.name, "Name", "What sets it apart.");
    s.add(Number, "time", trial.time, "Time", "In seconds.");
    s.add(File, "scene", trial.scene, "Scene", "It is drawn with the student's shaders.");
    s.add(File, "target", trial.target, "Target", "The picture that they should give.");
    s.add(Toggle, "wholeModels", trial.wholeModels, "Whole models",
          "Whether the picture shows models with their animations and all of their maps.")
        .usually(false);
    return s.take();
}

Section describeExercise(Exercise& exercise)
{
    SectionBuilder s("exercise", exercise.unknown);
    s.add(Text, "task", exercise.task, "Task", "What to do, in Markdown.");
    s.add(Texts, "hints", exercise.hints, "Hints", "They are shown one at a time.");
    s.add(File, "solution", exercise.solution, "Solution", "The scene that the targets are drawn from.");
    Section trials = describeList("trials", exercise.trials, maxTrials, describeTrial);
    trials.isLeftOutIfEmpty = true;
    return s.child(std::move(trials)).take();
}

Section describeBake(Bake& bake)
{
    return SectionBuilder("bake", bake.unknown)
        .add(Number, "floorHeight", bake.floorHeight, "Floor height", "As it was at the bake.")
        .initially(-1.0F)
        .child(describeList("lights", bake.lights, maxLights, describeLight))
        .child(describeList("placements", bake.placements, maxProps + 1, describePlacement))
        .take();
}

} // namespace

Section describe(Scene& scene)
{
    SectionBuilder s({}, scene.unknown);
    s.add(Text, "title", scene.title, "Title", "The scene's name.");
    s.add(Text, "description", scene.description, "What to try", "Shown under the picture.");
    const bool floorIsObject = scene.floorProgram != Program() || !scene.unknownFloor.isEmpty();
    s.add(Toggle, "floor", scene.floor, "Floor", "A level square under the model.");
    if (floorIsObject)
        s.usually(scene.floor);
    s.add(Number, "floorHeight", scene.floorHeight, "Height",
          "Follows the bottom of the model's shape unless set.")
        .slider(-3, 1)
        .onlyIf(scene.floor)
        .initially(-1.0F);
    s.add(Integer, "loopBudget", scene.loopBudget, "Loop budget",
          "The iterations that one pixel or vertex may make in all of its loops, before they count as endless.")
        .limits(minLoopBudget, maxLoopBudget)
        .slider(minLoopBudget, maxLoopBudget)
        .logarithmic();
    s.add(Texts, "pinned", scene.pinned, "Pinned", "The keys of the controls that show while presenting.");
    s.child(describeMainShaders(scene))
        .child(describeTargets(scene))
        .child(describeStorageBuffers(scene))
        .child(describePasses(scene))
        .child(describeModel(scene))
        .child(describeMaterial("material", scene.material))
        .child(describeMaterial("floorMaterial", scene.floorMaterial))
        .child(describeFloor(scene, floorIsObject))
        .child(
            describeList("props", scene.props, maxProps,
                         [&scene](const QString& key, Prop& prop) { return describeProp(key, prop, scene); }))
        .child(describeCamera(scene.camera))
        .child(describeList("lights", scene.lights, maxLights, describeLight))
        .child(describeAmbient(scene.ambient))
        .child(describeEnvironment(scene.environment));
    addProgramValues(s, scene, scene);
    return s.child(describeBake(scene.bake))
        .child(describeDisplay(scene.display))
        .child(describeExercise(scene.exercise))
        .take();
}

void replaceFiles(Scene& scene, const std::function<QString(const QString&)>& replacement)
{
    const std::function<void(const Section&)> visit = [&](const Section& section) {
        for (const Property& property : section.properties) {
            const QString path = property.info.kind == File ? std::get<QString>(property.get()) : QString();
            if (!path.isEmpty() && !property.info.choices.contains(path))
                property.set(replacement(path));
        }
        std::ranges::for_each(section.children, visit);
    };
    visit(describe(scene));
}

QStringList filesNamedBy(Scene scene)
{
    QStringList files;
    replaceFiles(scene, [&files](const QString& path) { return files.emplace_back(path); });
    return files;
}

QStringList builtInShapes()
{
    return {"sphere", "cube", "rounded-cube", "plane", "cylinder", "torus", "knot"};
}

QStringList generatedTextures()
{
    return {"checker", "uv-grid", "bricks", "bricks-normal", "noise"};
}

QStringList drawnTextures()
{
    QStringList names;
    for (size_t i = 0; i < bufferCount; ++i)
        names << bufferKey(i);
    return names << previousFrameTexture;
}

QStringList generatedSkies()
{
    return {"studio", "day", "sunset", "white"};
}

bool isNormalMap(const QString& sampler)
{
    return sampler.contains("normal", Qt::CaseInsensitive);
}

TextureContent contentOf(const QString& sampler, const Texture& texture)
{
    if (texture.content != TextureContent::Auto)
        return texture.content;
    // Long stems are looked for anywhere in the name. Short ones must be words, or "ao" would match "chaos".
    static const QRegularExpression colorStems("albedo|diffuse|base_?colou?r|emissi",
                                               QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression dataStems(
        "normal|bump|height|displace|(?<!th)rough|metal|occlusion|noise|(?<!da)mask|gloss|smoothness|shininess|"
        "depth|opacity|thickness|curvature|cavity|parallax|anisotropy|brdf|dudv",
        QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression dataWords(
        R"(\b(ao|ssao|orm|arm|rma|mra|mrao|mr|nrm|nor|norm|disp|alpha|flow|sdf|data)(map|tex|texture)?\b)");
    static const QRegularExpression wordBreak(R"([_\d]+|(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]))");
    const bool namedAsData =
        !sampler.contains(colorStems) &&
        (sampler.contains(dataStems) || QString(sampler).replace(wordBreak, " ").toLower().contains(dataWords));
    const bool data = namedAsData || texture.source == "bricks-normal" || texture.source == "noise";
    return data ? TextureContent::Data : TextureContent::Color;
}

QStringList modelSuffixes()
{
    return {"obj", "gltf", "glb", "fbx", "stl", "ply", "dae", "3ds"};
}

QStringList imageSuffixes()
{
    return {"png", "jpg", "jpeg", "webp", "tga", "hdr", "exr", "bmp"};
}

QString fileFilter(const QString& title, const QStringList& suffixes)
{
    return title + " (*." + suffixes.join(" *.") + ')';
}

} // namespace lambent
