#include "assets/Polygons.h"

#include <algorithm>

namespace lambent {
namespace {

/// Clipping ears takes quadratic time. A polygon with more corners is nearly always a disk.
constexpr size_t mostClipped = 1024;

class Polygon {
public:
    Polygon(std::span<const quint32> corners, std::span<const glm::vec3> positions)
        : m_left(corners.begin(), corners.end()), m_positions(positions)
    {
        for (size_t i = 1; i + 1 < m_left.size(); ++i)
            m_normal += glm::cross(at(i) - at(0), at(i + 1) - at(0));
    }

    void cutInto(std::vector<quint32>& triangles)
    {
        // If a whole round finds no ear, the polygon crosses itself, and any cut will do.
        for (size_t tip = 1, misses = 0;
             m_left.size() > 3 && m_left.size() <= mostClipped && misses < m_left.size();) {
            if (isEar(tip)) {
                triangles.insert(triangles.end(),
                                 {corner(tip + m_left.size() - 1), corner(tip), corner(tip + 1)});
                m_left.erase(m_left.begin() + static_cast<ptrdiff_t>(tip));
                tip %= m_left.size();
                misses = 0;
            } else {
                tip = (tip + 1) % m_left.size();
                ++misses;
            }
        }
        for (size_t i = 1; i + 1 < m_left.size(); ++i)
            triangles.insert(triangles.end(), {m_left[0], m_left[i], m_left[i + 1]});
    }

private:
    quint32 corner(size_t index) const { return m_left[index % m_left.size()]; }
    glm::dvec3 at(size_t index) const { return m_positions[corner(index)]; }
    double turn(glm::dvec3 a, glm::dvec3 b, glm::dvec3 c) const
    {
        return glm::dot(glm::cross(b - a, c - a), m_normal);
    }

    bool isEar(size_t tip) const
    {
        const glm::dvec3 a = at(tip + m_left.size() - 1);
        const glm::dvec3 b = at(tip);
        const glm::dvec3 c = at(tip + 1);
        return turn(a, b, c) > 0 && std::ranges::none_of(m_left, [&](quint32 other) {
                   const glm::dvec3 p = m_positions[other];
                   return p != a && p != b && p != c && turn(a, b, p) >= 0 && turn(b, c, p) >= 0 &&
                          turn(c, a, p) >= 0;
               });
    }

    std::vector<quint32> m_left;
    std::span<const glm::vec3> m_positions;
    glm::dvec3 m_normal{0};
};

} // namespace

void triangulate(std::span<const quint32> corners, std::span<const glm::vec3> positions,
                 std::vector<quint32>& triangles)
{
    if (corners.size() == 3)
        triangles.insert(triangles.end(), corners.begin(), corners.end());
    else
        Polygon(corners, positions).cutInto(triangles);
}

} // namespace lambent
