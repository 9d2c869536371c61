#pragma once

#include "gl/Program.h"
#include "inputs/DrawnMaterial.h"
#include "inputs/Meshes.h"
#include "inputs/View.h"
#include "programs/MaterialCode.h"
#include "programs/Snapshot.h"
#include "scene/ProgramPlaces.h"

#include <functional>
#include <span>

namespace lambent {

class Feeder;

/// What overBackground() in lambent/maps.glsl returns.
enum class TransmissionDraw { Whole, Tint, Color };

/// The model, a prop or the floor, ready to draw.
struct Object {
    /// One draw of one part.
    struct Look {
        size_t part = 0;
        std::shared_ptr<const DrawnMaterial> drawn;
        Cull cull = Cull::None; ///< It goes before the program's.
        /// Only fragments with an opacity from the first of these up to the second are drawn.
        glm::vec2 opacities{0, 2};
        OpacityUse opacityUse = OpacityUse::Nothing;
        TransmissionDraw transmissionDraw = TransmissionDraw::Whole;
    };

    int index = 0; ///< 0 for the model, from 1 for props.
    SharedMesh mesh;
    glm::mat4 matrix{1};
    bool vertexColors = true;
    std::vector<Look> looks; ///< In the order of drawing.
    gl::SharedTexture lightmap;
    size_t instances = 1;
    const Feeder* feeder = nullptr; ///< Of the program that draws it.
};

/// Leaves out models that have not been loaded. `program` is the one that will draw them.
std::vector<Object> placeObjects(const Snapshot& snapshot, double time, const glsl::ProgramSource& program,
                                 Meshes& meshes, Textures& textures);

/// The bounds are in world space, and leave out the floor.
Bounds boundsOf(std::span<const Object> objects);

/// Sets the uniforms of each part of each object in turn, and calls `visit` for it, with the side of it that is
/// culled whatever the program says.
void forEachPart(std::span<const Object> objects, gl::Inputs& inputs,
                 const std::function<void(const Object&, const Part&, Cull)>& visit);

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
