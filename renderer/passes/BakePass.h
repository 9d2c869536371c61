#pragma once

#include "gl/Screen.h"
#include "pacing/DrawObjects.h"
#include "programs/Programs.h"

namespace lambent {

/// Renders the static lights, as they were at the last bake, into one lightmap for each object.
class BakePass {
public:
    explicit BakePass(Programs& programs) : m_programs(programs) {}

    /// Gives each object its lightmap, and says which objects cannot have one.
    Diagnostics apply(const Scene& scene, std::span<Object> objects, Pacer& pacer);

    int bakeCount() const { return m_bakeCount; }

private:
    struct Recipe {
        std::vector<Light> lights;
        std::vector<std::pair<SharedMesh, glm::mat4>> objects;

        bool operator==(const Recipe&) const = default;
    };
    struct Lightmap {
        gl::SharedTexture texture;
        QString obstacle; ///< Why there is no texture.
    };

    std::vector<Lightmap> bake(std::span<const Light> lights, std::span<const Object> objects, Pacer& pacer);

    Programs& m_programs;
    gl::Framebuffer m_framebuffer;
    Screen m_screen;
    RecentCache<Recipe, std::vector<Lightmap>> m_bakes{1};
    int m_bakeCount = 0;
};

} // namespace lambent
