#pragma once

#include "gl/Screen.h"
#include "instrument/LoopGuard.h"
#include "pacing/DrawObjects.h"
#include "programs/Programs.h"

namespace lambent {

/// Reads what the loop guards of one program report. docs/loops.md has the protocol.
class LoopWatch {
public:
    /// An allowance that was too small is multiplied by this.
    static constexpr int rise = 4;

    struct Stop {
        glsl::Verdict verdict;
        QPoint pixel;
    };

    explicit LoopWatch(Programs& programs) : m_programs(programs) {}

    /// While this lives, the fragments that are drawn into a framebuffer leave their verdicts with the watch.
    class Listening {
    public:
        Listening(const LoopWatch& watch, const gl::Framebuffer& framebuffer);
        ~Listening();
        Q_DISABLE_COPY_MOVE(Listening)

    private:
        const gl::Framebuffer& m_framebuffer;
    };

    /// Makes room for the verdicts of a target with that size and number of samples.
    void fitTo(gl::TextureLayout target);
    const gl::SharedTexture& verdicts() const { return m_verdicts; }
    /// Clears the verdicts within the scissor rectangle. Changes the target.
    void forgetVerdicts();
    /// The pixel of `slice` whose loops ran longest before they were cut short, if any were. Changes the
    /// target. The scissor must be set to the slice.
    std::optional<Stop> findStop(const QRect& slice);

    /// Runs the loops of the stages before the fragment shader, unless they have passed with these inputs.
    /// Throws Failure for an endless one.
    void checkEarlierStages(const ProgramBuild& build, std::span<const Object> objects, gl::Inputs inputs,
                            int loopBudget, Pacer& pacer);

private:
    void checkStage(const glsl::StageSource& stage, const gl::Program& checker, std::span<const Object> objects,
                    gl::Inputs& inputs, int loopBudget, Pacer& pacer);
    void target(QSize size);
    static bool drawsAnything(const std::function<void()>& draw);

    Programs& m_programs;
    gl::Framebuffer m_framebuffer;
    Screen m_screen;
    RecentCache<gl::TextureLayout, gl::Texture> m_targets{3};
    gl::SharedTexture m_verdicts;
    PerStage<DrawKey> m_passed;
};

/// Thrown when loops were cut short in a draw that cannot be taken back. Their allowance has been raised, so
/// the frame has to be begun again.
struct DrawAgain {};

Diagnostic describeStop(const glsl::StageSource& stage, glsl::Verdict verdict, int loopBudget);

} // namespace lambent
