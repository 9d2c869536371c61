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

/// `suffix` tells the outputs from those of a later stage.
AddedCode readMesh(const QString& suffix)
{
    return {QString("out vec4 lambentCoords%1; out float lambentVertexAlpha%1; in vec2 %2, %3; in vec4 %4;")
                .arg(suffix, texCoordAttribute, secondCoordAttribute, colorAttribute),
            QString("lambentCoords%1 = vec4(%2, %3); lambentVertexAlpha%1 = %4.a;")
                .arg(suffix, texCoordAttribute, secondCoordAttribute, colorAttribute)};
}

/// Has the stage before the fragment shader hand on both sets of coordinates and the vertex's alpha. Returns
/// false if it has no coordinates to hand on.
bool handOnCoordinates(ProgramSource& program, StageSource& stage)
{
    AddedCode& code = stage.forMaterials;
    if (stage.stage == Stage::Vertex) {
        code = readMesh({});
        return true;
    }
    // A later stage makes vertices of its own, so its own outputs tell best where they are in the texture.
    code.declarations = "out vec4 lambentCoords; out float lambentVertexAlpha;";
    const std::vector<Index> outputs = outputsOf(stage.unit);
    const auto found = std::ranges::find_if(outputs, [&stage](Index index) {
        const Symbol& output = stage.unit.symbol(index);
        return !output.inBlock && toString(output.type) == "vec2";
    });
    if (found == outputs.end() && stage.stage == Stage::Geometry && stage.stageBefore == Stage::Vertex) {
        // Most likely it emits the corners that it gets, in their order.
        program.stages[Stage::Vertex]->forMaterials = readMesh("In");
        code.declarations +=
            "in vec4 lambentCoordsIn[]; in float lambentVertexAlphaIn[]; int lambentCorner = 0;";
        code.closing = "lambentCoords = lambentCoordsIn[lambentCorner]; lambentVertexAlpha = "
                       "lambentVertexAlphaIn[lambentCorner];"
                       "lambentCorner = (lambentCorner + 1) % gl_in.length();";
        return true;
    }
    code.closing = QString("lambentCoords = %1.xyxy; lambentVertexAlpha = 1.0;")
                       .arg(found != outputs.end() ? stage.unit.symbol(*found).name : "vec2(0.0)");
    return found != outputs.end();
}

/// It discards last, since the derivatives of the neighbors are undefined from then on.
void applyCoverage(StageSource& fragment, bool hasCoordinates)
{
    AddedCode& code = fragment.forMaterials;
    code.declarations +=
        QString("uniform sampler2D %1; uniform vec4 %2; uniform vec3 %3; uniform mat3 %4;")
            .arg(coverageSampler, coverageChannelUniform, coverageUniform, coveragePlacementUniform);
    code.closing = QString("float lambentShare = lambentVertexAlpha * dot(%1, %2);"
                           "if (lambentShare < %3.x || lambentShare >= %3.y) discard;")
                       .arg(hasCoordinates ? QString("texture(%1, (%2 * vec3(lambentCoords.xy, 1.0)).xy)")
                                                 .arg(coverageSampler, coveragePlacementUniform)
                                           : "vec4(1.0)",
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
    const bool hasCoordinates = handOnCoordinates(program, before);
    fragment.forMaterials = {"in vec4 lambentCoords; in float lambentVertexAlpha;",
                             places ? "lambentSecondCoord = lambentCoords.zw;" : ""};
    if (features.has(MaterialFeature::Coverage)) {
        applyCoverage(fragment, hasCoordinates);
        program.reads.discards = program.cutsOut = true;
    }
}

} // namespace lambent
