#pragma once

#include "passes/Renderer.h"

namespace lambent {

struct ValueRange {
    double low = 0;
    double high = 1;

    bool operator==(const ValueRange&) const = default;
};

/// A variable to show as the picture.
struct VariableChoice {
    QString name;
    Location near;
    std::optional<ValueRange> range; ///< Fitted to the values unless it is set.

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
};

/// Throws Failure, with the reason, if the name is no number or vector of the vertex or fragment shader.
ShownVariable prepareVariable(Renderer& renderer, const Build& build, const VariableChoice& choice);

/// A number goes along rampColor(), and a vector's first three components into red, green and blue.
VariablePicture colorVariable(const QImage& measured, const glsl::Site& site, std::optional<ValueRange> range);

/// The ramp's color for a share from 0 to 1. It gets lighter all the way.
QRgb rampColor(double share);

enum class Oddity { NotANumber, Infinite, Negative };
inline constexpr std::array<QRgb, 3> oddityColors{0xffff2bd6, 0xffffe11a, 0xff19d3ff};

struct OddPixels {
    QImage marks; ///< Clear where nothing is odd.
    std::array<int, 3> counts{};
};

OddPixels markOddPixels(const QImage& measured);

struct Difference {
    QImage image;    ///< Scaled so that the largest shows in full.
    int largest = 0; ///< In levels of 255.
};

/// Compares two RGBX8888 pictures of one size.
Difference differenceOf(const QImage& a, const QImage& b);

} // namespace lambent
