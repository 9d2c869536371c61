#pragma once

#include "base/Stage.h"
#include "syntax/DriverText.h"
#include "syntax/Sources.h"

namespace lambent::glsl {

// The variables that pass between stages, as indices into the unit's symbols.
std::vector<Index> inputsOf(const Unit& unit);
std::vector<Index> outputsOf(const Unit& unit);

/// Whether the word, such as `flat`, is among the qualifiers of its declaration.
bool isQualified(const Unit& unit, const Symbol& variable, QStringView word);
/// Whether it names a whole interface block, as `fs_in` does in `in Surface { vec3 normal; } fs_in;`.
bool isBlockInstance(const Unit& unit, const Symbol& variable);

/// The output of the stage before that feeds `input`; -1 if there is none.
Index outputFor(const Unit& before, Stage stageBefore, const Unit& unit, const Symbol& input);

/// What its layout qualifier says, if anything; -1 if that is not a plain number.
std::optional<double> locationOf(const Unit& unit, const Symbol& variable);

/// The output at location 0: one that says so, or else the first that names none. Null if there is none.
const Symbol* shownOutput(const Unit& unit);
/// The stage's color output, if the code never mentions it. Drivers then draw whatever was in memory.
const Symbol* unusedOutput(const Unit& unit);
/// An expression for it as a vec4.
QString asColor(const Symbol& output);

/// Renames each input `name` of `unit` that the stage before offers only with its prefix, as `gs_name`. A stage
/// can so be added or removed without a change to the others.
Rewrites connectInputs(const Unit& before, Stage stageBefore, const Unit& unit);

/// An error for each input that `unit` reads and the stage before does not offer. Some drivers let that pass,
/// and draw garbage.
Diagnostics findMissingInputs(const Unit& before, Stage stageBefore, const Unit& unit);

/// The error for an input that nothing feeds. `reason` goes before the list of outputs.
Diagnostic unfedInput(const Location& input, const QString& name, const QString& reason, const Unit& before,
                      Stage stageBefore);

/// An error for each input or uniform that the stage before has with another type.
Diagnostics findMismatches(const Unit& before, Stage stageBefore, const Unit& unit, Stage stage);

/// The text of a new geometry or tessellation stage that hands on what `before` gives it.
QString passThroughStage(Stage stage, const Unit& before, Stage stageBefore);

/// Which stage a file holds: by its suffix or, failing that, by what it uses. Throws Failure if unreadable.
Stage stageOfFile(const QString& path);

} // namespace lambent::glsl
