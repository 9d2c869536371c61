#pragma once

#include "assets/Assets.h"
#include "instrument/Scrub.h"
#include "syntax/Sources.h"

#include <cmath>

namespace lambent {

/// Everything that a picture is made from. It shares nothing mutable, so it may go to another thread.
struct Snapshot {
    Scene scene;
    glsl::Sources sources;
    Assets assets;
    glsl::Scrub scrub; ///< Numbers of `sources` that have other values by now.
};

} // namespace lambent
