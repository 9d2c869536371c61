#pragma once

#include "language/CodeModel.h"

namespace lambent::language {

struct Extraction {
    Change change;
    QString name;
    /// The literal is all of a global constant or a macro, which becomes the uniform under its own name.
    bool keepsName = false;
    /// The scene keeps this value where the dialect gives a uniform no initializer.
    std::vector<double> value;
};

/// Turns the color or else the number at that place into a uniform with a control. Without a name, one is made
/// up.
Extraction extractUniform(CodeModel& model, const Location& place, const QString& name);

} // namespace lambent::language
