#include "analysis/Arrows.h"

#include "binding/Vocabulary.h"
#include "scene/Pose.h"

namespace lambent {
namespace {

using glm::vec3;

/// Which of the five a variable's name stands for; in lower case if that is only likely, and 0 for none.
char letterOf(const QString& variable, vec3 value)
{
    const QString last = variable.section('.', -1);
    const binding::Name name(last);
    // Some books write s for L and E for V, but E is also the light that arrives.
    if (const QString letter = last.toUpper(); letter == "S" || letter == "E")
        return std::abs(glm::length(value) - 1) > 0.01F ? '\0' : letter == "S" ? 'l' : 'v';
    if (last.size() == 1)
        return QString("NLVRH").contains(last.toUpper()) ? last.toUpper().at(0).toLatin1() : '\0';
    if (name.has("color") || name.has("position") || name.has("intensity") || variable.contains('['))
        return 0;
    if (name.has("half"))
        return 'H';
    if (last.contains("refl", Qt::CaseInsensitive))
        return 'R';
    if (name.has("normal"))
        return 'N';
    const bool points = name.has("direction") || name.has("vector") || name.has("to");
    if (variable.contains('.')) // A light's own direction is not the way to it.
        return 0;
    return points && name.has("light") ? 'L' : points && name.has("camera") ? 'V' : 0;
}

/// Takes the shader's vectors to world space: from the space in which its normal is most like the mesh's.
glm::mat3 toWorldOf(vec3 normal, const Trace::Surface& surface, const Camera& camera)
{
    const MeshPoint& point = surface.point;
    const vec3 tangent = point.tangent;
    const std::array<glm::mat3, 4> spaces{
        glm::mat3(1), glm::transpose(glm::mat3(viewMatrix(camera))), glm::mat3(surface.model),
        glm::mat3(tangent, glm::cross(point.normal, tangent) * point.tangent.w, point.normal)};
    constexpr float clearlyBetter = 0.02F;
    glm::mat3 best(1);
    float bestLikeness = -2;
    for (const glm::mat3& space : spaces) {
        if (const float likeness = glm::dot(unitOr(space * normal, vec3(0)), point.normal);
            likeness > bestLikeness + clearlyBetter) {
            best = space;
            bestLikeness = likeness;
        }
    }
    return best;
}

} // namespace

std::vector<Arrow> arrowsOf(const Trace::Surface& surface, const Moment& moment, const Camera& camera,
                            const std::optional<Light>& light, const QStringList& added)
{
    // The last value of each, which is the one that has been normalized.
    std::map<QString, std::pair<QString, vec3>> own;
    for (const Run::Event* event : moment.events()) {
        const glsl::Site& site = moment.run().siteOf(*event);
        if (site.type.base != glsl::BaseType::Float || site.type.rows < 3 || site.type.columns > 1)
            continue;
        const vec3 value(event->numbers[0], event->numbers[1], event->numbers[2]);
        if (const char letter = letterOf(site.name, value); letter != 0 && !isLibraryPath(site.location.file))
            own[QString(letter)] = {site.name, value};
        if (added.contains(site.name))
            own['+' + site.name] = {site.name, value};
    }
    for (const QString likely : {"l", "v"})
        if (own.contains(likely))
            own.emplace(likely.toUpper(), own[likely]);
    const glm::mat3 toWorld = own.contains("N") ? toWorldOf(own["N"].second, surface, camera) : glm::mat3(1);

    std::vector<Arrow> arrows;
    const auto add = [&](const QString& key, vec3 otherwise) {
        const auto found = own.find(key);
        const bool has = found != own.end() && (own.contains("N") || key.startsWith('+'));
        const vec3 direction = unitOr(has ? toWorld * found->second.second : otherwise, vec3(0));
        if (direction != vec3(0))
            arrows.push_back({key.startsWith('+') ? key.mid(1) : key, has ? found->second.first : QString(),
                              direction, has ? glm::length(found->second.second) : 1});
        return direction;
    };
    const vec3 P = surface.point.position;
    const vec3 N = add("N", surface.point.normal);
    const vec3 L = add("L", !light                                  ? vec3(0)
                            : light->type == LightType::Directional ? -light->direction
                                                                    : light->position - P);
    const vec3 V = add("V", camera.position - P);
    add("R", glm::reflect(-L, N));
    add("H", L == vec3(0) ? L : L + V);
    for (const QString& name : added)
        add('+' + name, vec3(0));
    return arrows;
}

bool looksLikeColor(const glsl::Site& site, std::span<const double> numbers)
{
    if (site.type.base != glsl::BaseType::Float || site.type.rows < 3 || site.type.columns > 1)
        return false;
    const binding::Name name(site.name.section('.', -1));
    if (name.has("color") || name.has("diffuse") || name.has("specular") || name.has("ambient"))
        return true;
    const bool geometric =
        letterOf(site.name, vec3(numbers[0], numbers[1], numbers[2])) != 0 ||
        (site.name.size() <= 2 && QString("pqdtbnr").contains(site.name.at(0).toLower())) ||
        std::ranges::any_of(std::array{"position", "direction", "vector", "normal", "tangent", "to"},
                            [&](const char* word) { return name.has(word); });
    return !geometric && std::ranges::all_of(numbers, [](double number) { return number >= 0; });
}

double degreesBetween(const Arrow& a, const Arrow& b)
{
    return glm::degrees(std::acos(std::clamp<double>(glm::dot(a.direction, b.direction), -1, 1)));
}

} // namespace lambent
