#pragma once

#include "base/Stage.h"
#include "glsl/Outline.h"
#include "glsl/Rewriter.h"

// A guarded stage counts the passes through its loops, leaves them once it has used up what a uniform allows,
// and can tell which loop was to blame. See docs/loops.md.

namespace lambent::glsl {

/// A stage that cannot make more passes than this is left as it is.
inline constexpr int unguardedPasses = 1000;
/// Keeps the count, which has a loop's number in its low bits, within an int.
inline constexpr int mostGuardedPasses = 4'000'000;

inline constexpr auto pixelAllowanceUniform = "lambentPixelAllowance";
inline constexpr auto vertexAllowanceUniform = "lambentVertexAllowance"; ///< For every stage before that.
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

/// Only stops the loops.
void guardLoops(Rewriter& rewriter, const Unit& unit, const Outline& outline, Stage stage);

enum class Report {
    InAlpha,
    Alone,  ///< The user's outputs must have been taken away.
    Beside, ///< In an output of its own, for a shader whose alpha is data.
};

inline constexpr int verdictLocation = 7;

/// A fragment that was cut short is never discarded. It has the verdict's length in red, and -(codes + code)
/// in alpha; no other alpha is that low.
void reportInColor(Rewriter& rewriter, const Unit& unit, const Outline& outline, Report report);

/// Makes an earlier stage give a point at (code, length), in a picture of `codes` by `lengths` pixels, if it
/// was cut short. Otherwise the point is out of sight.
void reportInPosition(Rewriter& rewriter, const Unit& unit, const Outline& outline, Stage stage);

} // namespace lambent::glsl
