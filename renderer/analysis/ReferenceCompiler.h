#pragma once

#include "glsl/ProgramSource.h"

namespace lambent {

/// Warnings about what this driver has taken and glslang or macOS would not, each stage in its own dialect.
Diagnostics findUnportableElsewhere(const glsl::ProgramSource& program);

} // namespace lambent
