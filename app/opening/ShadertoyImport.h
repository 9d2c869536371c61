#pragma once

#include "opening/Opening.h"

namespace lambent {

/// Makes the opening's scene and texts those of a sketch that Shadertoy has exported as JSON. Its pictures are
/// looked for beside the file, and whatever cannot be carried over gets a warning. Throws Failure.
void importShadertoy(Opening& opening, const QString& path);

/// Puts on the channels what a sketch's `#iChannel0 "file"` lines name.
void followChannelLines(Opening& opening, const glsl::ProgramSource& image);

/// How Shadertoy reads a buffer unless it is told otherwise.
Texture textureOfBuffer(const QString& source);

/// Where the text of a sketch's part lives until it is saved: "common", "image" or a buffer's key.
QString unsavedSketchPath(const QString& part);

} // namespace lambent
