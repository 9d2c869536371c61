#include "analysis/Arrows.h"

#include "base/ColorNames.h"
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
    if (const QString lower = last.toLower();
        lower.contains("refl") && !lower.contains("reflectan") && !lower.contains("reflectiv"))
        return 'R';
    if (name.has("normal"))
        return 'N';
    const bool points = name.has("direction") || name.has("vector") || name.has("to");
    if (variable.contains('.')) // A light's own direction is not the way to it.
        return 0;
    return points && name.has("light") ? 'L' : points && name.has("camera") ? 'V' : 0;
}

/// Takes the shader's vectors to world space: from the space in which they are most like the true ones.
glm::mat3 toWorldOf(const std::vector<std::pair<vec3, vec3>>& ownAndTrue, const Trace::Surface& surface,
                    const Camera& camera)
{
    const MeshPoint& point = surface.point;
    const vec3 tangent = point.tangent;
    const std::array<glm::mat3, 4> spaces{
        glm::mat3(1), glm::transpose(glm::mat3(viewMatrix(camera))), glm::mat3(surface.model),
        glm::mat3(tangent, glm::cross(point.normal, tangent) * point.tangent.w, point.normal)};
    constexpr float clearlyBetter = 0.04F;
    glm::mat3 best(1);
    float bestLikeness = -2;
    for (const glm::mat3& space : spaces) {
        float likeness = 0;
        for (const auto& [own, truth] : ownAndTrue)
            likeness += std::abs(glm::dot(unitOr(space * own, vec3(0)), unitOr(truth, vec3(0))));
        if (likeness > bestLikeness + clearlyBetter) {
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
    std::map<QString, vec3> own;
    for (const Run::Event* event : moment.events()) {
        const glsl::Site& site = moment.run().siteOf(*event);
        if (site.type.base != glsl::BaseType::Float || site.type.rows < 3 || site.type.columns > 1)
            continue;
        const vec3 value(event->numbers[0], event->numbers[1], event->numbers[2]);
        if (const char letter = letterOf(site.name, value); letter != 0 && !isLibraryPath(site.location.file))
            own[QString(letter)] = value;
        if (added.contains(site.name))
            own['+' + site.name] = value;
    }
    for (const QString likely : {"l", "v"})
        if (own.contains(likely))
            own.emplace(likely.toUpper(), own[likely]);
    const vec3 P = surface.point.position;
    const vec3 toEye = camera.position - P;
    const vec3 toLight = !light                                  ? vec3(0)
                         : light->type == LightType::Directional ? -light->direction
                                                                 : light->position - P;
    std::vector<std::pair<vec3, vec3>> ownAndTrue;
    for (const auto& [letter, truth] : {std::pair("N", surface.point.normal), {"V", toEye}, {"L", toLight}})
        if (own.contains(letter) &&
            (!own.contains("V") || *letter != 'L')) // The iteration may be another light's.
            ownAndTrue.emplace_back(own[letter], truth);
    const glm::mat3 toWorld = toWorldOf(ownAndTrue, surface, camera);

    std::vector<Arrow> arrows;
    const auto add = [&](const QString& key, vec3 otherwise) {
        const auto found = own.find(key);
        const bool has = found != own.end() && (own.contains("N") || key.startsWith('+'));
        const vec3 direction = unitOr(has ? toWorld * found->second : otherwise, vec3(0));
        if (direction != vec3(0))
            arrows.push_back({key.startsWith('+') ? key.mid(1) : key, direction});
        return direction;
    };
    const vec3 N = add("N", surface.point.normal);
    const vec3 L = add("L", toLight);
    const vec3 V = add("V", toEye);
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
    const QString name = site.name.section('.', -1);
    if (suggestsColor(name))
        return true;
    const bool geometric = letterOf(site.name, vec3(numbers[0], numbers[1], numbers[2])) != 0 ||
                           (site.name.size() <= 2 && QString("pqdtbnr").contains(site.name.at(0).toLower())) ||
                           hintOfName(name) == NameHint::Geometry;
    const vec3 value(numbers[0], numbers[1], numbers[2]);
    const bool isUnit = std::abs(glm::length(value) - 1) < 1e-3F && std::ranges::max(numbers.first(3)) < 1;
    return !geometric && !isUnit && std::ranges::all_of(numbers, [](double number) { return number >= 0; });
}

double degreesBetween(const Arrow& a, const Arrow& b)
{
    return glm::degrees(std::acos(std::clamp<double>(glm::dot(a.direction, b.direction), -1, 1)));
}

} // namespace lambent
