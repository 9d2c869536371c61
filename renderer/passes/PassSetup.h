#pragma once

#include "passes/BakePass.h"
#include "passes/EnvironmentPass.h"
#include "passes/ReadyPass.h"
#include "passes/ShadowPass.h"

namespace lambent {

/// Gathers what a pass draws and reads: its objects, the values of its uniforms, the targets, and the shadow
/// maps, lightmaps and environment that its programs ask for.
class PassSetup {
public:
    /// `programs` must outlive this.
    explicit PassSetup(Programs& programs) : m_programs(programs) {}

    /// The context's view is the picture's. The plan and the context's parts must outlive the result. Throws
    /// Failure for an endless loop in a stage before the fragment shader.
    ReadyPass prepare(const FramePlan& plan, const PassPlan& pass, const FrameContext& context);

    /// Whether the pass is the plain case of one program into the picture, whose pace the caller keeps.
    static bool takesCallersPace(const FramePlan& plan, const PassPlan& pass);
    /// Drops what belongs to programs that the build no longer has.
    void keepOnly(const BuildReport& build);
    const gl::SharedTexture& verdictsOf(const QString& program) const
    {
        return m_loopWatches.at(program).verdicts();
    }

    Meshes& meshes() { return m_meshes; }
    int shadowDraws() const { return m_shadows.drawCount(); }
    int bakes() const { return m_bake.bakeCount(); }

private:
    void addDraws(ReadyPass& ready, const FramePlan& plan);
    void feed(ReadyDraw& draw, ReadyPass& ready, const FramePlan& plan);
    /// Leaves the draw the objects and parts that are its own, as the pass wants them drawn.
    void chooseObjects(ReadyDraw& draw, ReadyPass& ready);
    QHash<QString, gl::Sampling> targetsReadBy(const DrawPlan& draw, const FramePlan& plan,
                                               const TargetHistory& history);
    void castShadows(ReadyPass& ready, const FramePlan& plan, const FrameContext& context);
    std::vector<ShadowPass::Caster> castersOf(ReadyPass& main);

    Programs& m_programs;
    Meshes m_meshes;
    Textures m_textures;
    ShadowPass m_shadows;
    BakePass m_bake{m_programs};
    EnvironmentPass m_environment{m_programs, m_textures};
    std::map<QString, LoopWatch> m_loopWatches; ///< By the name of their program.
    /// A texel of zero and one of the farthest depth, for a target that nothing has drawn into yet.
    std::array<gl::SharedTexture, 2> m_empty;
};

} // namespace lambent
