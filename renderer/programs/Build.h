#pragma once

#include "binding/Binder.h"
#include "scene/Scene.h"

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
    /// If this one has been instrumented, the one that it was made from.
    std::shared_ptr<const ProgramBuild> original;

    /// Whether the two draw alike.
    bool runsLike(const ProgramBuild& other) const;
};

/// What was learned by compiling all of a scene's programs. It is a plain value that any thread may keep.
struct BuildReport {
    std::vector<ProgramReport> programs; ///< The main one first.
    SharedSource source;                 ///< The main program's. Null if nothing has been built.
    /// Those of the main program and a sketch's buffers, each named by its key in the scene.
    glsl::Controls controls;
    Diagnostics diagnostics;
    /// Numbers were to be scrubbed, but have to be constants. The build is of the text as it was given.
    bool refusesScrub = false;

    void add(const ProgramReport& program);
    /// The index of the program with that name, if there is one.
    std::optional<size_t> indexOf(const QString& name) const;
    /// The controls whose values are kept in that place of the scene.
    glsl::Controls controlsOf(const QString& place) const;
    /// Every file that is read or missed, in the order of the tabs.
    QStringList files() const;
    /// What any program reads while the switches and dropdowns have the scene's values.
    glsl::Reads readsIn(const Scene& scene) const;
};

/// All of a scene's programs. It belongs to the renderer's thread.
struct Build {
    BuildReport report;
    std::vector<ProgramBuild> programs; ///< In the order of the report's.

    const ProgramBuild& main() const { return programs.front(); }
    /// The build with another program in the place of that one.
    Build with(size_t index, const ProgramBuild& program) const;
    /// The build as it was before any program was instrumented.
    Build plain() const;
    /// Whether it has programs, and none of them had errors.
    bool canDraw() const;
    /// Whether the two draw alike.
    bool runsLike(const Build& other) const;
};

/// The names of the programs that read the file: first those that have it as a stage, and then those that
/// include it.
QStringList programsWith(const QString& file, const Scene& scene, const BuildReport& build);

/// Whether any stage has a name that begins so.
bool mentions(const glsl::ProgramSource& source, QStringView name);

} // namespace lambent
