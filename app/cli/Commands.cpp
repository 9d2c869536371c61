#include "cli/Commands.h"

#include "analysis/SceneFitting.h"
#include "export/Export.h"
#include "gl/HeadlessContext.h"
#include "opening/Importer.h"
#include "opening/Opening.h"
#include "passes/Renderer.h"
#include "platform/Preferences.h"
#include "platform/ProcessLimits.h"

#include <QSettings>

namespace lambent {
namespace {

Diagnostics checkBindings(const Bindings& bindings, const QString& owner, const BuildReport& build,
                          const QString& file)
{
    std::map<QString, const glsl::Input*> inputs;
    for (const ProgramReport& program : build.programs)
        for (const glsl::Input& input : program.source->inputs)
            if (!input.fromLibrary && ownerOf(program.name) == owner)
                inputs[input.key()] = &input;
    Diagnostics found;
    for (const auto& [key, binding] : onlyChosen(bindings)) {
        if (!inputs.contains(key))
            found.push_back(warning({file},
                                    QString("the shader has no input \"%1\" of its own to bind").arg(key),
                                    "unknown-uniform"));
        else if (!inputs[key]->takes(binding.meaning))
            found.push_back(warning({file},
                                    QString("\"bindings.%1\" is not used: %2 cannot feed this %3")
                                        .arg(key, infoOf(binding.meaning).key, toString(inputs[key]->type)),
                                    "uniform-value"));
    }
    return found;
}

/// The window keeps such values in silence, since the shader may be half typed; here they are likely slips.
Diagnostics checkNames(const Scene& scene, const ProgramPlace& place, const BuildReport& build,
                       const QString& file)
{
    const Program& program = *findProgram(scene, place.name);
    const glsl::Controls controls = build.controlsOf(place.name);
    Diagnostics found = checkBindings(program.bindings, place.name, build, file);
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
    for (const auto& [name, value] : program.uniforms) {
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
    for (const auto& [name, texture] : program.textures)
        if (!texture.source.isEmpty() && !targetNamesOf(scene).contains(texture.source) &&
            !name.section('.', -1).startsWith("iChannel")) // Those are always there.
            controlFor(name, true);
    for (Diagnostic& one : found)
        one.text.prepend(place.name == mainName ? QString() : QString("in \"%1\", ").arg(place.name));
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

CommandPlaces::CommandPlaces(const CommandLine& line)
    : m_places{line.includeFolders +
                   readPreferences(QSettings(settingsFile(), QSettings::IniFormat)).includeFolders,
               m_unpacked.path()}
{
}

void ProgressLine::show(const QString& text)
{
    if (std::exchange(m_shown, text) != text && errorsGoToTerminal())
        print(stderr, "\r\x1b[K" + text);
}

QImage drawInputs(const CommandLine& line, const View& view, Diagnostics& diagnostics,
                  const std::function<void(Renderer&, const Build&, const Snapshot&)>& then)
{
    try {
        const CommandPlaces places(line);
        const Opening opening = places.open(line);
        diagnostics = opening.warnings;
        Snapshot snapshot{opening.scene, opening.sources, loadAssets(opening.scene, diagnostics, importOrWait)};

        refuseToReplaceSource(line.output, snapshot, opening.picked);
        const gl::HeadlessContext context;
        Renderer renderer;
        const Build build = renderer.build(snapshot);
        if (opening.lightsNeedFitting)
            snapshot.scene.lights = fitLights(renderer, build, snapshot, Arrival::Alone);
        const QImage picture = renderer.render(build, snapshot, view, diagnostics);
        // Drawing stops at the first fault in the passes, and a command should list them all.
        if (picture.isNull() && build.canDraw())
            merge(diagnostics, planFrame(snapshot.scene, build.report).diagnostics);
        diagnostics = placedAtKeys(std::move(diagnostics), opening.keys);
        if (hasErrors(diagnostics))
            return {};
        // A preset's values for its own shader are no slip when another shader takes that one's place.
        Scene asked = opening.scene;
        const Scene preset = opening.asStored && opening.file.isEmpty() ? *opening.asStored : Scene();
        std::erase_if(asked.uniforms, [&](const auto& entry) {
            return preset.uniforms.contains(entry.first) && preset.uniforms.at(entry.first) == entry.second;
        });
        std::erase_if(asked.textures, [&](const auto& entry) { return preset.textures.contains(entry.first); });
        for (const ProgramPlace& place : placesInUse(asked))
            merge(diagnostics,
                  checkNames(asked, place, build.report, opening.file.isEmpty() ? "--set" : opening.file));
        if (then)
            then(renderer, build, snapshot);
        return picture;
    } catch (const Failure& failure) {
        diagnostics.push_back(failure.diagnostic());
        return {};
    }
}

} // namespace lambent
