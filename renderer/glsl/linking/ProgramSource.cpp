#include "linking/ProgramSource.h"

#include "base/Paths.h"
#include "dialects/Recognition.h"
#include "hints/CompilerLog.h"
#include "hints/ErrorHints.h"
#include "hints/Portability.h"
#include "syntax/Preprocessor.h"
#include "syntax/StageInterface.h"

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
    constexpr int firstWithCompute = 430;

    if (hasErrors(stream.diagnostics))
        return;
    if ((stage == Stage::TessControl || stage == Stage::TessEvaluation) &&
        driver.version < firstWithTessellation)
        diagnostics.push_back(error(
            {stream.files.first()},
            "tessellation needs OpenGL 4.0, and this driver has GLSL " + dotted(driver.version), "driver"));
    else if (stage == Stage::Compute && driver.version < firstWithCompute)
        diagnostics.push_back(error({stream.files.first()},
                                    "a compute pass needs OpenGL 4.3, and this driver has GLSL " +
                                        dotted(driver.version) + ". Switch the pass off to see the rest",
                                    "driver"));
    else if (!stream.es && stream.version > driver.version && !isLowered(stream, driver))
        diagnostics.push_back(
            error(unit.locate(0),
                  QString("this shader asks for GLSL %1, and this driver goes up to %2. Try #version %3")
                      .arg(dotted(stream.version), dotted(driver.version))
                      .arg(driver.version),
                  "driver"));
    else if (std::ranges::none_of(stream.tokens, isMain))
        diagnostics.push_back(
            error({stream.files.first()},
                  QString("the %1 shader has no main()%2")
                      .arg(infoOf(stage).name, stage == Stage::Fragment ? " or mainImage()" : ""),
                  "compile"));
    else if (unit.oversizedArray >= 0)
        diagnostics.push_back(error(unit.locate(unit.oversizedArray),
                                    "this array is larger than the limit of 65,536 elements", "limit"));
    else if (source.workload.inlinedSize > inlinedSizeLimit)
        diagnostics.push_back(error(unit.locate(std::max(source.outline.mainBegin, 0)),
                                    "the driver copies each function into its callers, which would make this "
                                    "shader larger than the limit of 4 million operations",
                                    "limit"));
}

/// The user's stages as plain GLSL, which is enough to tell their dialect.
class FirstReading {
public:
    FirstReading(const Sources& sources, const DriverFacts& driver)
        : m_sources(sources), m_plain(surroundingsOf(Dialect::Core, driver))
    {
    }

    const Unit& unit(const QString& path)
    {
        if (!m_units.contains(path))
            m_units.emplace(path, parse(preprocess(path, m_sources, m_plain)));
        return m_units.at(path);
    }

    Unit take(const QString& path)
    {
        unit(path);
        return std::move(m_units.extract(path).mapped());
    }

    QSet<QString> words(const QString& path)
    {
        QSet<QString> all;
        for (const QString& file : unit(path).stream.files) {
            try {
                all += isLibraryPath(file) ? QSet<QString>() : wordsOf(readSource(m_sources, file));
            } catch (const Failure&) {
                continue; // The preprocessor has said so.
            }
        }
        return all;
    }

    /// Lambent's own are plain GLSL whatever they are paired with.
    bool isForeign(const QString& path)
    {
        return !path.isEmpty() && !isLibraryPath(path) && !unit(path).stream.usesLibrary();
    }

private:
    const Sources& m_sources;
    Surroundings m_plain;
    std::map<QString, Unit> m_units;
};

void settleDialect(ProgramSource& program, const Recipe& recipe, FirstReading& first)
{
    const QString& vertex = program.paths[Stage::Vertex];
    const QString& fragment = program.file();
    const QSet<QString> vertexWords = first.isForeign(vertex) ? first.words(vertex) : QSet<QString>();
    const auto own =
        first.isForeign(vertex) ? std::optional(Specimen{first.unit(vertex), vertexWords}) : std::nullopt;
    program.words = first.words(fragment);
    program.recognized = !recipe.common.isEmpty() && !defines(first.unit(fragment), u"main")
                             ? Dialect::Shadertoy
                             : recognize({first.unit(fragment), program.words}, own ? &*own : nullptr);
    program.dialect = recipe.dialect.value_or(program.recognized);
}

Unit readStage(Stage stage, const ProgramSource& program, const Recipe& recipe, FirstReading& first,
               const Sources& sources, const DriverFacts& driver)
{
    const QString& path = program.paths[stage];
    Surroundings surroundings = surroundingsOf(program.dialect, driver);
    const bool sketch = stage == Stage::Fragment && program.dialect == Dialect::Shadertoy;
    if (!sketch && (!first.isForeign(path) || (!surroundings.es && recipe.macro.isEmpty())))
        return first.take(path);
    if (sketch && !recipe.common.isEmpty())
        surroundings.before << recipe.common;
    if (sketch && !defines(first.unit(path), u"main") &&
        (program.words.contains("mainImage") || first.words(recipe.common).contains("mainImage")))
        surroundings.after << QString(dialectFolder) + "/shadertoy-main.glsl";
    surroundings.defined << recipe.macro;
    return parse(preprocess(path, sources, surroundings));
}

/// A sketch that is pasted over a preset has no use for the preset's other stages.
void chooseEarlierStages(ProgramSource& program, FirstReading& first)
{
    const Unit& fragment = program.stages[Stage::Fragment]->unit;
    const std::vector<Index> inputs = inputsOf(fragment);
    const bool onlySurface = isSketch(program.dialect) && inputs.size() == 1 &&
                             (fragment.symbol(inputs[0]).name == "surfacePosition" ||
                              fragment.symbol(inputs[0]).name == "v_texcoord");
    ShaderPaths& paths = program.paths;
    if (program.role != Role::Main) {
        if (paths[Stage::Vertex].isEmpty())
            paths[Stage::Vertex] = program.role == Role::Objects ? standardVertexShader
                                   : onlySurface                 ? sketchVertexShader
                                   : inputs.empty()              ? fullViewVertexShader
                                                                 : screenVertexShader;
        return;
    }
    if (isSketch(program.dialect) && (inputs.empty() || onlySurface) &&
        (program.dialect == Dialect::Shadertoy ||
         (!first.isForeign(paths[Stage::Vertex]) && (onlySurface || program.words.contains("gl_FragCoord")))))
        std::fill(paths.items.begin(), paths.items.end() - 1, QString());
    if (paths[Stage::Vertex].isEmpty())
        paths[Stage::Vertex] = onlySurface                                           ? sketchVertexShader
                               : inputs.empty() && lastStageFirst(paths).size() == 1 ? fullViewVertexShader
                                                                                     : standardVertexShader;
}

void connectStages(ProgramSource& program)
{
    const StageSource* previous = nullptr;
    QSet<QString> paths;
    for (std::optional<StageSource>& stage : program.stages.items) {
        if (!stage)
            continue;
        if (previous) {
            stage->stageBefore = previous->stage;
            stage->renames = connectInputs(previous->unit, previous->stage, stage->unit);
        }
        if (previous && stage->stage != Stage::Fragment && !hasErrors(program.diagnostics))
            merge(program.diagnostics, findMissingInputs(previous->unit, previous->stage, stage->unit));
        previous = &*stage;
        program.files << stage->unit.stream.files;
        addStorage(program.resources, stage->unit);
        for (Input& input : findInputs(stage->unit, stage->stage)) {
            if (input.kind == InputKind::Uniform && paths.contains(input.path))
                continue;
            if (input.kind == InputKind::Uniform)
                paths << input.path;
            program.inputs.push_back(std::move(input));
        }
    }
    program.files.removeDuplicates();
    if (!program.isCompute())
        program.resources.outputs = findOutputs(program.lastStage().unit);
}

/// A compute stage runs alone. The plan of the frame says so if a scene mixes it with others.
ShaderPaths stagesFor(const Recipe& recipe)
{
    ShaderPaths paths = recipe.role == Role::Compute ? ShaderPaths() : recipe.paths;
    paths[Stage::Compute] = recipe.role == Role::Compute ? recipe.paths[Stage::Compute] : QString();
    if (recipe.role != Role::Compute && paths[Stage::Fragment].isEmpty())
        paths[Stage::Fragment] = standardFragmentShader;
    return paths;
}

/// Linkers give no line, but they quote a name.
Location locateQuotedName(const ProgramSource& program, const QString& message)
{
    static const QRegularExpression quoted(R"([`'"](\w+))");
    const QString name = quoted.match(message).captured(1);
    for (const auto& stage : program.stages.items | std::views::reverse)
        if (stage)
            for (const Symbol& symbol : stage->unit.symbols)
                if (symbol.global && asWritten(symbol.name) == asWritten(name))
                    return stage->unit.locate(symbol.token);
    return {program.file()};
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
        if (entry.severity == Severity::Warning &&
            (entry.text.endsWith("used uninitialized") || entry.text.endsWith("before being initialized")))
            continue;
        const Location at = locate(entry);
        // After one error, the rest on its line are nearly always its consequences.
        const bool follows = !found.empty() && entry.line > 0 && found.back().severity == Severity::Error &&
                             found.back().location.file == at.file && found.back().location.line == at.line;
        if (!follows || isAboutForm(entry.text))
            found.push_back({entry.severity, at, asWritten(entry.text), code});
    }
    if (failed && !hasErrors(found))
        found.push_back(error({file}, "the driver rejected this shader without a reason", code));
    return found;
}

} // namespace

bool ProgramSource::coversView() const
{
    return role == Role::Screen || paths[Stage::Vertex] == fullViewVertexShader ||
           paths[Stage::Vertex] == sketchVertexShader;
}

Diagnostics ProgramSource::withoutAllowed(Diagnostics found) const
{
    for (const auto& stage : stages.items) {
        if (!stage || found.empty())
            continue;
        for (const auto& [place, comment] : stage->unit.stream.comments) {
            if (!comment.contains(u"@allow"))
                continue;
            const auto [file, line] = place;
            const TokenStream& stream = stage->unit.stream;
            const QStringList codes =
                comment.toString().section("@allow", 1).replace(',', ' ').simplified().split(' ');
            const bool followsCode = std::ranges::any_of(stream.tokens, [&](const Token& token) {
                return token.file == file && token.line == line && !token.isAdded;
            });
            std::erase_if(found, [&](const Diagnostic& diagnostic) {
                return diagnostic.severity == Severity::Warning && codes.contains(diagnostic.code) &&
                       (!followsCode || (diagnostic.location.file == stream.files.value(file) &&
                                         diagnostic.location.line == line));
            });
        }
    }
    return found;
}

const StageSource& ProgramSource::lastBeforeFragment() const
{
    return **std::find_if(stages.items.rbegin() + 1, stages.items.rend(),
                          [](const auto& stage) { return stage.has_value(); });
}

Reads ProgramSource::findAllReads(const UniformValues& fixed) const
{
    Reads all{.discards = cutsOut};
    for (const auto& stage : stages.items) {
        const Reads own = stage ? findReads(stage->unit, fixed) : Reads();
        all.uniforms += own.uniforms;
        all.discards |= own.discards;
        all.samplesCubeMap |= own.samplesCubeMap;
    }
    for (const Input& input : inputs) {
        const MeaningInfo& info = infoOf(input.binding.meaning);
        if (input.fromLibrary || !(input.kind == InputKind::Uniform ? all.has(input.path) : input.isRead))
            continue;
        for (const QString& uniform : QString(info.feeds).split(' ', Qt::SkipEmptyParts))
            all.uniforms << uniform;
        if (info.is(MeaningInfo::OfLight))
            all.uniforms << "lights";
    }
    return all;
}

Reads ProgramSource::readsWith(const UniformValues& values) const
{
    UniformValues fixed;
    for (const Control& control : controls)
        if (control.type.base == BaseType::Bool || !control.choices.isEmpty())
            fixed[control.name].numbers = control.valueIn(values).value_or(control.initial);
    return fixed.empty() ? reads : findAllReads(fixed);
}

Diagnostics ProgramSource::explainCompile(const QString& log, bool failed, Stage stage,
                                          const DriverText& text) const
{
    const Unit& unit = stages[stage]->unit;
    const auto locate = [&](const LogEntry& entry) {
        return text.locate(entry.line, entry.column, unit.stream);
    };
    Diagnostics found = reword(explain(log, failed, paths[stage], "compile", locate), unit, stage);
    if (stage != Stage::Fragment)
        return found;
    const Unit& before = lastBeforeFragment().unit;
    for (const Index output : outputsOf(before)) {
        const Symbol& sent = before.symbol(output);
        for (Diagnostic& one : found) {
            if (!one.text.startsWith(QString("'%1' is not declared").arg(sent.name)))
                continue;
            one.text =
                QString("'%1' is not declared here. The stage before sends it, so add above main(): in %2 %1;")
                    .arg(sent.name, toString(sent.type));
            one.fix.reset();
        }
    }
    return found;
}

Diagnostics ProgramSource::explainLink(const QString& log, bool failed) const
{
    Diagnostics found = explain(log, failed, file(), "link",
                                [this](const LogEntry& entry) { return locateQuotedName(*this, entry.text); });
    const auto first = std::ranges::find(found, Severity::Error, &Diagnostic::severity);
    Diagnostics mismatches;
    const StageSource* previous = nullptr;
    for (const auto& stage : stages.items) {
        if (stage && previous && first != found.end())
            merge(mismatches, findMismatches(previous->unit, previous->stage, stage->unit, stage->stage));
        previous = stage ? &*stage : previous;
    }
    if (mismatches.empty())
        return found;
    mismatches.front().driverText = first->text;
    return mismatches;
}

ProgramSource analyzeProgram(const Recipe& recipe, const Sources& sources, const DriverFacts& driver)
{
    ProgramSource program{.paths = stagesFor(recipe), .role = recipe.role};
    FirstReading first(sources, driver);
    settleDialect(program, recipe, first);

    for (const Stage stage : allStages | std::views::reverse) {
        const QString path = program.paths[stage];
        if (path.isEmpty())
            continue;
        const bool foreign =
            first.isForeign(path) || (stage == Stage::Fragment && program.dialect == Dialect::Shadertoy);
        Unit written = readStage(stage, program, recipe, first, sources, driver);
        const Diagnostics unportable = findUnportable(written);
        program.untranslated[stage] = std::make_shared<const TokenStream>(written.stream);
        const StageSource& source = program.stages[stage].emplace(
            stage, translate(std::move(written), stage, foreign ? program.dialect : Dialect::Core, driver));
        if (stage == Stage::Fragment)
            chooseEarlierStages(program, first);
        program.files << path;
        merge(program.diagnostics, source.unit.stream.diagnostics);
        // Advice on a #version is no use to someone whose driver cannot tessellate at all.
        if (std::ranges::count(program.diagnostics, QString("driver"), &Diagnostic::code) == 0)
            checkStage(source, driver, program.diagnostics);
        if (program.dialect != Dialect::Shadertoy)
            merge(program.diagnostics, unportable);
        merge(program.diagnostics, findUninitialized(source.unit));
        if (const Symbol* output = stage == Stage::Fragment ? unusedOutput(source.unit) : nullptr)
            program.diagnostics.push_back(
                warning(source.unit.locate(output->token),
                        QString("nothing sets '%1', so the picture is black here, and garbage elsewhere")
                            .arg(asWritten(output->name)),
                        "uninitialized"));
        merge(program.diagnostics, findMistypedAnnotations(source.unit));
    }
    if (program.stages[Stage::TessControl] && !program.stages[Stage::TessEvaluation])
        program.diagnostics.push_back(error({program.paths[Stage::TessControl]},
                                            "a tessellation control shader needs an evaluation shader after it",
                                            "link"));
    connectStages(program);
    program.diagnostics = program.withoutAllowed(program.diagnostics);

    program.reads = program.findAllReads();
    const Reads attributes = program.isCompute() ? Reads() : findReads(program.stages[Stage::Vertex]->unit);
    for (Input& input : program.inputs)
        input.isRead = input.kind == InputKind::Uniform ? program.reads.has(input.path)
                                                        : attributes.inputs.contains(input.path);
    return program;
}

} // namespace lambent::glsl
