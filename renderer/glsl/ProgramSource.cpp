#include "glsl/ProgramSource.h"

#include "base/Paths.h"
#include "glsl/CompilerLog.h"
#include "glsl/Portability.h"
#include "glsl/Preprocessor.h"
#include "glsl/StageInterface.h"

#include <QRegularExpression>

#include <functional>
#include <ranges>

namespace lambent::glsl {
namespace {

void checkStage(const StageSource& source, const DriverFacts& driver, Diagnostics& diagnostics)
{
    const Stage stage = source.stage;
    const Unit& unit = source.unit;
    const TokenStream& stream = unit.stream;
    const auto dotted = [](int version) { return QString::number(version / 100.0, 'f', 2); };
    const auto isMain = [](const Token& token) { return token.is(u"main"); };
    constexpr int firstWithTessellation = 400;

    if (hasErrors(stream.diagnostics))
        return;
    if ((stage == Stage::TessControl || stage == Stage::TessEvaluation) &&
        driver.version < firstWithTessellation)
        diagnostics.push_back(error(
            {stream.files.first()},
            "tessellation needs OpenGL 4.0, and this driver has GLSL " + dotted(driver.version), "driver"));
    else if (!stream.es && stream.version > driver.version)
        diagnostics.push_back(
            error(unit.locate(0),
                  QString("this shader asks for GLSL %1, and this driver goes up to %2. Try #version %3")
                      .arg(dotted(stream.version), dotted(driver.version))
                      .arg(driver.version),
                  "driver"));
    else if (std::ranges::none_of(stream.tokens, isMain))
        diagnostics.push_back(error({stream.files.first()},
                                    QString("the %1 shader has no main()").arg(infoOf(stage).name), "compile"));
    else if (unit.oversizedArray >= 0)
        diagnostics.push_back(error(unit.locate(unit.oversizedArray),
                                    "this array is larger than the limit of 65,536 elements", "limit"));
    else if (source.workload.inlinedSize > inlinedSizeLimit)
        diagnostics.push_back(error(unit.locate(std::max(source.outline.mainBegin, 0)),
                                    "the driver copies each function into its callers, which would make this "
                                    "shader larger than the limit of 4 million operations",
                                    "limit"));
}

Reads readsOfStages(const ProgramSource& program, const UniformValues& fixed)
{
    Reads all;
    for (const auto& stage : program.stages.items) {
        const Reads own = stage ? findReads(stage->unit, fixed) : Reads();
        all.uniforms += own.uniforms;
        all.discards |= own.discards;
        all.samplesCubeMap |= own.samplesCubeMap;
    }
    return all;
}

/// Linkers give no line, but they quote a name.
Location locateQuotedName(const ProgramSource& program, const QString& message)
{
    static const QRegularExpression quoted(R"([`'"](\w+))");
    const QString name = quoted.match(message).captured(1);
    for (const auto& stage : program.stages.items | std::views::reverse)
        if (stage)
            for (const Symbol& symbol : stage->unit.symbols)
                if (symbol.global && symbol.name == name)
                    return stage->unit.locate(symbol.token);
    return {program.paths[Stage::Fragment]};
}

Diagnostics explain(const QString& log, bool failed, const QString& file, const QString& code,
                    const std::function<Location(const LogEntry&)>& locate)
{
    constexpr size_t mostMessages = 100;
    Diagnostics found;
    for (const LogEntry& entry : parseCompilerLog(log, failed ? Severity::Error : Severity::Warning)) {
        if (found.size() == mostMessages)
            break;
        // findUninitialized() says this on every driver, and knows that a loop may have set it.
        if (entry.severity == Severity::Warning && entry.text.endsWith("used uninitialized"))
            continue;
        const Location at = locate(entry);
        // After one error, the rest on its line are nearly always its consequences.
        const bool follows = !found.empty() && entry.line > 0 && found.back().severity == Severity::Error &&
                             found.back().location.file == at.file && found.back().location.line == at.line;
        if (!follows)
            found.push_back({entry.severity, at, entry.text, code});
    }
    if (failed && !hasErrors(found))
        found.push_back(error({file}, "the driver rejected this shader without a reason", code));
    return found;
}

} // namespace

bool ProgramSource::coversView() const
{
    return paths[Stage::Vertex] == fullViewVertexShader;
}

Reads ProgramSource::readsWith(const UniformValues& values) const
{
    UniformValues fixed;
    for (const Control& control : controls)
        if (control.type.base == BaseType::Bool || !control.choices.isEmpty())
            fixed[control.name].numbers = control.valueIn(values).value_or(control.initial);
    return fixed.empty() ? reads : readsOfStages(*this, fixed);
}

Diagnostics ProgramSource::explainCompile(const QString& log, bool failed, Stage stage,
                                          const DriverText& text) const
{
    return explain(log, failed, paths[stage], "compile", [&](const LogEntry& entry) {
        return text.locate(entry.line, entry.column, stages[stage]->unit.stream);
    });
}

Diagnostics ProgramSource::explainLink(const QString& log, bool failed) const
{
    return explain(log, failed, paths[Stage::Fragment], "link",
                   [this](const LogEntry& entry) { return locateQuotedName(*this, entry.text); });
}

ProgramSource analyzeProgram(const ShaderPaths& paths, const Sources& sources, const DriverFacts& driver)
{
    ProgramSource program{.paths = paths};
    if (paths[Stage::Fragment].isEmpty())
        program.paths[Stage::Fragment] = standardFragmentShader;

    bool laterStageHasInputs = false;
    for (const Stage stage : allStages | std::views::reverse) {
        QString& path = program.paths[stage];
        if (stage == Stage::Vertex && path.isEmpty())
            path = laterStageHasInputs ? standardVertexShader : fullViewVertexShader;
        if (path.isEmpty())
            continue;
        const Unit& unit =
            program.stages[stage].emplace(stage, parse(preprocess(path, sources, driver.extensions))).unit;
        laterStageHasInputs |= stage != Stage::Fragment || !inputsOf(unit).empty();
        program.files << path;
        merge(program.diagnostics, unit.stream.diagnostics);
        // Advice on a #version is no use to someone whose driver cannot tessellate at all.
        if (std::ranges::count(program.diagnostics, QString("driver"), &Diagnostic::code) == 0)
            checkStage(*program.stages[stage], driver, program.diagnostics);
        merge(program.diagnostics, findUnportable(unit));
        merge(program.diagnostics, findUninitialized(unit));
    }
    if (program.stages[Stage::TessControl] && !program.stages[Stage::TessEvaluation])
        program.diagnostics.push_back(error({paths[Stage::TessControl]},
                                            "a tessellation control shader needs an evaluation shader after it",
                                            "link"));

    std::optional<Stage> previous;
    QSet<QString> controlNames;
    for (const Stage stage : allStages) {
        if (!program.stages[stage])
            continue;
        const Unit& unit = program.stages[stage]->unit;
        if (previous)
            program.stages[stage]->renames = connectInputs(program.stages[*previous]->unit, *previous, unit);
        if (previous && !hasErrors(program.diagnostics))
            merge(program.diagnostics, findMissingInputs(program.stages[*previous]->unit, *previous, unit));
        previous = stage;
        program.files << unit.stream.files;
        for (Control& control : findControls(unit)) {
            if (!controlNames.contains(control.name)) {
                controlNames << control.name;
                program.controls.push_back(std::move(control));
            }
        }
    }
    program.files.removeDuplicates();
    program.reads = readsOfStages(program, {});
    return program;
}

} // namespace lambent::glsl
