#pragma once

#include "passes/ReadyPass.h"

namespace lambent {

/// Puts what does not blend first, and the rest after it from far to near. A material's sidedness, opacity and
/// transmission apply where the program's own state leaves them open.
std::vector<Batch> batchesOf(ReadyPass& pass, const glm::mat4& view);

} // namespace lambent
