#pragma once

#include "gl/Program.h"
#include "inputs/Meshes.h"
#include "inputs/Textures.h"
#include "inputs/View.h"
#include "linking/Reads.h"
#include "programs/Snapshot.h"
#include "scene/ProgramPlaces.h"

#include <functional>
#include <span>

namespace lambent {

class Feeder;

/// The model, a prop or the floor, ready to draw.
struct Object {
    struct Look {
        Material material;
        gl::Sampling diffuseMap;
        gl::Sampling normalMap;
        std::array<gl::Sampling, FactorMapCount> factorMaps; ///< White where the part has no such map.
        bool isDrawn = true; ///< It is false where another program draws the part.
    };

    int index = 0; ///< 0 for the model, from 1 for props.
    SharedMesh mesh;
    glm::mat4 matrix{1};
    bool vertexColors = true;
    std::vector<Look> looks; ///< One for each part of the mesh.
    gl::SharedTexture lightmap;
    size_t instances = 1;
    const Feeder* feeder = nullptr; ///< Of the program that draws it.
};

/// Leaves out models that have not been loaded. `reads` are those of the program that will draw them.
std::vector<Object> placeObjects(const Snapshot& snapshot, double time, const glsl::Reads& reads,
                                 Meshes& meshes, Textures& textures);

/// The bounds are in world space, and leave out the floor.
Bounds boundsOf(std::span<const Object> objects);

/// Sets the uniforms of each part of each object in turn, and calls `visit` for it.
void forEachPart(std::span<const Object> objects, gl::Inputs& inputs,
                 const std::function<void(const Object&, const Part&)>& visit);

/// An object that draws this mesh of one part, with the model's place, material and maps if there is a model.
Object standIn(std::span<const Object> objects, SharedMesh mesh);

/// Draws some of a part's primitives, which are numbered through all of its instances. The program must be in
/// use, and the part's mesh bound.
void drawRange(const gl::Program& program, GLenum primitive, const Part& part, size_t first, size_t count);

/// All that decides what drawObjects() draws, to tell when a cached result still holds. Only the uniforms that
/// the linker has kept are in it.
struct DrawKey {
    std::shared_ptr<const gl::Program> program;
    std::vector<SharedMesh> meshes;
    std::vector<gl::Input> uniforms;

    bool operator==(const DrawKey&) const = default;
};

DrawKey keyOf(std::shared_ptr<const gl::Program> program, std::span<const Object> objects, gl::Inputs inputs);

} // namespace lambent
