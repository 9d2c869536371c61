#pragma once

#include "linking/ProgramSource.h"

namespace lambent {

/// One stage in GLSL ES 3.00, for WebGL 2.
struct EsText {
    QString head; ///< The version, the precisions, and what Lambent has supplied.
    QString own;  ///< The user's files.
};

/// The stage is a vertex or fragment one. Throws Failure for what that language does not have.
EsText esTextOf(const glsl::StageSource& stage, const glsl::StageSource* before = nullptr);

} // namespace lambent
