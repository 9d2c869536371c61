#pragma once

#include "assets/Mesh.h"

// Each takes time in proportion to the mesh.

namespace lambent {

/// The chosen values, in that order. There are none of an attribute that a mesh lacks.
template <class T>
std::vector<T> selected(const std::vector<T>& values, const std::vector<quint32>& chosen)
{
    std::vector<T> result(values.empty() ? 0 : chosen.size());
    for (size_t i = 0; i < result.size(); ++i)
        result[i] = values[chosen[i]];
    return result;
}

/// Merges vertices that are alike in every attribute.
void weld(Mesh& mesh);

/// Replaces each zero normal with the average of the faces that meet there at less than `creaseDegrees`.
void makeMissingNormals(Mesh& mesh, float creaseDegrees);

/// Where a texture is mirrored, the two sides need opposite tangents. This gives each its own vertices.
/// Returns the vertex that each one has been made from.
std::vector<quint32> splitMirroredSeams(Mesh& mesh);

/// By MikkTSpace's rules (Mikkelsen 2008), which normal maps are baked for: each triangle's direction is laid
/// into the plane of the vertex's normal, and counts by the angle that the triangle has there.
void makeTangents(Mesh& mesh);

/// Finishes a mesh as a file has given it: welds it, and makes tangents and the normals that are zero. The
/// triangles and their corners keep their order.
void addWhatIsMissing(Mesh& mesh);

Mesh withNormals(Mesh mesh, Normals normals);

/// How far, typically, the rounded surface that the normals describe rises above the flat triangles.
float bulgeOf(const Mesh& mesh);

/// Why the mesh cannot hold a lightmap; empty if it can.
QString lightmapObstacle(const Mesh& mesh);

/// Pairs of vertices, from the surface out along the normal, thinned so that the lines can be told apart.
/// They point the right way once the mesh has been scaled by `scale`. A second part lists their feet alone.
Mesh normalLines(const Mesh& mesh, glm::vec3 scale);

/// The mesh as its edges or as its vertices, each once in every part that has it.
Mesh withPrimitive(Mesh mesh, Primitive primitive);

/// So many vertices without any attribute, for a vertex shader that places them itself.
Mesh bareVertices(int count, Primitive primitive);

/// Two triangles from -1 to 1 in x and y, with texture coordinates from 0 to 1.
Mesh screenQuad();

} // namespace lambent
