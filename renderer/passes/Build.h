#pragma once

#include "binding/Binder.h"

#include <memory>

namespace lambent {

namespace gl {
class Program;
}

using SharedSource = std::shared_ptr<const glsl::ProgramSource>;

/// What was learned by compiling. A plain value that any thread may keep.
struct BuildReport {
    SharedSource source;
    /// With initializers as the driver worked them out. A buffer's sampler is named as in "bufferA.iChannel0".
    glsl::Controls controls;
    Diagnostics diagnostics;
    binding::Findings findings;
    /// The image's source, and then those of its buffers.
    std::vector<SharedSource> passes;
    /// Numbers were to be scrubbed, but have to be constants. The build is of the text as it was given.
    bool refusesScrub = false;

    /// Every file that is read or missed, in the order of the tabs.
    QStringList files() const;
    /// By any pass, while the switches and dropdowns have these values.
    glsl::Reads readsWith(const UniformValues& values) const;
};

/// Belongs to the renderer's thread.
struct Build {
    BuildReport report;
    std::shared_ptr<const gl::Program> program; ///< Null if there were errors, here or in a buffer.
    std::array<std::shared_ptr<const Build>, bufferCount> buffers;

    /// Whether the two draw alike.
    bool runsLike(const Build& other) const;
};

/// gl_PrimitiveID starts again at each call to the driver.
bool readsPrimitiveNumber(const glsl::ProgramSource& source);

} // namespace lambent
