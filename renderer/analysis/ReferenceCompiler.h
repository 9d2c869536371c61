#pragma once

#include "linking/ProgramSource.h"

namespace lambent {

/// Warnings about what this driver has taken and glslang or macOS would not, each stage in its own dialect.
Diagnostics findUnportableElsewhere(const glsl::ProgramSource& program);

/// The reference compiler's log for that text; empty if it takes it.
QString refusalOfReference(Stage stage, const QByteArray& text);

} // namespace lambent
