#pragma once

namespace lambent {

/// The arrays that a mesh can feed an attribute from. The number of each one up to LightmapCoord is also the
/// location at which an attribute gets it by default. The last two are worked out from the others when needed.
enum class MeshArray { Position, Normal, TexCoord, Tangent, Color, LightmapCoord, Bitangent, NormalWithZeroW };

inline constexpr MeshArray lastStoredArray = MeshArray::LightmapCoord;

} // namespace lambent
