#pragma once

#include "base/Stage.h"
#include "syntax/DriverText.h"

#include <glm/vec4.hpp>

// An instrumented stage does all that the user's does, and shows something that happened on the way in place
// of its color. See docs/probing.md.

namespace lambent::glsl {

struct StageSource;

/// A place in the code that tells when it runs, and with what.
struct Site {
    enum class Kind {
        Assignment,
        Counter, ///< An assignment in the head of a `for`.
        Given, ///< A parameter, a stage's input, a loop's counter as an iteration begins, or a returned value.
        Statement, ///< A statement that has no value to show.
        Iteration, ///< A function's or a loop's body begins.
        Operand,   ///< An argument of a built-in function. Those of one call are neighbors.
        Fault,     ///< A built-in function has been given what it is not defined for.
        Lookup,    ///< The coordinates at which a sampler or an image is read. The name is the uniform's.
    };
    /// What a Lookup's `operand` says of its coordinates.
    enum Coordinates { Fractions, Texels, Projective };

    Kind kind = Kind::Statement;
    QString name; ///< As the user wrote it; of an operand or a fault, the function's.
    Type type;
    Location location;
    int lastLine = 0;
    int scope = -1; ///< The Iteration site of the innermost loop or function around it.
    Index node = -1;
    int operand = 0;

    /// How many vec4s its value takes. A whole number goes in two halves, since a float would round it.
    int parts() const
    {
        return type.isWhole() && type.rows > 1 && type.base != BaseType::Bool ? 2 : type.columns;
    }
    /// Its value in GL's order, from those vec4s.
    std::vector<double> numbersIn(std::span<const glm::vec4> shown) const;
};

struct Instrumentation {
    std::vector<Site> sites;
    bool isPartial = false; ///< The stage is so long that its end has no sites.
    /// The symbols of functions that are kept from the driver, which would take time over them for nothing.
    std::set<Index> unusedFunctions;

    Rewrites before;
    Rewrites after;
    Rewrites instead;
    QString head;
    /// Defines `vec4 lambentShow(vec4 color)`.
    QString tail;
};

/// What a traced stage shows, by the uniform `traceModeUniform`.
enum class TraceMode {
    Value,  ///< That of the event whose number is in `traceWantedUniform`.
    Sites,  ///< Those of the last four events up to that one.
    Header, ///< The number of events, the triangle in two halves, and `tracePartUniform`.
    Color,
    Fault, ///< The first Fault site plus one, and the depth.
};

inline constexpr auto traceModeUniform = "lambentMode";
inline constexpr auto traceWantedUniform = "lambentWanted";
inline constexpr auto tracePartUniform = "lambentPart";
/// If it is set, `discard` ends the trace and keeps the fragment.
inline constexpr auto traceKeepsUniform = "lambentKeeps";
inline constexpr int traceTriangleHalf = 4096;

// An instrumented compute stage puts what each invocation within a window shows into a storage block of vec4s.
// shaders/internal/trace-compute.glsl says what a traced one adds there.
inline constexpr auto resultsBlock = "LambentResults";
inline constexpr auto windowStartUniform = "lambentWindowStart";
inline constexpr auto windowSizeUniform = "lambentWindowSize";
inline constexpr auto wantedTexelUniform = "lambentTexel";

enum class Tracing {
    Values,   ///< Every assignment, and enough else to tell which lines ran in which iteration.
    Operands, ///< Of dot(), pow() and sqrt(); faults; and the user's own assignments of vectors.
};

Instrumentation traceStage(const StageSource& source, Tracing tracing);

/// Where a variable's picture has this, the code that gives it did not run.
inline constexpr float notReached = -3e38F;

/// Shows the first value that the variable has at the mention of `name` that is nearest to `near`, with a site
/// that tells what was found. Empty if the stage has no such number or vector.
std::optional<Instrumentation> showVariable(const StageSource& source, const QString& name,
                                            const Location& near);

enum class Cost { Iterations, TextureReads };

/// Shows how many loop iterations, or reads of textures and images, a run has made.
Instrumentation countCost(const StageSource& source, Cost cost);

} // namespace lambent::glsl
