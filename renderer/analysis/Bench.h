#pragma once

#include "passes/Renderer.h"

namespace lambent {

/// Puts a shader into small scenes of its own, with the user's controls and bindings, and measures it there.
class Bench {
public:
    /// One point of a level surface, seen from afar under one light.
    struct Setup {
        Light light;
        glm::vec3 toLight{0, 1, 0};
        float distance = 3;
        glm::vec3 toEye{0, 1, 0};
        Material material;
        float ambient = 0;
        bool liftsClamp = false; ///< Lets a fixed-function color go below 0 and above 1.
    };

    /// `renderer` and `slicing` must outlive this.
    Bench(Renderer& renderer, Build build, const Snapshot& snapshot, const Slicing& slicing);

    /// In the plane of x and y: 0 is along the normal, and 90 along +x.
    static glm::vec3 tilted(float degrees);

    const Build& build() const { return m_build; }
    const glsl::ProgramSource& source() const { return *m_build.report.source; }
    /// Whether there is a surface, and a light of the scene's that reaches it.
    bool isLit() const { return !source().coversView() && source().reads.has("lights"); }
    /// The user's, with one sphere and nothing to light it: no lights, ambient light, sky or textures.
    const Scene& emptyScene() const { return m_empty.scene; }

    // These throw Failure.
    glm::vec3 colorFor(const Setup& setup);
    /// Of what is seen at that point of the world.
    Trace traceAt(const TracedBuild& traced, const Scene& scene, glm::vec3 point);

private:
    Renderer& m_renderer;
    Build m_build;
    Snapshot m_empty;
    const Slicing& m_slicing;
    Pace m_pace;
    TargetHistory m_history;
};

inline float brightnessOf(glm::vec3 color)
{
    return (color.r + color.g + color.b) / 3;
}

} // namespace lambent
