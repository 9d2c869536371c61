#pragma once

#include "assets/Assets.h"
#include "base/RecentCache.h"
#include "gl/Objects.h"
#include "gl/Program.h"

namespace lambent {

class GpuMesh {
public:
    explicit GpuMesh(std::shared_ptr<const Mesh> mesh);

    const Mesh& mesh() const { return *m_mesh; }
    const std::shared_ptr<const Mesh>& sharedMesh() const { return m_mesh; }
    const Bounds& bounds() const { return m_bounds; }

    const Bounds& boundsOf(size_t part) const;
    float bulge() const { return m_bulge; }

    /// Points the program's attributes at what `inputs` names for them, or else at the array that is usual for
    /// their location. Without `vertexColors`, it is as if the mesh had none.
    void bind(const gl::Program& program, const gl::Inputs& inputs, bool vertexColors) const;
    /// Call bind() first.
    static void draw(GLenum primitive, const Part& part, size_t instances = 1);

private:
    struct Array {
        gl::Buffer buffer;
        int components = 0;
    };

    /// Null if the mesh lacks it.
    const Array* arrayOf(MeshArray which) const;

    std::shared_ptr<const Mesh> m_mesh;
    Bounds m_bounds;
    float m_bulge;
    gl::VertexArray m_vertexArray;
    gl::Buffer m_indices;
    /// Those that are derived from others are made when first wanted.
    mutable std::map<MeshArray, Array> m_arrays;
    mutable std::map<size_t, Bounds> m_partBounds;
};

using SharedMesh = std::shared_ptr<const GpuMesh>;

class Meshes {
public:
    /// Null for a model that is not among the assets. `decode` makes vertex colors linear, as for textures.
    SharedMesh get(const Shape& shape, const Assets& assets, bool decode);
    /// The same, as the model's animation has it at that time.
    SharedMesh posed(const Model& model, const Assets& assets, bool decode, double time);
    SharedMesh asPrimitive(const SharedMesh& mesh, Primitive primitive);
    /// See bareVertices().
    SharedMesh bare(int vertices, Primitive primitive);
    /// What covers the view: a square, or one triangle for a vertex shader that reads no attribute.
    SharedMesh screen(bool isSquare);
    /// Lines that point along the normals once `matrix` has moved them.
    SharedMesh normalLinesOf(const SharedMesh& mesh, const glm::mat4& matrix);

private:
    RecentCache<std::tuple<Shape, std::shared_ptr<const Mesh>, bool>, GpuMesh> m_meshes{6};
    RecentCache<std::tuple<std::shared_ptr<const Mesh>, Normals, size_t, double>, GpuMesh> m_poses{4};
    RecentCache<std::pair<SharedMesh, glm::vec3>, GpuMesh> m_normalLines{4};
    RecentCache<std::pair<SharedMesh, Primitive>, GpuMesh> m_asPrimitives{4};
    RecentCache<std::pair<int, Primitive>, GpuMesh> m_bare{2};
    RecentCache<bool, GpuMesh> m_screens{2};
};

} // namespace lambent
