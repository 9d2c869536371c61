#pragma once

#include "base/UniformValue.h"
#include "syntax/Unit.h"

#include <QSet>

namespace lambent::glsl {

/// What the code that main() can reach depends on. Drivers cannot be asked: Mesa counts every member of a
/// struct.
struct Reads {
    /// Names without subscripts: "time", "lights", "lights.radius".
    QSet<QString> uniforms;
    QSet<QString> inputs; ///< Attributes and varyings, likewise.
    bool discards = false;
    bool samplesCubeMap = false;

    bool has(const QString& uniform) const { return uniforms.contains(uniform); }
};

/// Leaves out branches that the values of the uniforms in `fixed` switch off.
Reads findReads(const Unit& unit, const UniformValues& fixed = {});

} // namespace lambent::glsl
