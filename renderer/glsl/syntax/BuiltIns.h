#pragma once

#include "base/Stage.h"
#include "syntax/Unit.h"

namespace lambent::glsl {

/// GLSL's own functions and variables, as declarations with comments. Their types may be the stand-ins that
/// data/built-ins.glsl explains.
const Unit& builtIns();
/// Every file of lambent/, as one unit.
const Unit& wholeLibrary();

/// Whether a symbol of builtIns() is there in that stage and desktop version.
bool isAvailable(const Symbol& builtIn, Stage stage, int version);
/// Whether a function of builtIns() takes those arguments. One of an unknown type fits anything.
bool takes(const Symbol& builtIn, std::span<const Type> arguments);

/// Whether GLSL turns a value of one type into the other by itself.
bool converts(const Type& from, const Type& to);

/// The words of the language that are no types, each with what it does.
const std::map<QString, QString>& keywords();
/// Whether GLSL keeps the word from being a name.
bool isReserved(QStringView word);

} // namespace lambent::glsl
