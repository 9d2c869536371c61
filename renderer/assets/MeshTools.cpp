#include "assets/MeshTools.h"

#include "scene/Pose.h"

#include <numeric>
#include <span>

namespace lambent {
namespace {

template <class T>
size_t hashOf(const T& value, size_t seed = 0)
{
    return qHashBits(&value, sizeof(value), seed);
}

struct Groups {
    std::vector<quint32> groupOf;
    std::vector<quint32> firstOf;
};

/// Numbers equal items alike. A flat table, since a node for each of millions of vertices is several times
/// slower.
template <class Hash, class Equal>
Groups groupEqual(size_t count, Hash hash, Equal equal)
{
    constexpr quint32 vacant = ~quint32{0};
    std::vector<quint32> table(16, vacant);
    Groups groups;
    const auto slotOf = [&](quint32 item) -> quint32& {
        const size_t mask = table.size() - 1;
        size_t slot = hash(item) & mask;
        while (table[slot] != vacant && !equal(groups.firstOf[table[slot]], item))
            slot = (slot + 1) & mask;
        return table[slot];
    };
    groups.groupOf.reserve(count);
    for (quint32 item = 0; item < count; ++item) {
        // Sized for the groups, which are about a sixth of the items, it stays in the cache.
        if (2 * groups.firstOf.size() >= table.size()) {
            table.assign(4 * table.size(), vacant);
            for (quint32 group = 0; group < groups.firstOf.size(); ++group)
                slotOf(groups.firstOf[group]) = group;
        }
        quint32& group = slotOf(item);
        if (group == vacant) {
            group = static_cast<quint32>(groups.firstOf.size());
            groups.firstOf.push_back(item);
        }
        groups.groupOf.push_back(group);
    }
    return groups;
}

void reindex(Mesh& mesh, const std::vector<quint32>& vertices, std::vector<quint32> indices)
{
    Mesh::forEachAttribute(mesh, [&vertices](MeshArray, auto& values) { values = selected(values, vertices); });
    mesh.indices = std::move(indices);
}

/// Gives each corner of each triangle a vertex of its own.
void separateCorners(Mesh& mesh)
{
    std::vector<quint32> indices(mesh.indices.size());
    std::iota(indices.begin(), indices.end(), 0);
    if (indices != mesh.indices || indices.size() != mesh.positions.size())
        reindex(mesh, mesh.indices, std::move(indices));
}

/// 1 if a triangle runs counterclockwise in the texture too, -1 if it is mirrored there, and 0 if it has no
/// area.
float turnOf(const Mesh& mesh, std::span<const quint32> corners)
{
    const glm::vec2 a = mesh.texCoords[corners[1]] - mesh.texCoords[corners[0]];
    const glm::vec2 b = mesh.texCoords[corners[2]] - mesh.texCoords[corners[0]];
    return glm::sign(a.x * b.y - b.x * a.y);
}

struct Corner {
    glm::vec3 faceNormal;
    float angle;
};

/// Of a mesh with separate corners.
Corner cornerOf(const Mesh& mesh, quint32 vertex)
{
    const quint32 first = vertex - vertex % 3;
    const glm::dvec3 here = mesh.positions[vertex];
    const glm::dvec3 a = glm::dvec3(mesh.positions[first + (vertex + 1) % 3]) - here;
    const glm::dvec3 b = glm::dvec3(mesh.positions[first + (vertex + 2) % 3]) - here;
    const glm::dvec3 cross = glm::cross(a, b);
    const double area = glm::length(cross);
    return {area > 0 ? cross / area : cross,
            std::atan2(static_cast<float>(area), static_cast<float>(glm::dot(a, b)))};
}

/// Weighing by angle makes the result independent of how a face was cut into triangles (Thürmer and Wüthrich
/// 1998).
glm::vec3 averageNear(std::span<const Corner> corners, glm::vec3 direction, float leastCosine)
{
    glm::vec3 sum(0);
    for (const Corner& corner : corners)
        if (glm::dot(corner.faceNormal, direction) >= leastCosine)
            sum += corner.faceNormal * corner.angle;
    return unitOr(sum, unitOr(direction, {0, 1, 0}));
}

} // namespace

void weld(Mesh& mesh)
{
    const auto hash = [&](quint32 i) {
        size_t seed = 0;
        Mesh::forEachAttribute(mesh, [&](MeshArray, const auto& values) {
            seed = values.empty() ? seed : hashOf(values[i], seed);
        });
        return seed;
    };
    const auto equal = [&](quint32 a, quint32 b) {
        bool same = true;
        Mesh::forEachAttribute(mesh, [&](MeshArray, const auto& values) {
            same = same && (values.empty() || values[a] == values[b]);
        });
        return same;
    };
    const Groups groups = groupEqual(mesh.positions.size(), hash, equal);
    for (quint32& index : mesh.indices)
        index = groups.groupOf[index];
    reindex(mesh, groups.firstOf, std::move(mesh.indices));
}

void makeMissingNormals(Mesh& mesh, float creaseDegrees)
{
    separateCorners(mesh);
    // Adding zero turns -0 into 0, which must hash alike.
    const Groups places = groupEqual(
        mesh.positions.size(), [&](quint32 i) { return hashOf(mesh.positions[i] + 0.0F); },
        [&](quint32 a, quint32 b) { return mesh.positions[a] == mesh.positions[b]; });
    std::vector<quint32> nextAtPlace(mesh.positions.size(), 0); // 0 ends a chain: it cannot follow anything.
    std::vector<quint32> lastAtPlace = places.firstOf;
    for (quint32 vertex = 0; vertex < nextAtPlace.size(); ++vertex)
        if (quint32& last = lastAtPlace[places.groupOf[vertex]]; last != vertex)
            nextAtPlace[std::exchange(last, vertex)] = vertex;

    constexpr size_t mostPairwise = 64; // Keeps the tip of a fine cone from taking quadratic time.
    const float creaseCosine = creaseDegrees >= 180 ? -2 : std::cos(glm::radians(creaseDegrees));
    const float smoothCosine = creaseDegrees >= 180 ? -2 : std::cos(glm::radians(creaseDegrees / 2));
    std::vector<Corner> corners;
    for (const quint32 first : places.firstOf) {
        corners.clear();
        for (quint32 vertex = first; corners.empty() || vertex != 0; vertex = nextAtPlace[vertex])
            corners.push_back(cornerOf(mesh, vertex));
        const glm::vec3 average = averageNear(corners, corners[0].faceNormal, -2);
        quint32 vertex = first;
        const bool smooth = std::ranges::all_of(corners, [&](const Corner& corner) {
            return corner.faceNormal == glm::vec3(0) || glm::dot(corner.faceNormal, average) >= smoothCosine;
        });
        for (const Corner& corner : corners) {
            const auto neighbors =
                corners.size() <= mostPairwise ? std::span<const Corner>(corners) : std::span(&corner, 1);
            if (glm::vec3& normal = mesh.normals[vertex]; normal == glm::vec3(0))
                normal = smooth ? average : averageNear(neighbors, corner.faceNormal, creaseCosine);
            vertex = nextAtPlace[vertex];
        }
    }
    weld(mesh);
}

std::vector<quint32> splitMirroredSeams(Mesh& mesh)
{
    const size_t count = mesh.texCoords.size();
    std::vector<float> turns(count); // That of the first triangle that has the vertex.
    std::vector<quint32> twins(count);
    std::vector<quint32> vertices(mesh.positions.size());
    std::iota(vertices.begin(), vertices.end(), 0);
    for (size_t i = 0; i < mesh.indices.size() && !mesh.texCoords.empty(); i += 3) {
        const auto corners = std::span(mesh.indices).subspan(i, 3);
        const float turn = turnOf(mesh, corners);
        for (quint32& corner : corners) {
            turns[corner] = turns[corner] == 0 ? turn : turns[corner];
            if (turn * turns[corner] >= 0)
                continue;
            if (twins[corner] == 0) {
                twins[corner] = static_cast<quint32>(vertices.size());
                vertices.push_back(corner);
            }
            corner = twins[corner];
        }
    }
    if (vertices.size() > mesh.positions.size())
        reindex(mesh, vertices, std::move(mesh.indices));
    return vertices;
}

void makeTangents(Mesh& mesh)
{
    mesh.tangents.assign(mesh.positions.size(), {0, 0, 0, 0});
    for (size_t i = 0; i < mesh.indices.size() && !mesh.texCoords.empty(); i += 3) {
        const auto corners = std::span(mesh.indices).subspan(i, 3);
        const auto edge = [&](size_t from, size_t to) {
            return mesh.positions[corners[to % 3]] - mesh.positions[corners[from]];
        };
        const glm::vec2 step1 = mesh.texCoords[corners[1]] - mesh.texCoords[corners[0]];
        const glm::vec2 step2 = mesh.texCoords[corners[2]] - mesh.texCoords[corners[0]];
        const float turn = turnOf(mesh, corners);
        const glm::vec3 alongU = turn * (edge(0, 1) * step2.y - edge(0, 2) * step1.y);
        const glm::vec3 alongV = turn * (edge(0, 2) * step1.x - edge(0, 1) * step2.x);
        for (size_t corner = 0; corner < 3; ++corner) {
            const glm::vec3 normal = mesh.normals[corners[corner]];
            const auto flattened = [normal](glm::vec3 vector) {
                return unitOr(vector - normal * glm::dot(normal, vector), {});
            };
            const float cosine =
                glm::dot(flattened(edge(corner, corner + 1)), flattened(edge(corner, corner + 2)));
            const glm::vec3 tangent = flattened(alongU);
            mesh.tangents[corners[corner]] +=
                std::acos(std::clamp(cosine, -1.0F, 1.0F)) *
                glm::vec4(tangent, glm::sign(glm::dot(glm::cross(normal, tangent), alongV)));
        }
    }
    for (size_t i = 0; glm::vec4 & tangent : mesh.tangents) {
        const glm::vec3 any = unitOr(glm::cross({0, 1, 0}, mesh.normals[i++]), {1, 0, 0});
        tangent = {unitOr(tangent, any), tangent.w < 0 ? -1 : 1};
    }
}

void addWhatIsMissing(Mesh& mesh)
{
    constexpr float creaseDegrees = 60;
    const auto pad = [&mesh](auto& values, const auto& filler) {
        if (!values.empty())
            values.resize(mesh.positions.size(), filler);
    };
    pad(mesh.texCoords, glm::vec2());
    pad(mesh.lightmapCoords, glm::vec2());
    pad(mesh.colors, glm::vec4(1));
    if (std::ranges::find(mesh.normals, glm::vec3(0)) != mesh.normals.end())
        makeMissingNormals(mesh, creaseDegrees);
    else if (mesh.positions.size() > mesh.indices.size() / 3) // With fewer, they are well shared already.
        weld(mesh);
    splitMirroredSeams(mesh);
    makeTangents(mesh);
}

Mesh withNormals(Mesh mesh, Normals normals)
{
    if (normals == Normals::Auto)
        return mesh;
    mesh.tangents.clear();
    if (normals == Normals::Smooth) {
        std::ranges::fill(mesh.normals, glm::vec3(0));
        makeMissingNormals(mesh, 180);
    } else {
        separateCorners(mesh);
        for (quint32 vertex = 0; vertex < mesh.normals.size(); ++vertex)
            mesh.normals[vertex] = unitOr(cornerOf(mesh, vertex - vertex % 3).faceNormal, mesh.normals[vertex]);
    }
    makeTangents(mesh);
    return mesh;
}

float bulgeOf(const Mesh& mesh)
{
    constexpr size_t mostSampled = 4096;
    if (mesh.positions.empty() || (!mesh.parts.empty() && mesh.parts.front().corners != 3))
        return 0;
    double sum = 0;
    double areas = 0;
    for (size_t i = 0; i + 3 <= mesh.indices.size(); i += 3 * (1 + mesh.indices.size() / 3 / mostSampled)) {
        const auto corners = std::span(mesh.indices).subspan(i, 3);
        const auto edge = [&](const auto& values, size_t from) {
            return values[corners[(from + 1) % 3]] - values[corners[from]];
        };
        // An arc over a chord e, whose normal changes by n along it, rises by e·n / 8.
        float rise = 0;
        for (size_t from = 0; from < 3; ++from)
            rise = std::max(rise, glm::dot(edge(mesh.positions, from), edge(mesh.normals, from)) / 8);
        const double area = glm::length(glm::cross(edge(mesh.positions, 0), edge(mesh.positions, 1)));
        sum += area * rise;
        areas += area;
    }
    return areas > 0 ? static_cast<float>(sum / areas) : 0;
}

QString lightmapObstacle(const Mesh& mesh)
{
    const std::vector<glm::vec2>& coords = mesh.lightmapCoords;
    if (coords.empty())
        return "it has no texture coordinates";
    constexpr float slack = 0.1F; // Atlases are often a little too large, which costs only their rim.
    if (std::ranges::any_of(coords,
                            [](glm::vec2 uv) { return glm::length(uv - glm::clamp(uv, 0.0F, 1.0F)) > slack; }))
        return "its texture coordinates go outside 0 to 1";

    constexpr int side = 256;
    std::vector<bool> covered(size_t{side} * side);
    int once = 0;
    int again = 0;
    const auto cross = [](glm::vec2 a, glm::vec2 b) { return a.x * b.y - a.y * b.x; };
    for (size_t i = 0; i < mesh.indices.size() && again <= side * side; i += 3) {
        const auto at = [&](size_t corner) { return coords[mesh.indices[i + corner]] * float{side}; };
        const glm::vec2 a = at(0), b = at(1), c = at(2);
        const glm::ivec2 low = glm::max(glm::floor(glm::min(a, glm::min(b, c))), 0.0F);
        const glm::ivec2 high = glm::min(glm::max(a, glm::max(b, c)), side - 1.0F);
        for (int y = low.y; y <= high.y; ++y) {
            for (int x = low.x; x <= high.x; ++x) {
                const glm::vec2 p = glm::vec2(x, y) + glm::vec2(0.4371F, 0.5619F); // Off every likely edge.
                const glm::vec3 sides(cross(b - a, p - a), cross(c - b, p - b), cross(a - c, p - c));
                if (std::abs(glm::dot(glm::sign(sides), glm::vec3(1))) < 3)
                    continue;
                auto texel = covered[static_cast<size_t>(y) * side + static_cast<size_t>(x)];
                ++(texel ? again : once);
                texel = true;
            }
        }
    }
    if (once == 0)
        return "its texture coordinates cover no area";
    return again > once / 50 ? "its texture coordinates overlap" : QString();
}

Mesh normalLines(const Mesh& mesh, glm::vec3 scale)
{
    constexpr float length = 0.16F;
    const auto cellOf = [&](quint32 i) {
        return std::array{glm::ivec3(glm::round(mesh.positions[i] / length)),
                          glm::ivec3(glm::round(mesh.normals[i] * 0.9F))};
    };
    const Groups cells = groupEqual(
        mesh.positions.size(), [&](quint32 i) { return hashOf(cellOf(i)); },
        [&](quint32 a, quint32 b) { return cellOf(a) == cellOf(b); });
    std::vector<quint32> ends;
    for (const quint32 vertex : cells.firstOf)
        ends.insert(ends.end(), 2, vertex);
    Mesh lines{selected(mesh.positions, ends), selected(mesh.normals, ends),
               selected(mesh.texCoords, ends), selected(mesh.tangents, ends),
               selected(mesh.colors, ends),    selected(mesh.lightmapCoords, ends)};
    for (size_t outer = 1; outer < ends.size(); outer += 2)
        lines.positions[outer] += length * unitOr(lines.normals[outer] / scale, {}) / scale;
    lines.indices.resize(ends.size());
    std::iota(lines.indices.begin(), lines.indices.end(), 0);
    for (quint32 foot = 0; foot < ends.size(); foot += 2)
        lines.indices.push_back(foot);
    lines.parts = {{0, ends.size()}, {ends.size(), ends.size() / 2}};
    return lines;
}

Mesh withPrimitive(Mesh mesh, Primitive primitive)
{
    if (primitive == Primitive::Triangles)
        return mesh;
    const std::vector<quint32> triangles = std::exchange(mesh.indices, {});
    for (Part& part : mesh.parts) {
        std::vector<std::pair<quint32, quint32>> ends;
        for (size_t i = 0; i < part.indexCount; ++i) {
            const size_t next = primitive == Primitive::Points ? i : i - i % 3 + (i + 1) % 3;
            ends.emplace_back(std::minmax(triangles[part.firstIndex + i], triangles[part.firstIndex + next]));
        }
        std::ranges::sort(ends);
        ends.erase(std::unique(ends.begin(), ends.end()), ends.end());
        part.firstIndex = mesh.indices.size();
        part.corners = primitive == Primitive::Lines ? 2 : 1;
        for (const auto& [one, other] : ends) {
            mesh.indices.push_back(one);
            if (primitive == Primitive::Lines)
                mesh.indices.push_back(other);
        }
        part.indexCount = mesh.indices.size() - part.firstIndex;
    }
    return mesh;
}

Mesh bareVertices(int count, Primitive primitive)
{
    const size_t corners = primitive == Primitive::Triangles ? 3 : primitive == Primitive::Lines ? 2 : 1;
    Mesh mesh;
    mesh.indices.resize(static_cast<size_t>(count) / corners * corners);
    std::iota(mesh.indices.begin(), mesh.indices.end(), 0U);
    mesh.parts = {{.indexCount = mesh.indices.size(), .corners = corners}};
    return mesh;
}

Mesh screenQuad()
{
    return {.positions = {{-1, -1, 0}, {1, -1, 0}, {-1, 1, 0}, {1, 1, 0}},
            .normals = std::vector<glm::vec3>(4, {0, 0, 1}),
            .texCoords = {{0, 0}, {1, 0}, {0, 1}, {1, 1}},
            .indices = {0, 1, 2, 2, 1, 3},
            .parts = {{.indexCount = 6}}};
}

} // namespace lambent
