#pragma once

#include "programs/Build.h"

#include <glm/glm.hpp>

namespace lambent {

/// Events past these are left out of a trace.
inline constexpr int traceEventLimit = 12'000;

/// What one run of an instrumented stage did, in order.
struct Run {
    struct Event {
        int site = 0;
        std::vector<double> numbers; ///< In GL's order.
    };

    std::shared_ptr<const glsl::Instrumentation> code;
    std::vector<Event> events;
    bool isCutShort = false;

    const glsl::Site& siteOf(const Event& event) const { return code->sites[static_cast<size_t>(event.site)]; }
};

/// A point of the mesh, in world space, as it would be without the user's shaders.
struct MeshPoint {
    glm::vec3 position{0};
    glm::vec3 normal{0, 1, 0};
    glm::vec4 tangent{1, 0, 0, 1};
};

/// How one pixel got its color.
struct Trace {
    struct Corner {
        MeshPoint point;
        glm::vec4 clipPosition{0}; ///< Its gl_Position.
        Run run;
    };
    struct Surface {
        int object = 0;
        glm::mat4 model{1};
        MeshPoint point; ///< The position is where the picture has it, however it was displaced.
        std::vector<Corner> corners;
    };

    bool isHit = false;
    bool isDiscarded = false; ///< Nothing else was drawn there. The run ends at the `discard`.
    glm::vec4 color{0};
    Run run;
    std::optional<Surface> surface; ///< A shader that covers the view has none.
};

/// A build's stages, instrumented for tracing. Belongs to the renderer's thread.
struct TracedBuild {
    Build fragment;
    std::optional<ProgramBuild> vertex;
};

} // namespace lambent
