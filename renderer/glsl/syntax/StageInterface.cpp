#include "syntax/StageInterface.h"

#include "syntax/Operators.h"
#include "syntax/Preprocessor.h"
#include "syntax/Spelling.h"

#include <QFileInfo>

namespace lambent::glsl {
namespace {

std::vector<Index> globalsWith(const Unit& unit, Storage storage)
{
    std::vector<Index> found;
    for (Index i = 0; i < std::ssize(unit.symbols); ++i) {
        const Symbol& symbol = unit.symbol(i);
        // gl_FragCoord may be declared again with a layout, but no stage hands it on.
        if (symbol.global && (symbol.storage == storage || symbol.storage == Storage::InOut) &&
            symbol.name != "gl_FragCoord")
            found.push_back(i);
    }
    return found;
}

/// Without the prefix of the stage that it comes from.
QString plainName(const Symbol& symbol, Stage from)
{
    const QString prefix = infoOf(from).outputPrefix;
    return symbol.name.mid(symbol.name.startsWith(prefix) ? prefix.size() : 0);
}

/// The lines that declare and copy one variable in a pass-through stage.
struct Handover {
    QString declarations;
    QString copies;
};

QString copyOf(Stage stage, const QString& target, const QString& source, const QString& member, bool blends)
{
    if (stage == Stage::Geometry)
        return QString("        %1%3 = %2[i]%3;\n").arg(target, source, member);
    if (stage == Stage::TessControl)
        return QString("    %1[gl_InvocationID]%3 = %2[gl_InvocationID]%3;\n").arg(target, source, member);
    return QString(blends ? "    %1%3 = BLEND(%2[0]%3, %2[1]%3, %2[2]%3);\n" : "    %1%3 = %2[0]%3;\n")
        .arg(target, source, member);
}

Handover handOver(Stage stage, const Unit& before, const Symbol& output, const QString& name)
{
    const QString target = infoOf(stage).outputPrefix + name;
    const QString perCorner = stage == Stage::TessControl ? "[]" : "";
    Type type = output.type;
    type.arraySize = 0;
    if (type.base != BaseType::Struct || !output.inBlock) {
        const bool flat = type.isWhole() || isQualified(before, output, u"flat");
        return {QString("%1in %2 %3[];\n%1out %2 %4%5;\n")
                    .arg(flat ? "flat " : "", toString(type), name, target, perCorner),
                copyOf(stage, target, name, {}, !type.isWhole())};
    }
    Handover block;
    QString members;
    for (const Struct::Member& member : before.structOf(type).members) {
        members +=
            QString(" %1%2 %3;").arg(member.type.isWhole() ? "flat " : "", toString(member.type), member.name);
        block.copies += copyOf(stage, target, name, '.' + member.name, !member.type.isWhole());
    }
    block.declarations =
        QString("in %1 {%2 } %3[];\nout %1 {%2 } %4%5;\n").arg(type.name, members, name, target, perCorner);
    return block;
}

} // namespace

std::vector<Index> inputsOf(const Unit& unit)
{
    return globalsWith(unit, Storage::In);
}

std::vector<Index> outputsOf(const Unit& unit)
{
    return globalsWith(unit, Storage::Out);
}

bool isQualified(const Unit& unit, const Symbol& variable, QStringView word)
{
    const auto tokens = unit.stream.tokens.begin();
    return std::any_of(tokens + variable.firstToken, tokens + variable.token,
                       [word](const Token& token) { return token.is(word); });
}

bool isBlockInstance(const Unit& unit, const Symbol& variable)
{
    return variable.inBlock && variable.type.base == BaseType::Struct &&
           unit.token(variable.token - 1).is(u"}");
}

Index outputFor(const Unit& before, Stage stageBefore, const Unit& unit, const Symbol& input)
{
    const auto location = locationOf(unit, input);
    Index found = -1;
    for (const Index index : outputsOf(before)) {
        const Symbol& output = before.symbol(index);
        if (location && locationOf(before, output) == location)
            return index;
        if (isBlockInstance(unit, input)
                ? isBlockInstance(before, output) && output.type.name == input.type.name
                : output.name == input.name || plainName(output, stageBefore) == input.name)
            found = index;
    }
    return found;
}

std::optional<double> locationOf(const Unit& unit, const Symbol& variable)
{
    for (Index token = variable.firstToken; token + 2 < variable.typeToken; ++token)
        if (unit.token(token).is(u"location"))
            return unit.token(token + 2).kind == TokenKind::Number
                       ? literalValue(unit.token(token + 2).text).value_or(-1)
                       : -1;
    return std::nullopt;
}

const Symbol* shownOutput(const Unit& unit)
{
    const Symbol* shown = nullptr;
    for (const Index index : outputsOf(unit)) {
        const Symbol& output = unit.symbol(index);
        if (output.storage != Storage::Out || output.typeToken < 0 || output.name.startsWith("gl_"))
            continue;
        const std::optional<double> location = locationOf(unit, output);
        if (location == 0.0)
            return &output;
        if (!location && !shown)
            shown = &output;
    }
    return shown;
}

const Symbol* unusedOutput(const Unit& unit)
{
    const Symbol* output = shownOutput(unit);
    const bool isUnused = output && output->type.isNumeric() && output->type.arraySize == 0 &&
                          std::ranges::count(unit.stream.tokens, QStringView(output->name), &Token::text) == 1;
    return isUnused ? output : nullptr;
}

QString asColor(const Symbol& output)
{
    constexpr std::array padding{", 0.0, 0.0, 1.0", ", 0.0, 1.0", ", 1.0", ""};
    return QString("vec4(%1%2%3)")
        .arg(output.name, output.type.arraySize != 0 ? "[0]" : "",
             padding[static_cast<size_t>(std::clamp(output.type.rows, 1, 4) - 1)]);
}

Rewrites connectInputs(const Unit& before, Stage stageBefore, const Unit& unit)
{
    QSet<QString> offered;
    for (const Index output : outputsOf(before))
        offered << before.symbol(output).name;

    Rewrites rewrites;
    QHash<Index, QString> renamed;
    for (const Index input : inputsOf(unit)) {
        const Symbol& symbol = unit.symbol(input);
        const QString prefixed = infoOf(stageBefore).outputPrefix + symbol.name;
        if (!offered.contains(symbol.name) && offered.contains(prefixed))
            rewrites[symbol.token] = renamed[input] = prefixed;
    }
    for (const Node& node : unit.nodes)
        if (node.kind == NodeKind::Name && renamed.contains(node.symbol))
            rewrites[node.token] = renamed[node.symbol];
    return rewrites;
}

Diagnostics findMissingInputs(const Unit& before, Stage stageBefore, const Unit& unit)
{
    if (!before.stumbles.empty() || !unit.stumbles.empty())
        return {};
    QStringList offered;
    for (const Index output : outputsOf(before))
        offered << plainName(before.symbol(output), stageBefore);
    QSet<Index> read;
    for (const Node& node : unit.nodes)
        if (node.kind == NodeKind::Name)
            read << node.symbol;

    Diagnostics missing;
    for (const Index input : inputsOf(unit)) {
        // Blocks and explicit locations are matched by more than this name; the linker judges those.
        const Symbol& symbol = unit.symbol(input);
        const bool byName = !symbol.inBlock && !locationOf(unit, symbol) && !symbol.name.startsWith("gl_");
        if (byName && read.contains(input) && !offered.contains(plainName(symbol, stageBefore)))
            missing.push_back(
                unfedInput(unit.locate(symbol.token), asWritten(symbol.name), {}, before, stageBefore));
    }
    return missing;
}

Diagnostic unfedInput(const Location& input, const QString& name, const QString& reason, const Unit& before,
                      Stage stageBefore)
{
    QStringList outputs;
    for (const Index output : outputsOf(before))
        outputs << asWritten(plainName(before.symbol(output), stageBefore));
    if (const qsizetype same = outputs.indexOf(name); same >= 0 && reason.isEmpty())
        return error(input,
                     QString("'%1' is declared otherwise in the %2 shader, which sends it as %3. Give both the "
                             "same type and location")
                         .arg(name, infoOf(stageBefore).name,
                              withArticle(before.symbol(outputsOf(before)[static_cast<size_t>(same)]).type)),
                     "link");
    return error(input,
                 QString("nothing feeds the input '%1': %2the %3 shader's outputs are %4%5")
                     .arg(name, reason, infoOf(stageBefore).name,
                          outputs.isEmpty() ? "none" : outputs.join(", "),
                          didYouMean(nearestName(name, outputs))),
                 "link");
}

Diagnostics findMismatches(const Unit& before, Stage stageBefore, const Unit& unit, Stage stage)
{
    Diagnostics found;
    const auto compare = [&](const Symbol& own, const Symbol& other, const char* verb) {
        // The stages in the middle see an array of what the others see singly.
        const bool perVertex =
            own.storage != Storage::Uniform && (stage != Stage::Fragment || stageBefore == Stage::TessControl);
        const auto nameOf = [perVertex](const Type& type) {
            return withArticle(perVertex && type.arraySize != 0 ? type.element() : type);
        };
        const Location there = before.locate(other.token);
        if (nameOf(own.type) != nameOf(other.type))
            found.push_back(error(
                unit.locate(own.token),
                QString("'%1' is %2 here, but the %3 shader %4 it as %5, at %6:%7. Give both the same type")
                    .arg(asWritten(own.name), nameOf(own.type), infoOf(stageBefore).name, verb,
                         nameOf(other.type), fileNameOf(there.file), QString::number(there.line)),
                "link"));
    };
    for (const Index input : inputsOf(unit))
        if (const Index output = outputFor(before, stageBefore, unit, unit.symbol(input)); output >= 0)
            compare(unit.symbol(input), before.symbol(output), "sends");
    QHash<QString, const Symbol*> uniforms;
    for (const Symbol& symbol : before.symbols)
        if (symbol.storage == Storage::Uniform)
            uniforms.insert(symbol.name, &symbol);
    for (const Symbol& symbol : unit.symbols)
        if (symbol.storage == Storage::Uniform && uniforms.contains(symbol.name))
            compare(symbol, *uniforms[symbol.name], "declares");
    return found;
}

QString passThroughStage(Stage stage, const Unit& before, Stage stageBefore)
{
    Handover all;
    for (const Index index : outputsOf(before)) {
        const Symbol& output = before.symbol(index);
        if (output.name.startsWith("gl_"))
            continue;
        const Handover one = handOver(stage, before, output, plainName(output, stageBefore));
        all.declarations += one.declarations;
        all.copies += one.copies;
    }
    return readSource({}, QString(":/shaders/templates/pass-through.") + infoOf(stage).suffix)
        .arg(all.declarations, all.copies);
}

Stage stageOfFile(const QString& path)
{
    using enum Stage;
    if (const std::optional<Stage> known = stageOfSuffix(QFileInfo(path).suffix()))
        return *known;

    static constexpr auto signs =
        std::to_array<std::pair<QStringView, Stage>>({{u"local_size_x", Compute},
                                                      {u"EmitVertex", Geometry},
                                                      {u"gl_TessCoord", TessEvaluation},
                                                      {u"gl_out", TessControl},
                                                      {u"gl_TessLevelOuter", TessControl},
                                                      {u"gl_Position", Vertex}});
    const TokenStream stream = preprocess(path, oneSource(path, readSource({}, path)));
    for (const auto& [word, stage] : signs)
        if (std::ranges::find(stream.tokens, word, &Token::text) != stream.tokens.end())
            return stage;
    return Fragment;
}

} // namespace lambent::glsl
