#pragma once

#include "base/Dialect.h"
#include "base/Stage.h"
#include "syntax/Preprocessor.h"
#include "syntax/Spelling.h"
#include "syntax/Unit.h"

namespace lambent::glsl {

/// What the front end has to know of the driver.
struct DriverFacts {
    int version = 330; ///< The newest GLSL that it takes.
    QSet<QString> extensions;
};

/// What a stage of that dialect is to be preprocessed with.
Surroundings surroundingsOf(Dialect dialect, const DriverFacts& driver);

/// GLSL 4.60 adds next to nothing, so a driver that ends at 4.50 is given it as that.
bool isLowered(const TokenStream& stream, const DriverFacts& driver);

/// The stage in GLSL 3.30 core, or in its own version if that is later. Every token keeps its place in the
/// user's files.
Unit translate(Unit unit, Stage stage, Dialect dialect, const DriverFacts& driver);

} // namespace lambent::glsl
