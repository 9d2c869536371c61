#pragma once

#include "programs/Build.h"

#include <QPointF>
#include <QSize>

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

/// A place to probe.
struct Spot {
    QPointF at;     ///< In fractions of the target, from its top left.
    QString pass;   ///< The target is as this pass leaves it. Without one, it is the finished picture.
    QString target; ///< The pass's first, unless it is set.
    /// For a compute pass, this invocation is followed in place of the one that stored the texel.
    std::optional<qint64> invocation;

    bool operator==(const Spot&) const = default;
};

/// The middle of a pixel of the finished picture, counted from the top left.
inline Spot spotAt(QPoint pixel, QSize size)
{
    return {{(pixel.x() + 0.5) / size.width(), (pixel.y() + 0.5) / size.height()}};
}

/// One fragment that has a part in a pixel's color, or one compute pass.
struct Layer {
    QString pass;
    QString program;
    Blend blend = Blend::None;
    std::optional<int> object;      ///< Without one, it is the nearest of what the program draws.
    std::optional<glm::vec4> color; ///< Its first output.
    std::optional<size_t> batch;
    std::optional<int>
        ordinal; ///< Which of the object's fragments at that pixel it is, unless it is the nearest.
};

/// What one sampler or image of a traced program has read.
struct TexelSource {
    QString target;
    QString pass; ///< It is empty if the target is as the frame began with it.
    QSize size;
    Wrap wrap = Wrap::Clamp;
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
        MeshPoint point;             ///< The position is where the picture has it, however it was displaced.
        std::vector<Corner> corners; ///< A line has two, and a point one.
        int instance = 0;
        QString material; ///< Its name in the model's file.
    };

    bool isHit = false;
    bool isDiscarded = false; ///< Nothing else was drawn there. The run ends at the `discard`.
    glm::vec4 color{0};
    Run run;
    std::optional<Surface> surface;         ///< A shader that covers the view has none.
    std::optional<glm::ivec3> invocation;   ///< That of a compute shader.
    std::map<QString, TexelSource> sources; ///< By the uniform's name.
};

/// A build's stages, instrumented for tracing. Belongs to the renderer's thread.
struct TracedBuild {
    Build fragment; ///< Or the compute stage.
    std::optional<ProgramBuild> vertex;
};

} // namespace lambent
