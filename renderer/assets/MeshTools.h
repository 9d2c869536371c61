#pragma once

#include "assets/Mesh.h"

// Each takes time in proportion to the mesh.

namespace lambent {

/// A mesh of the chosen vertices, in that order, without indices or parts.
Mesh selectVertices(const Mesh& mesh, const std::vector<quint32>& chosen);

/// Merges vertices that are alike in every attribute.
void weld(Mesh& mesh);

/// Replaces each zero normal with the average of the faces that meet there at less than `creaseDegrees`.
void makeMissingNormals(Mesh& mesh, float creaseDegrees);

/// Where a texture is mirrored, the two sides need opposite tangents. This gives each its own vertices.
/// Returns the vertex that each one has been made from.
std::vector<quint32> splitMirroredSeams(Mesh& mesh);

void makeTangents(Mesh& mesh);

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
