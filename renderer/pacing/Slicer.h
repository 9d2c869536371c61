#pragma once

#include "pacing/LoopWatch.h"

namespace lambent {

/// Fills pictures strip by strip, each about as long in the drawing as the pacer asks, and sees to it that no
/// pixel's loops were cut short.
class Slicer {
public:
    struct Job {
        gl::TextureLayout target;
        /// `clear` and `draw` each bind the picture as their target, and must not change the scissor.
        std::function<void()> clear;
        std::function<void(gl::Inputs&)> draw;
        bool isJudgedLater = false; ///< The caller reads the verdicts if the picture needs no slices.
        /// False if `clear` cannot bring back what was there before, as for the second program of a pass.
        bool canBeRepeated = true;
    };

    /// All must outlive this. `source` is that of the program that draws.
    Slicer(Pacer& pacer, LoopWatch& watch, const glsl::ProgramSource& source, int loopBudget);

    Pacer& pacer() { return m_pacer; }
    /// A job's draw function holds this around its draws with the program, and around no others.
    std::unique_ptr<LoopWatch::Listening> listen(const gl::Framebuffer& framebuffer) const;

    /// Returns what it took. Throws Failure for an endless loop, and DrawAgain.
    PixelCost cover(const Job& job, gl::Inputs inputs);

private:
    void clear(const Job& job);
    Pacer::Waits drawSlice(const Job& job, gl::Inputs& inputs, const QRect& slice, int allowance);
    /// Whether the slice has to be drawn again, with the allowance that this has raised.
    bool wasCutShort(const Job& job, gl::Inputs& inputs, const QRect& slice);

    Pacer& m_pacer;
    LoopWatch& m_watch;
    const glsl::StageSource& m_fragment;
    int m_loopBudget;
};

} // namespace lambent
