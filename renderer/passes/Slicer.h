#pragma once

#include "passes/LoopWatch.h"

namespace lambent {

/// Fills pictures strip by strip, each about as long in the drawing as the pacer asks, and sees to it that no
/// pixel's loops were cut short.
class Slicer {
public:
    struct Job {
        gl::SharedTexture picture;
        /// Both make the picture their target, and leave the scissor be.
        std::function<void()> clear;
        std::function<void(gl::Inputs&)> draw;
        bool isJudgedLater = false; ///< If it is drawn at once, the caller looks at its loops.
    };

    /// All must outlive this. `source` is that of the program that draws.
    Slicer(Pacer& pacer, LoopWatch& watch, const glsl::ProgramSource& source, int loopBudget);

    Pacer& pacer() { return m_pacer; }

    /// Returns what it took. Throws Failure for an endless loop.
    PixelCost cover(const Job& job, gl::Inputs inputs);

private:
    Pacer::Waits drawSlice(const Job& job, gl::Inputs& inputs, const QRect& slice, int allowance);
    /// Whether the slice has to be drawn again, with the allowance that this has raised.
    bool wasCutShort(const Job& job, gl::Inputs& inputs, const QRect& slice);

    Pacer& m_pacer;
    LoopWatch& m_watch;
    const glsl::StageSource& m_fragment;
    int m_loopBudget;
};

} // namespace lambent
