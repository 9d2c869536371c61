#include "programs/Programs.h"

#include "syntax/Preprocessor.h"
#include "syntax/StageInterface.h"

#include <QVersionNumber>

namespace lambent {
namespace {

QString textOf(const GLubyte* text)
{
    return QString::fromLatin1(reinterpret_cast<const char*>(text));
}

constexpr auto internalFolder = ":/shaders/internal/";

/// One of our own files, under a first line that depends on the user's shaders.
glsl::TokenStream generate(const QString& version, const QString& file)
{
    const QString path = QString(internalFolder) + "generated";
    return glsl::preprocess(path,
                            glsl::oneSource(path, QString("#version %1\n#include \"%2\"").arg(version, file)));
}

/// Our own evaluator knows no built-in functions; the driver does.
void adoptInitializers(glsl::Controls& controls, const gl::Program& program)
{
    QHash<QString, gl::Numbers> initial;
    for (const gl::Program::Uniform& uniform : program.uniforms())
        initial.insert(uniform.name, uniform.initial);
    for (glsl::Control& control : controls) {
        const gl::Numbers numbers = initial.value(control.glName);
        const auto sameFloat = [](double a, double b) { return std::abs(a - b) <= 1e-6 * std::abs(a); };
        if (control.hasInitializer && numbers.size() == std::ssize(control.initial) &&
            !std::ranges::equal(numbers, control.initial, sameFloat))
            control.initial.assign(numbers.begin(), numbers.end());
    }
}

SharedProgram variantOf(const ProgramBuild& build, const QString& purpose,
                        const std::function<SharedProgram()>& make)
{
    const auto made = build.variants->find(purpose);
    return made != build.variants->end() ? made->second : (*build.variants)[purpose] = make();
}

Diagnostic cannotGuard(const glsl::StageSource& stage, const QString& log)
{
    return error({stage.unit.stream.files.first()},
                 "Lambent could not prepare this shader for running safely. Names that start with \"lambent\" "
                 "are its own. The driver says: " +
                     log.section('\n', 0, 0),
                 "compile");
}

} // namespace

Programs::Programs()
{
    const auto version = QVersionNumber::fromString(textOf(glGetString(GL_SHADING_LANGUAGE_VERSION)));
    const int minor = version.minorVersion(); // "4.50" on most drivers, "4.5" on a few.
    m_driver.version = version.majorVersion() * 100 + (minor < 10 ? 10 * minor : minor);
    for (GLint i = 0, count = gl::integer(GL_NUM_EXTENSIONS); i < count; ++i)
        m_driver.extensions << textOf(glGetStringi(GL_EXTENSIONS, static_cast<GLuint>(i)));
}

void Programs::dropIdle()
{
    m_programs.keepIdle(1);
    m_shaders.keepIdle(0);
}

ProgramBuild Programs::build(const QString& name, BoundProgram bound, glsl::Purpose purpose)
{
    const auto source = std::make_shared<const glsl::ProgramSource>(std::move(bound.program));
    ProgramBuild build{{name, source, source->controls, source->diagnostics, std::move(bound.findings)}};
    Diagnostics& diagnostics = build.report.diagnostics;
    if (hasErrors(diagnostics))
        return build;

    gl::Shaders shaders;
    for (const auto& stage : source->stages.items) {
        if (!stage)
            continue;
        glsl::DriverText text = stage->textFor(purpose);
        auto speaker = shaders[stage->stage] = compile(stage->stage, text.text());
        if (!speaker->compiled()) { // Messages should be about what the user wrote.
            text = stage->textFor(glsl::Purpose::AsWritten);
            speaker = compile(stage->stage, text.text());
        }
        merge(diagnostics, source->explainCompile(speaker->log(), !speaker->compiled(), stage->stage, text));
        if (speaker->compiled() && !shaders[stage->stage]->compiled())
            diagnostics.push_back(cannotGuard(*stage, shaders[stage->stage]->log()));
    }
    if (hasErrors(diagnostics)) {
        // What seems unset is most often set by the line that is wrong.
        std::erase_if(diagnostics, [](const Diagnostic& one) { return one.code == "uninitialized"; });
        return build;
    }

    const SharedProgram program = link(shaders);
    merge(diagnostics, source->explainLink(program->log(), !program->linked()));
    if (program->linked()) {
        build.program = program;
        adoptInitializers(build.report.controls, *program);
    }
    return build;
}

const ProgramBuild& Programs::buildOnce(ProgramBuild& cached, const QString& vertex, const QString& fragment,
                                        const glsl::Sources& sources)
{
    if (!cached.program) {
        const ShaderPaths paths = shaderPair(internalFolder + vertex, internalFolder + fragment);
        cached = build(fragment, {glsl::analyzeProgram({paths}, sources, m_driver)}, glsl::Purpose::AsWritten);
        if (!cached.program)
            throw Failure(cached.report.diagnostics.front());
    }
    return cached;
}

const ProgramBuild& Programs::internal(const QString& fragment, const QString& vertex)
{
    return buildOnce(m_internal[fragment + vertex], vertex.isEmpty() ? "screen.vert" : vertex, fragment, {});
}

const gl::Program& Programs::display(const Display& settings, bool multisampled, bool guarded)
{
    // The software renderer runs both sides of every branch, so the unused ones must not be there.
    const QString text =
        QString("#version 330 core\n#define SETTINGS_ARE_CONSTANT\n#define TONE_MAP %1\nconst int toneMap = %1;"
                "const bool srgb = bool(%2), markClipped = bool(%3);\n%4\n#include \"%5\"")
            .arg(static_cast<int>(settings.toneMap))
            .arg(settings.srgb)
            .arg(settings.clipping)
            .arg(guarded ? "#define GUARDED" : "")
            .arg(multisampled ? "resolve.frag" : "present.frag");
    const QString path = QString(internalFolder) + "generated";
    return *buildOnce(m_internal[text], "screen.vert", "generated", glsl::oneSource(path, text)).program;
}

SharedProgram Programs::silhouetteOf(const ProgramBuild& build)
{
    const glsl::ProgramSource& source = *build.report.source;
    return variantOf(build, "silhouette", [&] { return withSolidColor(compileUpTo(source, Stage::Fragment)); });
}

SharedProgram Programs::withFragmentFor(const ProgramBuild& build, glsl::Purpose purpose)
{
    const glsl::ProgramSource& source = *build.report.source;
    gl::Shaders shaders = compileUpTo(source, Stage::Fragment);
    if (!source.isCompute())
        shaders[Stage::Fragment] = compile(Stage::Fragment, source.lastStage().textFor(purpose).text());
    return link(shaders);
}

SharedProgram Programs::cutOutOf(const ProgramBuild& build)
{
    return variantOf(build, "cut-out", [&] {
        const SharedProgram program = withFragmentFor(build, glsl::Purpose::CutOut);
        return program->linked() ? program : build.program;
    });
}

ProgramBuild Programs::instrumented(const ProgramBuild& build, Stage stage,
                                    glsl::Instrumentation instrumentation)
{
    glsl::ProgramSource source = *build.report.source;
    source.stages[stage]->instrumentation =
        std::make_shared<const glsl::Instrumentation>(std::move(instrumentation));
    if (stage == Stage::Vertex) {
        for (const Stage later : {Stage::TessControl, Stage::TessEvaluation, Stage::Geometry})
            source.stages[later].reset();
        source.stages[Stage::Fragment].emplace(
            Stage::Fragment, glsl::parse(glsl::preprocess(QString(internalFolder) + "seen.frag", {})));
    }
    ProgramBuild result{.report = build.report, .original = std::make_shared<const ProgramBuild>(build)};
    result.report.source = std::make_shared<const glsl::ProgramSource>(std::move(source));
    result.program = withFragmentFor(result, glsl::Purpose::Picture);
    if (!result.program->linked()) {
        const QString log =
            compile(stage, result.report.source->stages[stage]->textFor(glsl::Purpose::Picture).text())->log() +
            result.program->log();
        throw Failure(build.report.source->paths[stage],
                      "Lambent could not instrument this shader. The driver says: " + log.section('\n', 0, 0),
                      "probe");
    }
    return result;
}

SharedProgram Programs::loopCheckerOf(const ProgramBuild& build, Stage stage)
{
    return variantOf(build, infoOf(stage).key, [&] {
        const glsl::ProgramSource& source = *build.report.source;
        const glsl::StageSource& inspected = *source.stages[stage];
        gl::Shaders shaders = compileUpTo(source, stage);
        shaders[stage] = compile(stage, inspected.textFor(glsl::Purpose::LoopCheck).text());
        if (stage == Stage::TessControl)
            shaders[Stage::TessEvaluation] = compile(
                Stage::TessEvaluation, glsl::DriverText(generate("400 core", "patch-verdict.glsl"), {}).text());
        SharedProgram program = withSolidColor(shaders);
        if (!program)
            throw Failure(cannotGuard(inspected, shaders[stage]->log()));
        return program;
    });
}

SharedProgram Programs::normalsOf(const ProgramBuild& build)
{
    return variantOf(build, "normals", [&]() -> SharedProgram {
        const glsl::ProgramSource& source = *build.report.source;
        const Stage last = source.stages[Stage::TessEvaluation] ? Stage::TessEvaluation : Stage::Vertex;
        const glsl::Unit& before = source.stages[last]->unit;
        const QString primitive = last == Stage::Vertex ? "points" : "triangles";
        const glsl::Unit unit =
            glsl::parse(generate("330 core\nlayout(" + primitive + ") in;", "normals.glsl"));
        if (!glsl::findMissingInputs(before, last, unit).empty())
            return nullptr;
        gl::Shaders shaders = compileUpTo(source, Stage::Geometry);
        shaders[Stage::Geometry] = compile(
            Stage::Geometry, glsl::DriverText(unit.stream, glsl::connectInputs(before, last, unit)).text());
        return withSolidColor(shaders);
    });
}

SharedProgram Programs::withSolidColor(gl::Shaders shaders)
{
    if (m_solidText.isEmpty())
        m_solidText = glsl::DriverText(glsl::preprocess(QString(internalFolder) + "solid.frag", {}), {}).text();
    shaders[Stage::Fragment] = compile(Stage::Fragment, m_solidText);
    const SharedProgram program = link(shaders);
    return program->linked() ? program : nullptr;
}

gl::Shaders Programs::compileUpTo(const glsl::ProgramSource& source, Stage end)
{
    gl::Shaders shaders;
    for (const Stage stage : allStages)
        if (stage < end && source.stages[stage])
            shaders[stage] = compile(stage, source.stages[stage]->textFor(glsl::Purpose::Picture).text());
    return shaders;
}

std::shared_ptr<const gl::Shader> Programs::compile(Stage stage, const QByteArray& text)
{
    return m_shaders.get({stage, text}, [&] {
        ++m_compileCount;
        return gl::Shader(stage, text);
    });
}

SharedProgram Programs::link(const gl::Shaders& shaders)
{
    return m_programs.get(shaders, [&] { return gl::Program(shaders); });
}

} // namespace lambent
