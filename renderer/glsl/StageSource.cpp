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
    constexpr double manyOperations = 3000;
    return isGuarded() || workload.operations > manyOperations;
}

DriverText StageSource::textFor(Purpose purpose) const
{
    Rewriter rewriter(unit, renames);
    if (!supply.isEmpty() && outline.mainBegin >= 0) {
        rewriter.atStart("void lambentSupply();");
        rewriter.after(outline.mainBegin, "lambentSupply();");
        rewriter.atEnd(supply);
    }
    if (purpose == Purpose::AsWritten)
        return rewriter.text();
    if (stage == Stage::Fragment)
        placePixels(rewriter, unit);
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
