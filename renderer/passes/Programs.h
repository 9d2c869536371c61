#pragma once

#include "gl/Program.h"
#include "passes/Analysis.h"
#include "passes/Build.h"
#include "passes/RecentCache.h"
#include "passes/Snapshot.h"

#include <functional>

namespace lambent {

using SharedProgram = std::shared_ptr<const gl::Program>;

/// Compiles and links, remembering recent results by the text that the driver saw.
class Programs {
public:
    Programs();

    Build build(const Snapshot& snapshot);

    /// One of Lambent's own, by file names under shaders/internal. Without a vertex shader it covers the view.
    const Build& internal(const QString& fragment, const QString& vertex = {});
    /// What turns a shader's output into the picture. If `guarded`, it leaves out the pixels that were cut
    /// short.
    const gl::Program& display(const Display& settings, bool multisampled, bool guarded);

    /// The build's stages up to the rasterizer, drawing in one color: the same shapes, however they are
    /// displaced. Null if they do not link so.
    SharedProgram silhouetteOf(const Build& build);
    /// The same shapes with the holes that the fragment shader discards, and no color. The build's own program
    /// if they do not link so.
    SharedProgram cutOutOf(const Build& build);
    /// The same picture with all four of its channels, to be read again. Throws Failure.
    SharedProgram bufferOf(const Build& build);

    /// The build with that stage instrumented. With a vertex stage, no other stage of the user's runs. Throws
    /// Failure.
    Build instrumented(const Build& build, Stage stage, glsl::Instrumentation instrumentation);

    /// Draws a point for each run of `stage` whose loops were cut short. Throws Failure.
    SharedProgram inspectorOf(const Build& build, Stage stage);
    /// Draws a line along `worldNormal` at each vertex; of points, unless it tessellates. Null without that
    /// output.
    SharedProgram normalsOf(const Build& build);

    int compileCount() const { return m_compileCount; }

private:
    /// Empty if one of the numbers has to be a constant.
    std::optional<Build> buildFeeding(const Snapshot& snapshot, std::span<const Location> numbers);
    Build build(Analysis analysis, glsl::Purpose purpose);
    const Build& buildOnce(Build& cached, const QString& vertex, const QString& fragment,
                           const glsl::Sources& sources);
    /// What is derived from a build is asked for at every frame.
    SharedProgram remembered(const Build& build, const QString& what,
                             const std::function<SharedProgram()>& make);
    /// The build's program with its fragment stage made for another purpose.
    SharedProgram withFragmentFor(const Build& build, glsl::Purpose purpose);
    /// The stages before `end`, as they are for the picture.
    gl::Shaders compileUpTo(const glsl::ProgramSource& source, Stage end);
    std::shared_ptr<const gl::Shader> compile(Stage stage, const QByteArray& text);
    SharedProgram withSolidColor(gl::Shaders shaders);
    SharedProgram link(const gl::Shaders& shaders);

    glsl::DriverFacts m_driver;
    RecentCache<std::pair<Stage, QByteArray>, gl::Shader> m_shaders{8};
    RecentCache<gl::Shaders, gl::Program> m_programs{12};
    RecentCache<std::pair<std::shared_ptr<const glsl::ProgramSource>, QString>, SharedProgram> m_derived{6};
    std::map<QString, Build> m_internal;
    QByteArray m_solidText;
    int m_compileCount = 0;
};

} // namespace lambent
