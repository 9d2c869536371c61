#include "export/FlatGlsl.h"

#include "export/Typesetting.h"
#include "programs/ScenePrograms.h"
#include "scene/SceneFile.h"
#include "syntax/TokenEditor.h"

#include <QRegularExpression>

#include <ranges>

namespace lambent {

using namespace glsl;

namespace {

using Values = std::map<QString, std::vector<double>>;

/// The nearest value that the type can hold, which is also what the driver is given.
template <class T>
T saturated(double number)
{
    return std::isnan(number) ? 0
                              : static_cast<T>(std::clamp<double>(number, std::numeric_limits<T>::lowest(),
                                                                  std::numeric_limits<T>::max()));
}

QString numberText(double number, BaseType base)
{
    if (base == BaseType::Bool)
        return number != 0 ? "true" : "false";
    if (base < BaseType::Float)
        return base == BaseType::Uint ? QString::number(saturated<quint32>(number)) + 'u'
                                      : QString::number(saturated<qint32>(number));
    const QString text =
        base == BaseType::Double ? jsonText(saturated<double>(number)) : shortestText(saturated<float>(number));
    if (base == BaseType::Double)
        return text + (text.contains('.') || text.contains('e') ? "lf" : ".0lf");
    return text.contains('.') || text.contains('e') ? text : text + ".0";
}

/// Empty for what cannot have an initializer, or is too large for one.
QString valueText(const Unit& unit, const Type& type, const QString& name, const Values& values)
{
    constexpr int mostElements = 256;
    QStringList parts;
    if (type.arraySize > mostElements)
        return {};
    for (int index = 0; index < type.arraySize; ++index)
        parts << valueText(unit, type.element(), QString("%1[%2]").arg(name).arg(index), values);
    if (type.arraySize == 0 && type.base == BaseType::Struct)
        for (const Struct::Member& member : unit.structOf(type).members)
            parts << valueText(unit, member.type, name + '.' + member.name, values);
    const std::vector<double> known = values.contains(name) ? values.at(name) : std::vector<double>();
    for (int index = 0; type.arraySize == 0 && type.isNumeric() && index < type.components(); ++index)
        parts << numberText(index < std::ssize(known) ? known[static_cast<size_t>(index)] : 0, type.base);
    if (parts.isEmpty() || parts.contains(""))
        return {};
    const bool isList = type.arraySize > 0 && type.base == BaseType::Struct;
    return type.arraySize == 0 && type.isNumeric() && parts.size() == 1
               ? parts.first()
               : toString(type) + (isList ? "(\n    " : "(") + parts.join(isList ? ",\n    " : ", ") + ')';
}

/// The tokens of the library's declarations that nothing uses.
std::vector<bool> findUnused(const Unit& unit)
{
    const std::vector<Token>& tokens = unit.stream.tokens;
    QSet<QStringView> wanted;
    for (const Token& token : tokens)
        if (unit.stream.isUsers(token) || token.is(u"main"))
            wanted << token.text;
    std::vector<bool> unused(tokens.size());
    auto end = static_cast<Index>(tokens.size());
    for (const Symbol& symbol : unit.symbols | std::views::reverse) {
        if (!symbol.global)
            continue;
        for (Index index = symbol.firstToken; index < end && !unit.stream.isUsers(unit.token(index)); ++index) {
            unused[static_cast<size_t>(index)] = !wanted.contains(symbol.name);
            if (wanted.contains(symbol.name))
                wanted << unit.token(index).text;
        }
        end = symbol.firstToken;
    }
    return unused;
}

QString stageText(const StageSource& stage, const Values& values)
{
    const Unit& unit = stage.unit;
    Rewriter rewriter = stage.rewriter();
    for (const Symbol& symbol : unit.symbols) {
        const QString value = symbol.storage == Storage::Uniform && !symbol.inBlock
                                  ? valueText(unit, symbol.type, symbol.name, values)
                                  : QString();
        if (value.isEmpty())
            continue;
        if (symbol.value < 0) {
            rewriter.after(unit.isAt(symbol.token + 1, u"[") ? findToken(unit, symbol.token, u"]")
                                                             : symbol.token,
                           "= " + value);
            continue;
        }
        const auto [equals, last] = initializerOf(unit, symbol);
        for (Index token = equals + 1; token <= last; ++token)
            rewriter.replace(token, token == equals + 1 ? value : "");
    }
    // What is supplied is declared at the first token, and may use any of the library.
    const std::vector<bool> unused =
        stage.supply.isEmpty() ? findUnused(unit) : std::vector<bool>(unit.stream.tokens.size());
    return extensionsOf(unit) +
           typeset(unit, rewriter.rewrites(), [&](Index token) { return !unused[static_cast<size_t>(token)]; });
}

/// A struct with a sampler in it cannot have an initializer.
QStringList valuesLeftOut(const Unit& unit, const Values& values)
{
    QStringList notes;
    for (const Symbol& symbol : unit.symbols) {
        if (symbol.storage != Storage::Uniform || !valueText(unit, symbol.type, symbol.name, values).isEmpty())
            continue;
        for (const auto& [name, numbers] : values) {
            if (!name.startsWith(symbol.name + '.') && !name.startsWith(symbol.name + '['))
                continue;
            QStringList parts;
            for (const double number : numbers)
                parts << (number == std::floor(number) ? jsonText(number)
                                                       : shortestText(saturated<float>(number)));
            notes << "//   " + name + ": " + parts.join(", ");
        }
    }
    return notes;
}

QString notesForEngine(const BuildReport& build, const Scene& scene, const Values& values)
{
    QStringList notes;
    for (const auto& stage : build.source->stages.items)
        if (stage)
            notes << valuesLeftOut(stage->unit, values);
    for (const ProgramReport& program : build.programs) {
        for (const Input& input : program.source->inputs) {
            if (!input.isRead || input.type.base != BaseType::Opaque)
                continue;
            const std::map<QString, Texture> textures = valuesOf(program.name, scene).textures;
            const auto chosen = textures.find(input.name);
            notes << "//   " + toString(input.type) + ' ' +
                         (input.elements.empty() ? input.path : input.elements.front().control.glName) +
                         (chosen != textures.end()
                              ? ": " + fileNameOf(chosen->second.source).simplified().remove('\\')
                              : QString());
        }
    }
    notes.removeDuplicates();
    if (!notes.isEmpty())
        notes.prepend("// The engine has to fill these:");
    if (std::ranges::count(scene.lights, true, &Light::shadow) > 0)
        notes << "// Shadows are switched off here, since their maps stay in Lambent.";
    return notes.isEmpty() ? QString() : notes.join('\n') + '\n';
}

} // namespace

QString flatGlslOf(const BuildReport& build, const Scene& scene, const Recording& recording)
{
    const auto recorded = [&recording](const QString& program) {
        const auto draw = std::ranges::find(recording.draws, program, &Recording::Draw::program);
        return draw != recording.draws.end() ? draw->numbers
               : recording.draws.empty()     ? Values()
                                             : recording.draws.front().numbers;
    };
    const Values values = recorded(mainName);
    QStringList taken;
    std::vector<std::tuple<QString, const StageSource*, Values>> sections;
    const auto macroOf = [](Stage stage) { return QString(infoOf(stage).name).toUpper().replace(' ', '_'); };
    for (const auto& stage : build.source->stages.items)
        if (stage && stage->stage != Stage::Fragment)
            sections.emplace_back(macroOf(stage->stage), &*stage, values);
    for (const ProgramReport& program : build.programs | std::views::drop(1)) {
        Values own = recorded(program.name);
        const UniformValues given = valuesOf(program.name, scene).uniforms;
        for (const Control& control : program.controls)
            own[control.glName] = control.valueIn(given).value_or(control.initial);
        static const QRegularExpression awkward("[^A-Z0-9]+");
        QString name = program.name.toUpper().replace(awkward, "_");
        while (taken.contains(name) || name.endsWith('_'))
            name += (name.endsWith('_') ? "" : "_") + QString::number(taken.size() + 1);
        taken << name;
        for (const auto& stage : program.source->stages.items) {
            if (stage && !isSketchBuffer(program.name))
                sections.emplace_back(name + '_' + macroOf(stage->stage), &*stage, own);
            else if (stage && stage->stage == Stage::Fragment)
                sections.emplace_back(QString("PASS_%1").arg(sections.size()), &*stage, own);
        }
    }
    sections.emplace_back(QString(), &*build.source->stages[Stage::Fragment], values);

    int version = 0;
    QString body;
    QStringList macros;
    for (const auto& [macro, stage, own] : sections) {
        version = std::max(version, stage->unit.token(0).text.toString().section(' ', 1, 1).toInt());
        body += macro.isEmpty() ? "#else\n\n"
                                : QString("#%1 defined(%2)\n\n").arg(body.isEmpty() ? "if" : "elif", macro);
        body += stageText(*stage, own) + '\n';
        macros << macro;
    }
    macros.removeLast();
    const Display& display = scene.display;
    const QStringList toneMaps{"no", "Reinhard's", "the ACES", "the Khronos PBR Neutral", "the AgX"};
    return QString("#version %1 core\n// This is the fragment shader. For another stage, define one of these "
                   "after the first line: %2.\n"
                   "// Each uniform starts at the value that it had in Lambent. Set the matrices, the camera "
                   "and the time for each frame.\n"
                   "// Lambent then applies an exposure of %3 stops, %4 tone mapping and %5 sRGB "
                   "encoding.\n%6\n%7#endif\n")
        .arg(QString::number(version), macros.join(", "), QString::number(display.exposure),
             toneMaps[static_cast<int>(display.toneMap)], display.srgb ? "the" : "no",
             notesForEngine(build, scene, values), body);
}

} // namespace lambent
