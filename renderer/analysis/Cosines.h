#pragma once

#include "analysis/Experiments.h"

// Recognizes a dot product, and its operands, by their values.

namespace lambent {

/// Cosines that are nearer than this are the same, and ones that are further apart are not.
inline constexpr float agrees = 0.03F;
inline constexpr float differs = 0.08F;

using Truth = float (*)(const Sighting&);
float diffuseCosine(const Sighting& at);
float phongCosine(const Sighting& at);
float blinnCosine(const Sighting& at);
float reversedBlinnCosine(const Sighting& at);

/// The largest magnitude of a measure over the points; empty if there are too few to tell.
std::optional<float> worstOf(const Product* product, const std::function<float(const Sighting&)>& measure);
std::optional<float> errorOf(const Product* product, Truth truth, float sign);
bool follows(const Product& product, Truth truth, float sign);
/// How much the cosine differs between two experiments, at the same points.
float changeOf(const Product& product, const Product* other);

enum class Direction { Normal, ToLight, ToEye, Mirrored, Halfway };

/// One of a product's operands, as a direction in a space, either way round.
struct Operand {
    size_t index = 0;
    Direction direction = Direction::Normal;
    Space space = Space::World;

    std::optional<float> errorIn(const Product* product) const;
};

std::optional<Operand> recognize(const Product& product, size_t index);
std::optional<Operand> operandAlong(const Product& product, Direction direction);

} // namespace lambent
