#pragma once

#include <array>
#include <utility>

namespace lambent {

inline constexpr std::pair leastOpenGl{3, 3};

/// Newest first. NVIDIA gives the very version that is asked for, where others give the newest that they have.
inline constexpr auto openGlVersions =
    std::to_array<std::pair<int, int>>({{4, 6}, {4, 5}, {4, 4}, {4, 3}, {4, 2}, {4, 1}, {4, 0}, leastOpenGl});

} // namespace lambent
