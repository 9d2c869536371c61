#include "pacing/DrawObjects.h"

namespace lambent {

void drawObjects(const gl::Program& program, std::span<const Object> objects, gl::Inputs inputs, Pacer& pacer)
{
    forEachPart(objects, inputs, [&](const Object& object, const Part& part, Cull) {
        program.use(inputs);
        object.mesh->bind(program, inputs, object.vertexColors);
        pacer.drawTriangles(object.instances * part.primitiveCount(), [&](size_t first, size_t count) {
            drawRange(program, program.primitive(), part, first, count);
            return true;
        });
    });
}

} // namespace lambent
