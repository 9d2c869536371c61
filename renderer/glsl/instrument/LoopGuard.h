#pragma once

#include "base/Stage.h"
#include "instrument/Outline.h"
#include "instrument/Rewriter.h"

// A guarded stage counts the iterations of its loops, leaves them once it has used up what a uniform allows,
// and can tell which loop was to blame. See docs/loops.md.

namespace lambent::glsl {

/// A stage that cannot make more iterations than this is left as it is.
inline constexpr int unguardedIterations = 1000;
/// Keeps the count, which has a loop's number in its low bits, within an int.
inline constexpr int mostGuardedIterations = 4'000'000;

inline constexpr auto pixelAllowanceUniform = "lambentPixelAllowance";
inline constexpr auto vertexAllowanceUniform = "lambentVertexAllowance"; ///< All earlier stages use it.
/// Must be set to 3. The compiler is not to know that.
inline constexpr auto threeUniform = "lambentThree";

/// Why a run was cut short.
struct Verdict {
    static constexpr int codes = 1024;
    static constexpr int lengths = 32;

    int code = 0;
    int length = 0; ///< How long the loop had been running, coarsely. Neighbors' verdicts are shorter.

    bool isByDriver() const { return code % 2 == 1; }
    /// Index into Outline::loops.
    size_t loop() const { return static_cast<size_t>(code / 2); }
};

/// Makes the loops stop once the allowance is used up. It reports nothing.
void guardLoops(Rewriter& rewriter, const Unit& unit, const Outline& outline, Stage stage);

/// The fragment output that carries the verdict. OpenGL 3.3 promises eight, and this is the last.
inline constexpr int verdictLocation = 7;

/// Makes a fragment stage write its verdict to an output of its own, and leaves the user's outputs alone.
void reportBesideColor(Rewriter& rewriter, const Unit& unit, const Outline& outline);

/// The storage block of two uints in which a compute stage reports: the largest verdict, written as a fragment
/// stage writes it, and the number of a group that was cut short.
inline constexpr auto verdictBlock = "LambentVerdict";
void reportInBuffer(Rewriter& rewriter, const Unit& unit, const Outline& outline);

/// Makes an earlier stage give a point at (code, length), in a picture of `codes` by `lengths` pixels, if it
/// was cut short. Otherwise the point is out of sight.
void reportInPosition(Rewriter& rewriter, const Unit& unit, const Outline& outline, Stage stage);

} // namespace lambent::glsl
