#pragma once

#include "glsl/LoopGuard.h"
#include "passes/Objects.h"
#include "passes/Programs.h"
#include "passes/Screen.h"

namespace lambent {

/// Reads what the loop guards report.
class LoopWatch {
public:
    /// By how much an allowance that was too small is raised.
    static constexpr int rise = 4;

    struct Stop {
        glsl::Verdict verdict;
        QPoint pixel;
    };

    explicit LoopWatch(Programs& programs) : m_programs(programs) {}

    /// The pixel of `slice` whose loops ran longest before they were cut short, if any were. Changes the
    /// target. The scissor must be set to the slice.
    std::optional<Stop> findStop(const gl::SharedTexture& picture, const QRect& slice);

    /// Runs the loops of the stages before the fragment shader, unless they have passed with these inputs.
    /// Throws Failure for an endless one.
    void inspect(const Build& build, std::span<const Object> objects, gl::Inputs inputs, int loopBudget,
                 Pacer& pacer);

private:
    void inspectStage(const glsl::StageSource& stage, const gl::Program& inspector,
                      std::span<const Object> objects, gl::Inputs& inputs, int loopBudget, Pacer& pacer);
    void target(QSize size);
    bool drawsAnything(const std::function<void()>& draw) const;

    Programs& m_programs;
    gl::Framebuffer m_framebuffer;
    gl::Query m_query;
    Screen m_screen;
    RecentCache<QSize, gl::Texture> m_targets{2};
    PerStage<DrawKey> m_passed;
};

Diagnostic describeStop(const glsl::StageSource& stage, glsl::Verdict verdict, int loopBudget);

} // namespace lambent
