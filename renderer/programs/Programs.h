#pragma once

#include "base/RecentCache.h"
#include "gl/Program.h"
#include "programs/Build.h"
#include "programs/ScenePrograms.h"

#include <functional>

namespace lambent {

/// Compiles and links, remembering recent results by the text that the driver saw.
class Programs {
public:
    Programs();

    const glsl::DriverFacts& driver() const { return m_driver; }
    ProgramBuild build(const QString& name, BoundProgram bound, glsl::Purpose purpose = glsl::Purpose::Picture);
    /// Lets go of what was made for earlier text. Mesa keeps megabytes for each program.
    void dropIdle();

    /// Builds one of Lambent's own programs, from files under shaders/internal. Without a vertex shader it
    /// covers the view.
    const ProgramBuild& internal(const QString& fragment, const QString& vertex = {});
    /// What turns a shader's output into the picture. If `guarded`, it leaves out the pixels that were cut
    /// short.
    const gl::Program& display(const Display& settings, bool multisampled, bool guarded);

    /// The build's stages up to the rasterizer, drawing in one color: the same shapes, however they are
    /// displaced. Null if they do not link so.
    SharedProgram silhouetteOf(const ProgramBuild& build);
    /// The same shapes with the holes that the fragment shader discards, and no color. The build's own program
    /// if they do not link so.
    SharedProgram cutOutOf(const ProgramBuild& build);
    /// The build with that stage instrumented. With a vertex stage, no other stage of the user's runs. Throws
    /// Failure.
    ProgramBuild instrumented(const ProgramBuild& build, Stage stage, glsl::Instrumentation instrumentation);

    /// Draws a point for each run of `stage` whose loops were cut short. Throws Failure.
    SharedProgram loopCheckerOf(const ProgramBuild& build, Stage stage);
    /// Draws a line along `worldNormal` at each vertex; of points, unless it tessellates. Null without that
    /// output.
    SharedProgram normalsOf(const ProgramBuild& build);

    int compileCount() const { return m_compileCount; }

private:
    const ProgramBuild& buildOnce(ProgramBuild& cached, const QString& vertex, const QString& fragment,
                                  const glsl::Sources& sources);
    /// The build's program with its fragment stage made for another purpose.
    SharedProgram withFragmentFor(const ProgramBuild& build, glsl::Purpose purpose);
    /// The stages before `end`, as they are for the picture.
    gl::Shaders compileUpTo(const glsl::ProgramSource& source, Stage end);
    std::shared_ptr<const gl::Shader> compile(Stage stage, const QByteArray& text);
    SharedProgram withSolidColor(gl::Shaders shaders);
    SharedProgram link(const gl::Shaders& shaders);

    glsl::DriverFacts m_driver;
    RecentCache<std::pair<Stage, QByteArray>, gl::Shader> m_shaders{8};
    RecentCache<gl::Shaders, gl::Program> m_programs{12};
    std::map<QString, ProgramBuild> m_internal;
    QByteArray m_solidText;
    int m_compileCount = 0;
};

} // namespace lambent
