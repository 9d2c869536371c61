#pragma once

#include "binding/Binder.h"

#include <memory>

namespace lambent {

namespace gl {
class Program;
}

using SharedSource = std::shared_ptr<const glsl::ProgramSource>;

using SharedProgram = std::shared_ptr<const gl::Program>;

/// What was learned by compiling one program. It is a plain value that any thread may keep.
struct ProgramReport {
    QString name;
    SharedSource source;
    glsl::Controls controls; ///< With their initializers as the driver worked them out.
    Diagnostics diagnostics;
    binding::Findings findings;
};

/// One program, compiled and linked. It belongs to the renderer's thread.
struct ProgramBuild {
    ProgramReport report;
    SharedProgram program; ///< Null if there were errors.
    /// The programs that have been derived from this one for shadows, guides and loop checks, by their purpose.
    /// Copies of the build share them.
    std::shared_ptr<std::map<QString, SharedProgram>> variants =
        std::make_shared<std::map<QString, SharedProgram>>();

    /// Whether the two draw alike.
    bool runsLike(const ProgramBuild& other) const;
};

/// What was learned by compiling all of a scene's programs. It is a plain value that any thread may keep.
struct BuildReport {
    std::vector<ProgramReport> programs; ///< The main one first.
    SharedSource source;                 ///< The main program's. Null if nothing has been built.
    /// The controls of all programs, each named by its key in the scene.
    glsl::Controls controls;
    Diagnostics diagnostics;
    binding::Findings findings;
    /// Numbers were to be scrubbed, but have to be constants. The build is of the text as it was given.
    bool refusesScrub = false;

    void add(const ProgramReport& program);
    /// Every file that is read or missed, in the order of the tabs.
    QStringList files() const;
    /// What any program reads while the switches and dropdowns have these values.
    glsl::Reads readsWith(const UniformValues& values) const;
};

/// All of a scene's programs. It belongs to the renderer's thread.
struct Build {
    BuildReport report;
    std::vector<ProgramBuild> programs; ///< In the order of the report's.

    const ProgramBuild& main() const { return programs.front(); }
    /// Whether it has programs, and none of them had errors.
    bool canDraw() const;
    /// Whether the two draw alike.
    bool runsLike(const Build& other) const;
};

/// gl_PrimitiveID starts again at each call to the driver.
bool readsPrimitiveNumber(const glsl::ProgramSource& source);

} // namespace lambent
