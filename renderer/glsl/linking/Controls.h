#pragma once

#include "base/UniformValue.h"
#include "syntax/Unit.h"

namespace lambent::glsl {

/// One scalar, vector, matrix or sampler, as the user can set it.
struct Control {
    QString name;   ///< "halfDistance", "weights[2]", "fog.color"
    QString glName; ///< What the driver calls it.
    QString path;   ///< Its name without subscripts, as Reads has it.
    Type type;
    std::vector<double> initial;
    bool hasInitializer = false;

    // From the trailing comment.
    std::optional<std::pair<double, double>> range;
    bool color = false;
    QStringList choices;
    QString help;

    bool isSampler() const { return type.base == BaseType::Opaque; }
    /// What the scene sets it to, alone or as part of a whole array; empty if nothing of the right size.
    std::optional<std::vector<double>> valueIn(const UniformValues& values) const;

    bool operator==(const Control&) const = default;
};

using Controls = std::vector<Control>;

/// Takes @range, @color and @choice from a comment, and the rest as help. Returns whether it had any of them.
bool annotate(Control& control, QStringView comment);

/// Without @range: from zero to a round number that leaves room above the start.
std::pair<double, double> sliderRangeOf(const Control& control);

/// A warning for each comment on a uniform that is nearly an annotation, and so does nothing.
Diagnostics findMistypedAnnotations(const Unit& unit);

/// Zero would turn most pictures black or divide by zero, so what has no initializer starts at one.
std::vector<double> harmlessStart(const Control& control, double start = 1);

} // namespace lambent::glsl
