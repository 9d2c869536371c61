#pragma once

#include "base/Stage.h"
#include "instrument/Outline.h"
#include "instrument/Rewriter.h"

namespace lambent::glsl {

/// Code that runs around a stage's own.
struct AddedCode {
    QString declarations;
    QString opening; ///< Statements for the start of main().
    /// Statements for its end or, in a geometry stage, for each vertex that it emits. They may use any of the
    /// stage's globals.
    QString closing;

    void addTo(Rewriter& rewriter, const Unit& unit, const Outline& outline, Stage stage) const;
};

} // namespace lambent::glsl
