#pragma once

#include "base/Stage.h"
#include "syntax/Unit.h"

// What is wrong with a stage that the driver has refused, in a student's words. None of this is shown unless
// the driver has an error at the same place.

namespace lambent::glsl {

struct ErrorHint {
    Diagnostic diagnostic;
    Index token = -1;
    QString cause; ///< Hints that share one, such as a name that is not declared, are one mistake.
};

/// The first fault in the text's form: a semicolon, a bracket, a word that cannot be a name.
std::optional<ErrorHint> findSyntaxHint(const Unit& unit);

/// Names that mean nothing where they stand.
std::vector<ErrorHint> findNameHints(const Unit& unit, Stage stage);

/// Values that do not fit where they are put.
std::vector<ErrorHint> findTypeHints(const Unit& unit);

/// Puts the driver's errors in those words, and leaves out the ones that only follow from another.
Diagnostics reword(const Diagnostics& driverMessages, const Unit& unit, Stage stage);

// For those files.
ErrorHint hintAt(const Unit& unit, Index token, const QString& text);
/// Marks the tokens from `first` to `last`, and offers to put `before` and `after` around them.
ErrorHint withFix(ErrorHint hint, const Unit& unit, Index first, Index last, const QString& before,
                  const QString& after);
/// The name at that token, as the user wrote it before translation.
QString nameAt(const Unit& unit, Index token);

} // namespace lambent::glsl
