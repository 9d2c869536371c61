#include "instrument/StageSource.h"

#include "dialects/Translation.h"
#include "instrument/LoopGuard.h"
#include "syntax/Sources.h"
#include "syntax/StageInterface.h"

namespace lambent::glsl {
namespace {

void placePixels(Rewriter& rewriter, const Unit& unit)
{
    QString placed = QString("(gl_FragCoord + vec4(%1.xy + %1.z * vec2(ivec2(gl_FragCoord)), 0.0, 0.0))")
                         .arg(pixelGridUniform);
    // The driver would apply a layout to the band or slot that is being drawn, and not to the whole picture.
    const auto declared = std::ranges::find(unit.symbols, QString("gl_FragCoord"), &Symbol::name);
    if (declared != unit.symbols.end() && unit.isAt(declared->token + 1, u";")) {
        if (isQualified(unit, *declared, u"origin_upper_left")) {
            placed = QString("(%1 * vec4(1.0, -1.0, 1.0, 1.0) + vec4(0.0, %2, 0.0, 0.0))")
                         .arg(placed, pictureHeightUniform);
            rewriter.atStart(QString("uniform float %1;").arg(pictureHeightUniform));
        }
        if (isQualified(unit, *declared, u"pixel_center_integer"))
            placed = QString("(%1 - vec4(0.5, 0.5, 0.0, 0.0))").arg(placed);
        for (Index token = declared->firstToken; token <= declared->token + 1; ++token)
            rewriter.replace(token, "");
    }
    bool used = false;
    for (Index i = 1; i < std::ssize(unit.stream.tokens); ++i) {
        const Token& previous = unit.token(i - 1);
        if (!unit.token(i).is(u"gl_FragCoord") || previous.is(u"vec4") || previous.is(u"invariant"))
            continue;
        used = true;
        rewriter.replace(i, placed);
    }
    if (used)
        rewriter.atStart(QString("uniform vec3 %1;").arg(pixelGridUniform));
}

/// Puts `replacement` in place of each use of a built-in variable. Returns whether there was any.
bool replaceBuiltIn(Rewriter& rewriter, const Unit& unit, QStringView name, const QString& replacement)
{
    bool used = false;
    for (Index i = 0; i < std::ssize(unit.stream.tokens); ++i) {
        if (unit.token(i).is(name)) {
            rewriter.replace(i, replacement);
            used = true;
        }
    }
    return used;
}

void placeInstances(Rewriter& rewriter, const Unit& unit)
{
    if (replaceBuiltIn(rewriter, unit, u"gl_InstanceID",
                       QString("(gl_InstanceID + %1)").arg(firstInstanceUniform)))
        rewriter.atStart(QString("uniform int %1;").arg(firstInstanceUniform));
}

void placeGroups(Rewriter& rewriter, const Unit& unit)
{
    rewriter.atStart(
        QString("uniform uvec3 %1, %2, %3;").arg(firstGroupUniform, firstInvocationUniform, groupCountUniform));
    replaceBuiltIn(rewriter, unit, u"gl_WorkGroupID", QString("(gl_WorkGroupID + %1)").arg(firstGroupUniform));
    replaceBuiltIn(rewriter, unit, u"gl_GlobalInvocationID",
                   QString("(gl_GlobalInvocationID + %1)").arg(firstInvocationUniform));
    replaceBuiltIn(rewriter, unit, u"gl_NumWorkGroups", groupCountUniform);
}

/// Fixed-function OpenGL holds a vertex's colors between 0 and 1 before it blends them across the triangle.
/// If `canBeLifted`, the limits move out by the value of colorSlackUniform.
void clampVertexColors(Rewriter& rewriter, const Unit& unit, const Outline& outline, bool canBeLifted)
{
    const QString limits = canBeLifted ? QString("-%1, 1.0 + %1").arg(colorSlackUniform) : "0.0, 1.0";
    QString clamping;
    for (const Index index : outputsOf(unit))
        if (const QString& name = unit.symbol(index).name;
            asWritten(name) == "gl_FrontColor" || asWritten(name) == "gl_FrontSecondaryColor")
            clamping += QString("%1 = clamp(%1, %2);").arg(name, limits);
    if (clamping.isEmpty() || outline.mainEnd < 0)
        return;
    if (canBeLifted)
        rewriter.atStart(QString("uniform float %1;").arg(colorSlackUniform));
    for (Index token = outline.mainBegin; token < outline.mainEnd; ++token) {
        if (unit.isAt(token, u"return") && unit.isAt(token + 1, u";")) {
            rewriter.replace(token, "{ " + clamping + " return");
            rewriter.replace(token + 1, "; }");
        }
    }
    rewriter.replace(outline.mainEnd, clamping + " }");
}

/// With its outputs turned into plain variables, the linker drops all that does not lead to a discard.
void dropOutputs(Rewriter& rewriter, const Unit& unit)
{
    Index previous = -1;
    for (const Index index : outputsOf(unit)) {
        const Symbol& output = unit.symbol(index);
        if (output.storage != Storage::Out || output.name.startsWith("gl_") ||
            std::exchange(previous, output.firstToken) == output.firstToken)
            continue;
        for (Index token = output.firstToken; token < output.typeToken; ++token)
            rewriter.replace(token, "");
    }
}

/// Whether the shader's outputs leave the verdict its location, and fill the first. If they left that empty,
/// the driver would put the verdict there.
bool outputsFitVerdict(const Unit& unit)
{
    int slots = 0;
    bool mayFillFirst = shownOutput(unit) != nullptr;
    for (const Index index : outputsOf(unit)) {
        const Symbol& output = unit.symbol(index);
        if (output.name.startsWith("gl_"))
            continue;
        const double location = locationOf(unit, output).value_or(0);
        const int size = std::max(output.type.arraySize, 1);
        slots += size;
        mayFillFirst |= location < 0;
        if (location + size > verdictLocation)
            return false;
    }
    return mayFillFirst && slots <= verdictLocation;
}

/// Gives the stage one output, with the color that is shown. Nothing reads the others.
void keepOnlyShownOutput(Rewriter& rewriter, const StageSource& source)
{
    const Symbol* output = shownOutput(source.unit);
    dropOutputs(rewriter, source.unit);
    rewriter.replace(source.outline.mainName, "lambentMain");
    rewriter.atEnd(
        QString(
            "layout(location = 0) out vec4 lambentResult; void main() { lambentMain(); lambentResult = %1; }")
            .arg(output ? asColor(*output) : "vec4(0.0)"));
}

void instrument(Rewriter& rewriter, const StageSource& source)
{
    const Unit& unit = source.unit;
    const Instrumentation& added = *source.instrumentation;
    const bool fragment = source.stage == Stage::Fragment;
    if (source.stage == Stage::Compute)
        rewriter.atStart(readSource({}, ":/shaders/internal/compute-results.glsl"));
    rewriter.atStart(added.head);
    for (const auto& [token, text] : added.instead)
        rewriter.replace(token, text);
    for (const auto& [token, text] : added.before)
        rewriter.before(token, text);
    for (const auto& [token, text] : added.after)
        rewriter.after(token, text);
    // The picture has shown that these loops end, so they are only held to the whole budget.
    if (source.isGuarded())
        guardLoops(rewriter, unit, source.outline, Stage::Vertex);
    if (fragment)
        dropOutputs(rewriter, unit);
    for (const Index function : added.unusedFunctions) {
        const Symbol& symbol = unit.symbol(function);
        for (Index token = symbol.firstToken; token <= unit.node(symbol.value).last; ++token)
            rewriter.erase(token);
    }
    const Symbol* output = shownOutput(unit);
    rewriter.replace(source.outline.mainName, "lambentMain");
    if (source.stage == Stage::Compute)
        return rewriter.atEnd(added.tail +
                              "void main() { lambentMain(); lambentKeep(lambentShow(vec4(0.0))); }");
    rewriter.atEnd(
        added.tail +
        QString("out vec4 lambentResult; void main() { lambentMain(); lambentResult = lambentShow(%1); }")
            .arg(!fragment ? "gl_Position"
                 : output  ? asColor(*output)
                           : "vec4(0.0)"));
}

} // namespace

StageSource::StageSource(Stage which, Unit parsed)
    : stage(which), unit(std::move(parsed)), outline(findOutline(unit.stream)), workload(findWorkload(unit))
{
}

bool StageSource::isGuarded() const
{
    return workload.iterations > unguardedIterations && !outline.loops.empty() && outline.mainEnd >= 0;
}

bool StageSource::mayBeSlow() const
{
    return isGuarded() || workload.operations > manyOperations;
}

QString StageSource::driverNameOf(const Symbol& variable) const
{
    const auto renamed = renames.find(variable.token);
    return variable.storage != Storage::Const && renamed != renames.end() ? renamed->second : variable.name;
}

Rewriter StageSource::rewriter(Purpose purpose) const
{
    Rewriter rewriter(unit, renames);
    if (!scrubbed.isEmpty())
        rewriter.atStart(scrubbed);
    if (stage == Stage::Vertex)
        clampVertexColors(rewriter, unit, outline, purpose != Purpose::AsWritten);
    if (!supply.isEmpty() && outline.mainBegin >= 0) {
        rewriter.atStart("void lambentSupply();");
        rewriter.after(outline.mainBegin, "lambentSupply();");
        rewriter.atEnd(supply);
    }
    return rewriter;
}

DriverText StageSource::textFor(Purpose purpose) const
{
    Rewriter rewriter = this->rewriter(purpose);
    if (purpose == Purpose::AsWritten)
        return rewriter.text();
    forMaterials.addTo(rewriter, unit, outline, stage);
    if (stage == Stage::Fragment)
        placePixels(rewriter, unit);
    else if (stage == Stage::Vertex)
        placeInstances(rewriter, unit);
    else if (stage == Stage::Compute)
        placeGroups(rewriter, unit);
    if (const Symbol* output =
            stage == Stage::Fragment && outline.mainBegin >= 0 ? unusedOutput(unit) : nullptr)
        rewriter.after(outline.mainBegin, QString("%1 = %2(0);").arg(output->name, toString(output->type)));
    if (instrumentation && purpose == Purpose::Picture) {
        instrument(rewriter, *this);
        return rewriter.text();
    }
    if (purpose == Purpose::CutOut)
        dropOutputs(rewriter, unit);
    else if (isGuarded() && stage == Stage::Fragment && !outputsFitVerdict(unit))
        keepOnlyShownOutput(rewriter, *this);
    if (isGuarded()) {
        guardLoops(rewriter, unit, outline, stage);
        if (stage == Stage::Fragment)
            reportBesideColor(rewriter, unit, outline);
        else if (stage == Stage::Compute)
            reportInBuffer(rewriter, unit, outline);
        else if (purpose == Purpose::LoopCheck)
            reportInPosition(rewriter, unit, outline, stage);
    }
    return rewriter.text();
}

} // namespace lambent::glsl
