#pragma once

#include "analysis/Bench.h"

namespace lambent {

enum class PlotKind {
    Falloff, ///< Against the light's distance, straight above the surface.
    Cosine,  ///< Against its angle to the normal, in degrees.
    Lobe,    ///< Against the eye's angle to the normal, with the light at -lobeIncidence.
};

inline constexpr float lobeIncidence = 45;

/// The mean of the shader's red, green and blue, for one light and nothing else.
struct Plot {
    QList<QPointF> points;        ///< None if the shader cannot be plotted.
    std::optional<double> radius; ///< The light's radius, if the shader reads it.
};

/// Measures the scene's light with that index, or else its first. `reach` is the farthest distance. Throws
/// Failure.
Plot measurePlot(Bench& bench, const Scene& scene, int light, PlotKind kind, double reach);

/// A little past that light's radius.
double reachOf(const Scene& scene, int light);

} // namespace lambent
