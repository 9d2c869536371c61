#pragma once

#include "passes/Recording.h"
#include "programs/Build.h"

namespace lambent {

/// Every stage and buffer in one file without includes, each under a macro. Each uniform starts at the value
/// that it has for the model.
QString flatGlslOf(const BuildReport& build, const Scene& scene, const Recording& recording);

} // namespace lambent
