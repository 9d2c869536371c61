#pragma once

#include "analysis/Experiments.h"

namespace lambent {

/// Finds the mistakes with directions and spaces: unnormalized, negative-light, reversed-vector, mixed-spaces,
/// normal-matrix, direction-as-point and specular-behind. `plain` is that experiment with a light of `type`.
/// Throws Failure.
Diagnostics checkVectors(Bench& bench, const TracedBuild& traced, LightType type, const Experiment& plain);

} // namespace lambent
