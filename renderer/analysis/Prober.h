#pragma once

#include "passes/Renderer.h"

namespace lambent {

struct ProbeRequest {
    Spot spot;
    /// An index into the layers at the spot. Without one it is the top layer, unless there is a focus.
    std::optional<size_t> layer;
    /// The program that the user is working on. If it is a pass's own and has drawn the spot, it is traced.
    /// Otherwise the nearest object's is, and not that of a post effect over it.
    QString focus;

    bool operator==(const ProbeRequest&) const = default;
};

struct Probing {
    Spot spot; ///< It may name another pass than was asked for, to reach the focus.
    std::vector<Layer> layers;
    std::optional<size_t> layer; ///< The one that has been traced.
    Trace trace;
};

/// Chooses a layer of a pixel and traces it. It keeps the instrumented programs for as long as the build has
/// them.
class Prober {
public:
    /// `renderer` must outlive this.
    explicit Prober(Renderer& renderer) : m_renderer(renderer) {}

    /// Throws Failure.
    Probing probe(const FrameContext& context, const ProbeRequest& request);

private:
    TracedBuild tracedBuildOf(const Build& build, size_t program);

    Renderer& m_renderer;
    std::map<SharedSource, std::pair<ProgramBuild, std::optional<ProgramBuild>>> m_traced;
};

/// A texel of a target that a traced run has read.
struct TexelRead {
    TexelSource source;
    QPoint texel; ///< From the top left. For a filtered read, it is the nearest.

    /// Where the pass that wrote it can be probed.
    Spot spot() const { return {spotAt(texel, source.size).at, source.pass, source.target}; }
};

/// Empty unless the event is a read of a target.
std::optional<TexelRead> texelReadBy(const Trace& trace, const Run& run, const Run::Event& event);

} // namespace lambent
