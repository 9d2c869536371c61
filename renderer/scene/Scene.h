#pragma once

#include "base/Paths.h"
#include "scene/Material.h"
#include "scene/Passes.h"

// A scene is plain values, with y up. SceneDescription.cpp gives each field its key, range and meaning. Every
// `unknown` holds the keys of a file that this version does not know, so that they survive saving.

namespace lambent {

inline constexpr int maxLights = 8;
inline constexpr int maxProps = 32;
inline constexpr int maxTextures = 64;
inline constexpr int maxModelMaterials = 256;
inline constexpr int maxTrials = 16;
inline constexpr int maxBindings = 2048;
inline constexpr int minLoopBudget = 1000;
inline constexpr int maxLoopBudget = 4'000'000;

struct Transform {
    glm::vec3 position{0};
    glm::vec3 rotation{0}; ///< In degrees about x, y and z.
    glm::vec3 scale{1};

    bool operator==(const Transform&) const = default;
};

enum class Normals { Auto, Smooth, Flat };

/// What decides a mesh.
struct Shape {
    QString source = "sphere";
    int detail = 128;
    Normals normals = Normals::Auto;

    bool operator==(const Shape&) const = default;
};

/// What a scene says about the parts of a model that have one of its file's materials.
struct ModelMaterial {
    MaterialOverride material;
    Program program;
    QJsonObject unknown;

    bool operator==(const ModelMaterial&) const = default;
};

inline constexpr auto noAnimation = "none";

struct Model {
    Shape shape;
    Transform transform;
    float spin = 0; ///< In degrees a second.
    bool ownMaterial = true;
    QString animation; ///< The name of a clip in its file, or `noAnimation`. The first plays if this is empty.
    std::map<QString, ModelMaterial> materials; ///< By the material's name.
    QJsonObject unknown;

    bool operator==(const Model&) const = default;
};

struct Prop {
    Model model;
    Material material;
    Program program;

    bool operator==(const Prop&) const = default;
};

struct Camera {
    glm::vec3 position{0, 1, 4};
    glm::vec3 target{0};
    float fov = 45; ///< The vertical angle, in degrees.
    QJsonObject unknown;

    bool operator==(const Camera&) const = default;
};

enum class LightType { Point, Directional, Spot };
enum class LightSpace { World, Model, Camera };

struct Light {
    LightType type = LightType::Point;
    bool enabled = true;
    glm::vec3 color{1};
    std::optional<float> temperature; ///< In kelvins.
    float intensity = 1;
    glm::vec3 position{2, 3, 2};
    glm::vec3 direction{-2, -3, -2};
    float radius = 20;     ///< How far the light reaches, in world units.
    float innerAngle = 20; ///< Both angles are in degrees from a spot light's axis.
    float outerAngle = 30;
    LightSpace space = LightSpace::World;
    float orbit = 0; ///< In degrees a second.
    bool shadow = false;
    bool isStatic = false;
    QJsonObject unknown;

    bool operator==(const Light&) const = default;
};

struct Ambient {
    glm::vec3 color{0.05F};
    glm::vec3 sky{0.2F, 0.3F, 0.5F};
    glm::vec3 ground{0.1F, 0.07F, 0.04F};
    QJsonObject unknown;

    bool operator==(const Ambient&) const = default;
};

struct Environment {
    QString source = "studio";
    std::array<QString, 6> faces; ///< +x, -x, +y, -y, +z, -z; used when the source is "faces".
    float intensity = 1;
    float rotation = 0; ///< In degrees.
    bool background = false;
    float blur = 0;
    QJsonObject unknown;
    QJsonObject unknownFaces;

    bool operator==(const Environment&) const = default;
};

struct BakedPlacement {
    Transform transform;
    QJsonObject unknown;

    bool operator==(const BakedPlacement&) const = default;
};

/// The static lights, and where the model and each prop stood, at the last bake. Lightmaps are rebuilt from it.
struct Bake {
    std::vector<Light> lights;
    std::vector<BakedPlacement> placements;
    std::optional<float> floorHeight;
    QJsonObject unknown;

    bool operator==(const Bake&) const = default;
};

enum class ToneMap { None, Reinhard, Aces, PbrNeutral, Agx };

struct Display {
    glm::vec3 background{0};
    float exposure = 0; ///< In stops.
    ToneMap toneMap = ToneMap::None;
    bool srgb = false;
    bool wireframe = false;
    bool normals = false;
    bool clipping = false;
    bool terms = false;
    QJsonObject unknown;

    bool operator==(const Display&) const = default;
};

/// One view and lighting of an exercise, and what it should look like.
struct Trial {
    QString name;
    float time = 0;
    QString scene;  ///< A file, whose shaders do not count.
    QString target; ///< A picture.
    /// The target shows models with their animations and whole materials. Format version 1 had neither.
    bool wholeModels = false;
    QJsonObject unknown;

    bool operator==(const Trial&) const = default;
};

/// Makes a scene's shaders the starter code of an exercise. It has a solution or, in a hand-out, trials.
struct Exercise {
    QString task; ///< Markdown.
    QStringList hints;
    QString solution; ///< A scene file.
    std::vector<Trial> trials;
    QJsonObject unknown;

    bool isSet() const { return !solution.isEmpty() || !trials.empty(); }
    bool operator==(const Exercise&) const = default;
};

/// The program that it is itself draws every object that has none of its own.
struct Scene : Program {
    Scene() { shaders[Stage::Fragment] = standardFragmentShader; }

    QString title;
    QString description;
    SketchPaths sketch;
    Stage showStage = Stage::Fragment;
    QString showProgram; ///< The program of that stage, unless it is the main one.
    Model model;
    bool floor = false;
    std::optional<float> floorHeight;
    Material floorMaterial{.diffuse = glm::vec3(0.5F), .specular = glm::vec3(0), .roughness = 0.8F};
    Program floorProgram;
    std::vector<Prop> props;
    std::vector<Pass> passes;
    std::map<QString, Target> targets;
    std::map<QString, StorageBuffer> buffers;
    Camera camera;
    std::vector<Light> lights{Light{}};
    Ambient ambient;
    Material material;
    Environment environment;
    Bake bake;
    Display display;
    int loopBudget = 250'000; ///< The most loop iterations that one run of a stage may make.
    QStringList pinned;       ///< The keys of the controls that show while presenting.
    Exercise exercise;
    QJsonObject unknown;
    QJsonObject unknownFloor;

    /// The stages of every program and the Shadertoy parts, without what they include.
    QStringList shaderFiles() const;
    bool operator==(const Scene&) const = default;
};

/// Calls `visit(model, material)` for the model and for each prop.
template <class SceneType, class Visit>
void forEachModel(SceneType& scene, Visit visit)
{
    visit(scene.model, scene.material);
    for (auto& prop : scene.props)
        visit(prop.model, prop.material);
}

/// `object` is 0 for the model, and counts the props from 1. The floor gives the model.
template <class SceneType>
auto& modelOf(SceneType& scene, int object)
{
    return object <= 0 ? scene.model : scene.props.at(static_cast<size_t>(object - 1)).model;
}

} // namespace lambent
