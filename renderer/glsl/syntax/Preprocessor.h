#pragma once

#include "syntax/Sources.h"
#include "syntax/TokenStream.h"

#include <QSet>

namespace lambent::glsl {

/// What a stage finds around itself.
struct Surroundings {
    /// Names that count as defined to 1. Only those that start with GL_ are replaced in code.
    QSet<QString> defined;
    /// What __VERSION__ and GL_ES go by without a #version line.
    int version = 110;
    bool es = false;
    /// Files that are read as if they were included at its start and at its end.
    QStringList before;
    QStringList after;
    /// For text that is being typed: a faulty directive is skipped.
    bool forgiving = false;
};

/// Resolves includes, conditionals and macros. Stops at the first fault, which is then among the stream's
/// diagnostics.
TokenStream preprocess(const QString& path, const Sources& sources, const Surroundings& surroundings = {});

} // namespace lambent::glsl
