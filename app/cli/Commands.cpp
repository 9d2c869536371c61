#include "cli/Commands.h"

#include "document/Importer.h"
#include "document/Opening.h"
#include "gl/HeadlessContext.h"
#include "passes/Renderer.h"

namespace lambent {
namespace {

/// The window keeps such values in silence, since the shader may be half typed; here they are likely slips.
Diagnostics checkUniforms(const Scene& scene, const glsl::Controls& controls, const QString& file)
{
    Diagnostics found;
    const auto controlFor = [&](const QString& name, bool sampler) {
        const auto control = std::ranges::find_if(controls, [&](const glsl::Control& c) {
            return c.isSampler() == sampler && (c.name == name || c.name == name + "[0]");
        });
        if (control == controls.end())
            found.push_back(warning(
                {file},
                QString("the shader has no %1 \"%2\" to set").arg(sampler ? "sampler" : "uniform", name),
                "unknown-uniform"));
        return control != controls.end() ? &*control : nullptr;
    };
    for (const auto& [name, value] : scene.uniforms) {
        const glsl::Control* control = controlFor(name, false);
        const auto numbers = control ? control->valueIn({{name, value}}) : std::nullopt;
        const auto choices = control ? static_cast<double>(control->choices.size()) : 0;
        if (control && !numbers)
            found.push_back(
                warning({file},
                        QString("\"uniforms.%1\" is not used: it has %2 numbers, and the uniform's type is %3")
                            .arg(name)
                            .arg(value.numbers.size())
                            .arg(toString(control->type)),
                        "uniform-value"));
        else if (choices > 0 && (numbers->front() < 0 || numbers->front() >= choices))
            found.push_back(warning({file},
                                    QString("\"uniforms.%1\" is none of its choices, counted from 0: %2")
                                        .arg(name, control->choices.join(", ")),
                                    "uniform-value"));
    }
    for (const auto& [name, texture] : scene.textures)
        if (!texture.source.isEmpty())
            controlFor(name, true);
    return found;
}

} // namespace

ExitStatus reportingFailures(const std::function<ExitStatus()>& command)
{
    try {
        return command();
    } catch (const UsageError& error) {
        print(stderr, QString("lambent: %1\nSee `lambent --help`.\n").arg(error.what()));
        return ExitStatus::WrongUsage;
    } catch (const ContextLost& error) {
        print(stderr, QString("lambent: %1\n").arg(error.what()));
        return ExitStatus::NoOpenGl;
    } catch (const OpenGlUnavailable& error) {
        print(stderr, QString("lambent: there is no OpenGL here: %1. Mesa's software renderer is enough.\n")
                          .arg(error.what()));
        return ExitStatus::NoOpenGl;
    } catch (const Failure& failure) {
        print(stderr, Diagnostics{failure.diagnostic()});
    } catch (const std::bad_alloc&) {
        print(stderr, "lambent: there is not enough memory\n");
    }
    return ExitStatus::FaultyInput;
}

void print(std::FILE* stream, const QString& text)
{
    std::fputs(qUtf8Printable(text), stream);
}

void print(std::FILE* stream, const Diagnostics& diagnostics)
{
    for (const Diagnostic& diagnostic : diagnostics)
        print(stream, toString(diagnostic) + '\n');
}

QImage drawInputs(const CommandLine& line, const View& view, Diagnostics& diagnostics)
{
    try {
        const Opening opening = openInputs(line.inputs, line.assignments);
        diagnostics = opening.warnings;
        const auto load = [](const QString& path, AssetKind kind) { return *importApart(path, kind); };
        const Snapshot snapshot{.scene = opening.scene, .assets = loadAssets(opening.scene, diagnostics, load)};

        const gl::HeadlessContext context;
        Renderer renderer;
        const Build build = renderer.build(snapshot);
        const QImage picture = renderer.render(build, snapshot, view, diagnostics);
        if (hasErrors(diagnostics))
            return {};
        // A preset's values for its own shader are no slip when another shader takes that one's place.
        Scene asked = opening.scene;
        const Scene preset = opening.preset.isEmpty() ? Scene() : *opening.asStored;
        std::erase_if(asked.uniforms, [&](const auto& entry) {
            return preset.uniforms.contains(entry.first) && preset.uniforms.at(entry.first) == entry.second;
        });
        std::erase_if(asked.textures, [&](const auto& entry) { return preset.textures.contains(entry.first); });
        merge(diagnostics,
              checkUniforms(asked, build.report.controls, opening.file.isEmpty() ? "--set" : opening.file));
        return picture;
    } catch (const Failure& failure) {
        diagnostics.push_back(failure.diagnostic());
        return {};
    }
}

} // namespace lambent
