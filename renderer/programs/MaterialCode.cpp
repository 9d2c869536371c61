#include "programs/MaterialCode.h"

#include "syntax/StageInterface.h"

namespace lambent {
namespace {

using namespace glsl;

/// Returns whether the stage includes lambent/maps.glsl.
bool switchOn(StageSource& stage, MaterialFeatures features)
{
    const auto constant = std::ranges::find(stage.unit.symbols, QString("lambentFeatures"), &Symbol::name);
    if (constant == stage.unit.symbols.end() || constant->value < 0)
        return false;
    stage.renames[stage.unit.node(constant->value).token] = QString::number(features.bits);
    return true;
}

/// Has the stage before the fragment shader hand on both sets of coordinates and the vertex's alpha. Returns
/// false if it has no coordinates to hand on.
bool handOnCoordinates(StageSource& stage)
{
    AddedCode& code = stage.forMaterials;
    code.declarations = "out vec4 lambentCoords; out float lambentVertexAlpha;";
    if (stage.stage == Stage::Vertex) {
        code.declarations +=
            QString("in vec2 %1, %2; in vec4 %3;").arg(texCoordAttribute, secondCoordAttribute, colorAttribute);
        code.opening = QString("lambentCoords = vec4(%1, %2); lambentVertexAlpha = %3.a;")
                           .arg(texCoordAttribute, secondCoordAttribute, colorAttribute);
        return true;
    }
    // A later stage makes vertices of its own, so only its own outputs tell where they are in the texture.
    const std::vector<Index> outputs = outputsOf(stage.unit);
    const auto found = std::ranges::find_if(outputs, [&stage](Index index) {
        const Symbol& output = stage.unit.symbol(index);
        return !output.inBlock && toString(output.type) == "vec2";
    });
    code.closing = QString("lambentCoords = %1.xyxy; lambentVertexAlpha = 1.0;")
                       .arg(found != outputs.end() ? stage.unit.symbol(*found).name : "vec2(0.0)");
    return found != outputs.end();
}

/// It discards last, since the derivatives of the neighbors are undefined from then on.
void applyCoverage(StageSource& fragment, bool hasCoordinates)
{
    AddedCode& code = fragment.forMaterials;
    code.declarations += QString("uniform sampler2D %1; uniform vec4 %2; uniform vec3 %3;")
                             .arg(coverageSampler, coverageChannelUniform, coverageUniform);
    code.closing =
        QString("float lambentShare = lambentVertexAlpha * dot(%1, %2);"
                "if (lambentShare < %3.x || lambentShare >= %3.y) discard;")
            .arg(hasCoordinates ? QString("texture(%1, lambentCoords.xy)").arg(coverageSampler) : "vec4(1.0)",
                 coverageChannelUniform, coverageUniform);
    const Symbol* output = shownOutput(fragment.unit);
    if (!output || output->type.base != BaseType::Float || output->type.rows != 4)
        return;
    code.closing +=
        QString("if (%2.z == 1.0) %1.a = lambentShare;"
                "if (%2.z == 2.0) %1 = mix(vec4(1.0), %1, lambentShare);")
            .arg(fragment.driverNameOf(*output) + (output->type.arraySize > 0 ? "[0]" : ""), coverageUniform);
}

} // namespace

void fitToMaterials(ProgramSource& program, MaterialFeatures features)
{
    if (features.bits == 0 || program.isCompute() || hasErrors(program.diagnostics))
        return;
    bool places = false;
    for (std::optional<StageSource>& stage : program.stages.items) {
        if (stage && switchOn(*stage, features)) {
            program.materialFeatures = features.bits;
            places |= stage->stage == Stage::Fragment && features.has(MaterialFeature::Placement);
        }
    }
    StageSource& fragment = *program.stages[Stage::Fragment];
    StageSource& before = *program.stages[program.lastBeforeFragment().stage];
    if (program.coversView() || before.outline.mainEnd < 0 ||
        !(places || features.has(MaterialFeature::Coverage)))
        return;
    const bool hasCoordinates = handOnCoordinates(before);
    fragment.forMaterials = {"in vec4 lambentCoords; in float lambentVertexAlpha;",
                             places ? "lambentSecondCoord = lambentCoords.zw;" : ""};
    if (features.has(MaterialFeature::Coverage)) {
        applyCoverage(fragment, hasCoordinates);
        program.reads.discards = program.cutsOut = true;
    }
}

} // namespace lambent
