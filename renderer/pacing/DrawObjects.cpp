#include "pacing/DrawObjects.h"

namespace lambent {

void drawObjects(const gl::Program& program, std::span<const Object> objects, gl::Inputs inputs, Pacer& pacer)
{
    forEachPart(objects, inputs, [&](const Object& object, const Part& part) {
        program.use(inputs);
        object.mesh->bind(program, inputs, object.vertexColors);
        pacer.drawTriangles(part.indexCount / 3, [&](size_t first, size_t count) {
            GpuMesh::draw(program.primitive(), rangeOf(part, first, count));
            return true;
        });
    });
}

} // namespace lambent
