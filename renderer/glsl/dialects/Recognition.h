#pragma once

#include "base/Dialect.h"
#include "syntax/Unit.h"

#include <QSet>

namespace lambent::glsl {

/// Every name in a file, whatever the preprocessor would make of it.
QSet<QString> wordsOf(const QString& text);

/// Whether it gives that function a body.
bool defines(const Unit& unit, QStringView function);

/// A stage that has been read as plain GLSL, with the words of its files.
struct Specimen {
    const Unit& unit;
    const QSet<QString>& words;
};

/// By what the shaders use without declaring it, and then by their versions and names. `vertex` is null where
/// the user has brought none.
Dialect recognize(const Specimen& fragment, const Specimen* vertex);

} // namespace lambent::glsl
