#pragma once

#include "analysis/Bench.h"

namespace lambent {

/// One dot() that a shader worked out at one point, with what is true there, in world space.
struct Sighting {
    std::array<glm::vec3, 2> operands;
    glm::vec3 N;
    glm::vec3 L;
    glm::vec3 V;
    glm::mat3 worldToView;

    float cosine() const;
};

/// The same dot() in the same iteration, at several points.
struct Product {
    Stage stage = Stage::Fragment;
    glsl::Index node = -1;
    int occurrence = 0;
    Location location; ///< In the user's files: its own, or else where they made one of its operands.
    std::map<int, Sighting> sightings; ///< By the point, which is the same in every experiment.

    bool isSameAs(const Product& other) const
    {
        return stage == other.stage && node == other.node && occurrence == other.occurrence;
    }
};

/// What a shader did on a sphere in one scene.
struct Experiment {
    std::vector<Product> products;
    std::vector<Trace> traces;

    /// Null if it did not run here.
    const Product* find(const Product& like) const;
};

/// How a scene differs from the plain one: a unit sphere at the origin, under an oblique camera and one light.
enum class Variation {
    Plain,
    OtherLight, ///< The light stands elsewhere.
    Glancing,   ///< The camera stands where it did, and looks past the sphere.
    Shifted,    ///< Sphere, light and camera have moved together.
    Turned,     ///< The sphere is turned.
    Squashed,   ///< It is scaled unevenly.
    Coarse,     ///< It is larger, and has few triangles.
};

/// Throws Failure.
Experiment runExperiment(Bench& bench, const TracedBuild& traced, LightType type, Variation variation);

} // namespace lambent
