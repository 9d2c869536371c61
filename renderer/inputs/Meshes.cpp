#include "inputs/Meshes.h"

#include "assets/MeshTools.h"
#include "assets/Rig.h"
#include "assets/Shapes.h"
#include "base/Color.h"
#include "scene/SceneDescription.h"

namespace lambent {
namespace {

template <class T>
gl::Buffer makeBuffer(GLenum target, const std::vector<T>& values)
{
    gl::Buffer buffer;
    glBindBuffer(target, buffer.name());
    glBufferData(target, static_cast<GLsizeiptr>(values.size() * sizeof(T)), values.data(), GL_STATIC_DRAW);
    return buffer;
}

void setConstant(const gl::Program::Attribute& attribute, const gl::Numbers& numbers)
{
    const auto rows = static_cast<int>(numbers.size()) / attribute.columns;
    for (int column = 0; column < attribute.columns; ++column) {
        glm::dvec4 value(0, 0, 0, 1);
        for (int row = 0; row < std::min(rows, 4); ++row)
            value[row] = std::clamp(numbers[column * rows + row], -1e9, 1e9);
        const GLuint location = attribute.location + static_cast<GLuint>(column);
        if (attribute.isWhole)
            glVertexAttribI4iv(location, glm::value_ptr(glm::ivec4(value)));
        else
            glVertexAttrib4dv(location, glm::value_ptr(value));
    }
}

} // namespace

GpuMesh::GpuMesh(std::shared_ptr<const Mesh> mesh)
    : m_mesh(std::move(mesh)), m_bounds(lambent::boundsOf(*m_mesh)), m_bulge(bulgeOf(*m_mesh))
{
    glBindVertexArray(m_vertexArray.name());
    Mesh::forEachAttribute(*m_mesh, [&]<class T>(MeshArray which, const std::vector<T>& values) {
        if (!values.empty())
            m_arrays.emplace(which, Array{makeBuffer(GL_ARRAY_BUFFER, values), T::length()});
    });
    m_indices = makeBuffer(GL_ELEMENT_ARRAY_BUFFER, m_mesh->indices);
}

const Bounds& GpuMesh::boundsOf(size_t part) const
{
    const auto [entry, isNew] = m_partBounds.try_emplace(part);
    const Part& own = m_mesh->parts[part];
    for (size_t index = 0; isNew && index < own.indexCount; ++index)
        entry->second.add(m_mesh->positions[m_mesh->indices[own.firstIndex + index]]);
    return entry->second;
}

const GpuMesh::Array* GpuMesh::arrayOf(MeshArray which) const
{
    if (which > lastStoredArray && !m_arrays.contains(which))
        if (const std::vector<glm::vec4> derived = deriveArray(*m_mesh, which); !derived.empty())
            m_arrays.emplace(which, Array{makeBuffer(GL_ARRAY_BUFFER, derived), 4});
    const auto found = m_arrays.find(which);
    return found != m_arrays.end() ? &found->second : nullptr;
}

void GpuMesh::bind(const gl::Program& program, const gl::Inputs& inputs, bool vertexColors) const
{
    constexpr GLuint leastLocations = 16;
    glBindVertexArray(m_vertexArray.name());
    for (GLuint location = 0; location < leastLocations; ++location)
        glDisableVertexAttribArray(location);
    for (const gl::Program::Attribute& attribute : program.attributes()) {
        const gl::Input* input = inputs.find(attribute.key);
        if (const auto* numbers = std::get_if<gl::Numbers>(input)) {
            setConstant(attribute, *numbers);
            continue;
        }
        const gl::Stream usual{std::min(static_cast<MeshArray>(attribute.location), lastStoredArray)};
        const gl::Stream& stream = std::get_if<gl::Stream>(input) ? std::get<gl::Stream>(*input) : usual;
        if (const Array* array =
                stream.array != MeshArray::Color || vertexColors ? arrayOf(stream.array) : nullptr) {
            glBindBuffer(GL_ARRAY_BUFFER, array->buffer.name());
            glVertexAttribPointer(attribute.location, array->components, GL_FLOAT, GL_FALSE, 0, nullptr);
            glEnableVertexAttribArray(attribute.location);
        } else {
            glVertexAttrib4fv(attribute.location, glm::value_ptr(stream.otherwise));
        }
    }
}

void GpuMesh::draw(GLenum primitive, const Part& part, size_t instances)
{
    if (primitive == GL_PATCHES)
        glPatchParameteri(GL_PATCH_VERTICES, static_cast<GLint>(part.corners));
    else if (primitive == GL_TRIANGLES && part.corners < 3)
        primitive = part.corners == 2 ? GL_LINES : GL_POINTS;
    glDrawElementsInstanced(primitive, static_cast<GLsizei>(part.indexCount), GL_UNSIGNED_INT,
                            reinterpret_cast<const void*>(part.firstIndex * sizeof(quint32)),
                            static_cast<GLsizei>(instances));
}

SharedMesh Meshes::get(const Shape& shape, const Assets& assets, bool decode)
{
    const std::shared_ptr<const Mesh> imported = assets.value(shape.source).mesh;
    if (!imported && !builtInShapes().contains(shape.source))
        return nullptr;
    decode = decode && imported && imported->colorsAreSrgb && !imported->colors.empty();
    return m_meshes.get({shape, imported, decode}, [&] {
        if (imported && shape.normals == Normals::Auto && !decode)
            return GpuMesh(imported);
        Mesh mesh = withNormals(imported ? *imported : makeShape(shape.source, shape.detail), shape.normals);
        if (decode)
            for (glm::vec4& color : mesh.colors)
                color = {decodeSrgb(color), color.a};
        return GpuMesh(std::make_shared<const Mesh>(std::move(mesh)));
    });
}

SharedMesh Meshes::posed(const Model& model, const Assets& assets, bool decode, double time)
{
    const std::shared_ptr<const Mesh> still = assets.value(model.shape.source).mesh;
    const Rig::Clip* clip = still && still->rig ? still->rig->clipFor(model.animation) : nullptr;
    if (!clip)
        return get(model.shape, assets, decode);
    const double within = clip->timeAt(time);
    return m_poses.get(
        {still, model.shape.normals, static_cast<size_t>(clip - still->rig->clips.data()), within}, [&] {
            Mesh mesh = *get({model.shape.source}, assets, decode)->sharedMesh();
            still->rig->pose(mesh, clip, within);
            return GpuMesh(std::make_shared<const Mesh>(withNormals(std::move(mesh), model.shape.normals)));
        });
}

SharedMesh Meshes::asPrimitive(const SharedMesh& mesh, Primitive primitive)
{
    if (primitive == Primitive::Triangles)
        return mesh;
    return m_asPrimitives.get({mesh, primitive}, [&] {
        return GpuMesh(std::make_shared<const Mesh>(withPrimitive(mesh->mesh(), primitive)));
    });
}

SharedMesh Meshes::bare(int vertices, Primitive primitive)
{
    return m_bare.get({vertices, primitive},
                      [&] { return GpuMesh(std::make_shared<const Mesh>(bareVertices(vertices, primitive))); });
}

SharedMesh Meshes::screen(bool isSquare)
{
    return m_screens.get(isSquare, [isSquare] {
        return GpuMesh(
            std::make_shared<const Mesh>(isSquare ? screenQuad() : bareVertices(3, Primitive::Triangles)));
    });
}

SharedMesh Meshes::normalLinesOf(const SharedMesh& mesh, const glm::mat4& matrix)
{
    // Rounded, or each turn of a spinning model would look like a new scale.
    const glm::vec3 exact(glm::length(matrix[0]), glm::length(matrix[1]), glm::length(matrix[2]));
    const glm::vec3 scale = glm::max(glm::round(exact * 1024.0F), 1.0F) / 1024.0F;
    return m_normalLines.get(
        {mesh, scale}, [&] { return GpuMesh(std::make_shared<const Mesh>(normalLines(mesh->mesh(), scale))); });
}

} // namespace lambent
