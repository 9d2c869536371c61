#pragma once

#include "base/Meaning.h"

#include <QJsonObject>

#include <glm/vec3.hpp>

#include <array>
#include <map>

namespace lambent {

enum class Space { World, View, Model, Tangent, Clip };

/// Which of the scene's lights an input takes.
enum class LightKind { Any, Point, Directional, Spot };

enum class Origin { Chosen, Inferred, Guessed };

// As scene files and the command line spell them. Nothing can be bound in clip space.
inline constexpr std::array spaceKeys{"world", "view", "model", "tangent"};
inline constexpr std::array lightKindKeys{"any", "point", "directional", "spot"};
inline constexpr std::array originKeys{"chosen", "inferred", "guessed"};

inline constexpr int highestBindingIndex = 255;

/// What feeds one input of a shader, or all elements of an array of them.
struct Binding {
    Meaning meaning = Meaning::Control;
    Space space = Space::World;
    LightKind lights = LightKind::Any;
    int index = 0; ///< Of the light, among those of its kind, or of the buffer. An array counts on from it.
    float scale = 1;
    glm::vec3 typeCodes{0, 1, 2}; ///< What the shader calls a point, a directional and a spot light.
    bool transposed = false;      ///< For a shader that puts the vector to the left of the matrix.
    Origin origin = Origin::Chosen;
    QJsonObject unknown;

    bool operator==(const Binding&) const = default;
};

/// By the input's key: a uniform's name without subscripts, "attribute:NAME" or "varying:NAME".
using Bindings = std::map<QString, Binding>;

inline Bindings onlyChosen(Bindings bindings)
{
    std::erase_if(bindings, [](const auto& entry) { return entry.second.origin != Origin::Chosen; });
    return bindings;
}

} // namespace lambent
