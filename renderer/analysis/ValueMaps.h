#pragma once

#include "passes/Renderer.h"

namespace lambent {

struct ValueRange {
    double low = 0;
    double high = 1;

    bool operator==(const ValueRange&) const = default;
};

/// Values to show as the picture.
struct VariableChoice {
    enum class Subject { Variable, Target, Iterations, TextureReads };

    QString name; ///< Of the variable or the target.
    Location near;
    std::optional<ValueRange> range; ///< Fitted to the values unless it is set.
    Subject subject = Subject::Variable;
    QString program; ///< A variable is looked for in this one first, since programs can share a file.
    QString pass;    ///< A target is shown as this pass has left it.
    std::optional<int> channel; ///< Only this one of a target's four is shown.

    bool operator==(const VariableChoice&) const = default;
};

struct VariablePicture {
    QImage image;
    glsl::Site site;
    ValueRange range;
};

struct ShownVariable {
    Build build;
    glsl::Site site;
    size_t program = 0; ///< The one that has the variable.
};

/// Instruments what the choice needs. Throws Failure, with the reason, if the name of a variable is no number
/// or vector of a vertex, fragment or compute shader.
ShownVariable prepareVariable(Renderer& renderer, const Build& build, const VariableChoice& choice);

/// `shown` is from prepareVariable(), for the context's build. Throws Failure.
VariablePicture pictureOf(Renderer& renderer, const FrameContext& context, const VariableChoice& choice,
                          const ShownVariable& shown);

/// A target from Renderer::readTarget(), on glsl::notReached where it is a depth and nothing has been drawn.
VariablePicture colorTarget(QImage values, const VariableChoice& choice, bool isDepth, const Display& display);

/// A number goes along rampColor(), and a vector's first three components into red, green and blue.
VariablePicture colorVariable(const QImage& measured, const glsl::Site& site, std::optional<ValueRange> range,
                              bool encodes = false);

/// The ramp's color for a share from 0 to 1. It gets lighter all the way.
QRgb rampColor(double share);

enum class Oddity { NotANumber, Infinite, Negative };
inline constexpr std::array<QRgb, 3> oddityColors{0xffff2bd6, 0xffffe11a, 0xff19d3ff};

struct OddPixels {
    QImage marks; ///< Clear where nothing is odd.
    std::array<int, 3> counts{};
};

OddPixels markOddPixels(const QImage& measured);
/// Marks what any pass gives the picture. Throws Failure.
OddPixels findOddPixels(Renderer& renderer, const FrameContext& context);

struct Difference {
    QImage image;    ///< Scaled so that the largest shows in full.
    int largest = 0; ///< In levels of 255.
};

/// Compares two RGBX8888 pictures of one size.
Difference differenceOf(const QImage& a, const QImage& b);

} // namespace lambent
