#pragma once

#include "base/Stage.h"
#include "glsl/DriverText.h"
#include "glsl/Sources.h"

namespace lambent::glsl {

// The variables that pass between stages, as indices into the unit's symbols.
std::vector<Index> inputsOf(const Unit& unit);
std::vector<Index> outputsOf(const Unit& unit);

/// What its layout qualifier says, if anything; -1 if that is not a plain number.
std::optional<double> locationOf(const Unit& unit, const Symbol& variable);

/// Renames each input `name` of `unit` that the stage before offers only with its prefix, as `gs_name`. A stage
/// can so be added or removed without a change to the others.
Rewrites connectInputs(const Unit& before, Stage stageBefore, const Unit& unit);

/// An error for each input that `unit` reads and the stage before does not offer. Some drivers let that pass,
/// and draw garbage.
Diagnostics findMissingInputs(const Unit& before, Stage stageBefore, const Unit& unit);

/// The text of a new geometry or tessellation stage that hands on what `before` gives it.
QString passThroughStage(Stage stage, const Unit& before, Stage stageBefore);

/// Which stage a file holds: by its suffix or, failing that, by what it uses. Throws Failure if unreadable.
Stage stageOfFile(const QString& path);

} // namespace lambent::glsl
