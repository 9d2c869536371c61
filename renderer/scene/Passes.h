#pragma once

#include "scene/Program.h"

#include <glm/glm.hpp>

// The passes of a scene, and what they draw into. docs/passes.md describes them for users.

namespace lambent {

inline constexpr int maxPasses = 32;
inline constexpr int maxTargets = 32;
inline constexpr int maxStorageBuffers = 16;
inline constexpr int maxTargetSide = 16'384;
/// OpenGL 3.3 promises eight outputs, and the loop guard takes one.
inline constexpr int maxOutputs = 7;
inline constexpr int maxInstances = 1 << 20;
/// The most vertices that a pass may draw without a mesh, and the most elements of a storage buffer.
inline constexpr int maxElements = 1 << 24;
inline constexpr int maxGroups = 65'535;

/// The pass that draws each object with its own program, and the program that the scene itself holds.
inline constexpr auto mainName = "main";
/// The targets that every frame has: the picture and its depth.
inline constexpr auto sceneColor = "sceneColor";
inline constexpr auto sceneDepth = "sceneDepth";

/// Among a pass's objects, this stands for all whose programs do not blend.
inline constexpr auto opaqueObjects = "opaque";

enum class Draw { Objects, Screen, Compute };
enum class Primitive { Triangles, Lines, Points };

struct Pass {
    QString name;
    bool enabled = true;
    Draw draw = Draw::Objects;
    QStringList objects; ///< Such as "model", "props.0" and "floor". All are drawn if it is empty.
    int instances = 1;
    Primitive primitive = Primitive::Triangles;
    std::optional<int> vertices;     ///< This many are drawn in place of the objects.
    std::optional<int> light;        ///< The light that it looks from, in place of the camera.
    std::optional<glm::vec3> groups; ///< They cover its first target unless they are set.
    QStringList into;
    Program program;
    QJsonObject unknown;

    bool isMain() const { return name == mainName; }
    bool operator==(const Pass&) const = default;
};

enum class TargetFormat { Rgba16f, Rgba8, Rgba32f, Depth };

struct Target {
    float scale = 1;               ///< Of the picture's size.
    std::optional<glm::vec3> size; ///< In pixels, as x and y. It goes before the scale.
    TargetFormat format = TargetFormat::Rgba16f;
    Wrap wrap = Wrap::Clamp;
    Filter filter = Filter::Linear;
    bool keep = false;
    QJsonObject unknown;

    bool operator==(const Target&) const = default;
};

/// What a scene says about the storage buffer of a block's name. It need not say anything.
struct StorageBuffer {
    std::optional<int> count; ///< The elements of its last array, if the shader leaves their number open.
    bool keep = false;
    QJsonObject unknown;

    bool operator==(const StorageBuffer&) const = default;
};

} // namespace lambent
