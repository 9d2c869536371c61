#include "glsl/StageSource.h"

#include "glsl/LoopGuard.h"
#include "glsl/StageInterface.h"

namespace lambent::glsl {
namespace {

void placePixels(Rewriter& rewriter, const Unit& unit)
{
    bool used = false;
    for (Index i = 1; i < std::ssize(unit.stream.tokens); ++i) {
        const Token& previous = unit.token(i - 1);
        if (!unit.token(i).is(u"gl_FragCoord") || previous.is(u"vec4") || previous.is(u"invariant"))
            continue;
        used = true;
        rewriter.replace(i, QString("(gl_FragCoord + vec4(%1.xy + %1.z * vec2(ivec2(gl_FragCoord)), 0.0, 0.0))")
                                .arg(pixelGridUniform));
    }
    if (used)
        rewriter.atStart(QString("uniform vec3 %1;").arg(pixelGridUniform));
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

void numberTriangles(Rewriter& rewriter, const Unit& unit)
{
    if (std::ranges::count(unit.stream.tokens, QStringView(u"gl_PrimitiveID"), &Token::text) > 0)
        return;
    for (Index i = 0; i < std::ssize(unit.stream.tokens); ++i)
        if (unit.token(i).is(u"EmitVertex"))
            rewriter.before(i, "gl_PrimitiveID = gl_PrimitiveIDIn,");
}

void instrument(Rewriter& rewriter, const StageSource& source)
{
    const Unit& unit = source.unit;
    const Instrumentation& added = *source.instrumentation;
    const bool fragment = source.stage == Stage::Fragment;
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
    const Symbol* output = shownOutput(unit);
    rewriter.replace(source.outline.mainName, "lambentMain");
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
    return workload.passes > unguardedPasses && !outline.loops.empty() && outline.mainEnd >= 0;
}

bool StageSource::mayBeSlow() const
{
    return isGuarded() || workload.operations > manyOperations;
}

Rewriter StageSource::rewriter() const
{
    Rewriter rewriter(unit, renames);
    if (!scrubbed.isEmpty())
        rewriter.atStart(scrubbed);
    if (!supply.isEmpty() && outline.mainBegin >= 0) {
        rewriter.atStart("void lambentSupply();");
        rewriter.after(outline.mainBegin, "lambentSupply();");
        rewriter.atEnd(supply);
    }
    return rewriter;
}

DriverText StageSource::textFor(Purpose purpose) const
{
    Rewriter rewriter = this->rewriter();
    if (purpose == Purpose::AsWritten)
        return rewriter.text();
    if (stage == Stage::Fragment)
        placePixels(rewriter, unit);
    if (const Symbol* output =
            stage == Stage::Fragment && outline.mainBegin >= 0 ? unusedOutput(unit) : nullptr)
        rewriter.after(outline.mainBegin, QString("%1 = %2(0);").arg(output->name, toString(output->type)));
    if (numbersTriangles)
        numberTriangles(rewriter, unit);
    if (instrumentation && purpose == Purpose::Picture) {
        instrument(rewriter, *this);
        return rewriter.text();
    }
    if (purpose == Purpose::CutOut)
        dropOutputs(rewriter, unit);
    if (isGuarded()) {
        guardLoops(rewriter, unit, outline, stage);
        if (stage == Stage::Fragment)
            reportInColor(rewriter, unit, outline,
                          purpose == Purpose::Picture  ? Report::InAlpha
                          : purpose == Purpose::Buffer ? Report::Beside
                                                       : Report::Alone);
        else if (purpose == Purpose::Inspection)
            reportInPosition(rewriter, unit, outline, stage);
    }
    return rewriter.text();
}

} // namespace lambent::glsl
