#include "passes/GuidePass.h"

#include <QScopeGuard>

namespace lambent {

void GuidePass::draw(const ProgramBuild& build, const Display& display, std::span<const Object> objects,
                     gl::Inputs inputs, Pacer& pacer)
{
    const gl::Enabled blending(GL_BLEND);
    // The picture's alpha stays the shader's.
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    const float unexposed = std::exp2(-display.exposure);
    if (const SharedProgram wires = display.wireframe ? m_programs.silhouetteOf(build) : nullptr) {
        inputs.set("solidColor", glm::vec4(unexposed * glm::vec3(0.1F, 0.45F, 0.7F), 0.7F));
        glPolygonMode(GL_FRONT_AND_BACK, GL_LINE);
        const QScopeGuard fillAgain([] { glPolygonMode(GL_FRONT_AND_BACK, GL_FILL); });
        drawObjects(*wires, objects, inputs, pacer);
    }
    if (display.normals) {
        inputs.set("solidColor", glm::vec4(unexposed * glm::vec3(0.25F, 0.9F, 0.45F), 1));
        drawNormals(build, objects, inputs);
    }
}

/// The shader's own `worldNormal` where it has one. Otherwise the mesh's, moved as the vertex shader moves it.
void GuidePass::drawNormals(const ProgramBuild& build, std::span<const Object> objects, gl::Inputs& inputs)
{
    const auto& stages = build.report.source->stages;
    const SharedProgram own = m_programs.normalsOf(build);
    // Later stages take triangles, not lines.
    const bool vertexOnly = !stages[Stage::Geometry] && !stages[Stage::TessEvaluation];
    const SharedProgram program = own          ? own
                                  : vertexOnly ? m_programs.silhouetteOf(build)
                                               : m_programs.internal("solid.frag", "plain.vert").program;
    forEachPart(objects, inputs, [&](const Object& object, const Part& part, Cull) {
        if (!program || object.index == floorIndex)
            return;
        program->use(inputs);
        if (program->primitive() == GL_PATCHES) {
            object.mesh->bind(*program, inputs, false);
            GpuMesh::draw(GL_PATCHES, part);
        } else if (part.firstIndex == 0) {
            const SharedMesh lines = m_meshes.normalLinesOf(object.mesh, object.matrix);
            lines->bind(*program, inputs, false);
            GpuMesh::draw(own ? GL_POINTS : GL_LINES, lines->mesh().parts[own ? 1 : 0]);
        }
    });
}

} // namespace lambent
