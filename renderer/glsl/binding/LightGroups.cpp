#include "binding/Clue.h"

namespace lambent::binding {
namespace {

using enum Meaning;

/// The inputs that describe one light, or one array of them.
struct Group {
    QString owner; ///< The struct that holds them; empty for loose ones.
    std::optional<LightKind> named;
    std::optional<int> number;
    QStringList strangers; ///< The "key" of keyLightColor.
    std::vector<const Clue*> members;

    bool has(std::initializer_list<Meaning> meanings) const
    {
        return std::ranges::any_of(
            members, [&](const Clue* clue) { return clue->input.isRead && clue->means(meanings); });
    }
    bool hasPosition() const { return has({LightPosition, ToLight}); }
    bool hasDirection() const { return has({LightDirection, LightToward, LightTarget}); }
    bool isPlaced() const { return hasPosition() || hasDirection(); }
    int size() const
    {
        int most = 1;
        for (const Clue* clue : members)
            most = std::max(most, clue->input.elements.back().index + 1);
        return most;
    }
};

std::optional<LightKind> kindNamed(const std::function<bool(const char*)>& has)
{
    if (has("spot"))
        return LightKind::Spot;
    if (has("directional"))
        return LightKind::Directional;
    return has("point") ? std::optional(LightKind::Point) : std::nullopt;
}

Group groupOf(const Clue& clue)
{
    const glsl::Input& input = clue.input;
    const QStringList path = input.name.split('.');
    const QStringList subscripted = input.elements.front().control.name.split('.');
    const Name& own = clue.reading.name;
    const bool namesLight = own.has("light") || own.has("directional");
    Group group{{},
                kindNamed([&](const char* idea) { return own.has(idea); }),
                namesLight ? own.number() : std::nullopt,
                namesLight ? own.strangers() : QStringList()};

    // A struct that is merely called "Lights" may hold several. An array, or a kind's name, tells that it is
    // one.
    for (qsizetype i = 0; i < input.parentTypes.size() && input.kind == glsl::InputKind::Uniform; ++i) {
        const Name instance(path[i]);
        const Name type(input.parentTypes[i]);
        const auto has = [&](const char* idea) { return instance.has(idea) || type.has(idea); };
        const bool isOne = subscripted[i].endsWith(']') || kindNamed(has);
        if (has("light") && (isOne || !namesLight))
            group = {path.first(i + 1).join('.'), kindNamed(has), instance.number()};
        if (has("light") && isOne)
            break;
    }
    return group;
}

/// Loose inputs seldom all spell their light's name alike.
bool belongsTo(const Group& part, const Group& whole)
{
    if (part.named && whole.named && part.named != whole.named)
        return false;
    if (part.number && whole.number && part.number != whole.number)
        return false;
    if (!part.isPlaced())
        return whole.isPlaced();
    // As lightPosition and spotDirection.
    return part.owner.isEmpty() && part.number == whole.number && !part.hasPosition() &&
           !whole.hasDirection() && whole.hasPosition() &&
           (part.named == LightKind::Spot ||
            std::ranges::any_of(part.members, [](const Clue* clue) { return clue->usage.aiming != 0; }));
}

std::vector<Group> findGroups(const Clues& clues)
{
    std::vector<Group> groups;
    for (const Clue& clue : clues) {
        if (!infoOf(clue.meaning()).is(MeaningInfo::OfLight) || clue.meaning() == LightCount ||
            clue.input.fromLibrary)
            continue;
        Group own = groupOf(clue);
        auto group = std::ranges::find_if(groups, [&](const Group& other) {
            return std::tie(other.owner, other.named, other.number, other.strangers) ==
                   std::tie(own.owner, own.named, own.number, own.strangers);
        });
        if (group == groups.end())
            group = groups.insert(group, std::move(own));
        group->members.push_back(&clue);
    }
    for (Group& part : groups) {
        Group* best = nullptr;
        const auto likeness = [&](const Group& whole) {
            return static_cast<int>(whole.named == part.named) + static_cast<int>(whole.number == part.number) +
                   static_cast<int>(whole.strangers == part.strangers);
        };
        for (Group& whole : groups)
            if (&whole != &part && belongsTo(part, whole) && (!best || likeness(whole) > likeness(*best)))
                best = &whole;
        if (best) {
            best->named = best->named ? best->named : part.isPlaced() ? part.named : std::nullopt;
            best->members.insert(best->members.end(), part.members.begin(), part.members.end());
            part.members.clear();
        }
    }
    std::erase_if(groups, [](const Group& group) { return group.members.empty(); });
    std::ranges::sort(groups, {}, [](const Group& group) {
        return std::tuple(!group.isPlaced(), group.number.value_or(0), group.members.front());
    });
    return groups;
}

LightKind kindOf(const Group& group)
{
    const auto any = [&](const std::function<bool(const Clue&)>& test) {
        return std::ranges::any_of(group.members, [&](const Clue* clue) { return test(*clue); });
    };
    if (group.owner == "gl_LightSource" ||
        group.has({LightType, LightIsDirectional, LightIsPlaced, LightIsSpot}) ||
        any([](const Clue& clue) { return clue.usage.testsW && clue.meaning() == LightPosition; }))
        return LightKind::Any;
    if (group.hasPosition() && group.hasDirection())
        return group.named == LightKind::Spot || any([](const Clue& clue) { return clue.usage.aiming != 0; }) ||
                       group.has({OuterCosine, OuterDegrees, OuterRadians, SpotExponent})
                   ? LightKind::Spot
                   : LightKind::Any;
    if (group.hasDirection())
        return LightKind::Directional;
    return group.named.value_or(group.hasPosition() ? LightKind::Point : LightKind::Any);
}

/// Of two cone angles, the one that is not called the outer is the inner.
void tellAnglesApart(const Group& group)
{
    constexpr std::array<std::pair<Meaning, Meaning>, 3> pairs{
        {{OuterCosine, InnerCosine}, {OuterDegrees, InnerDegrees}, {OuterRadians, InnerRadians}}};
    const auto named = std::ranges::find_if(
        group.members, [](const Clue* clue) { return clue->input.isRead && clue->reading.name.has("outer"); });
    const auto pairOf = [&](const Clue& clue) {
        return std::ranges::find(pairs, clue.meaning(), &std::pair<Meaning, Meaning>::first);
    };
    if (named == group.members.end() || pairOf(**named) == pairs.end())
        return;
    for (const Clue* clue : group.members) {
        if (!clue->isOpen || clue == *named || (pairOf(*clue) == pairs.end() && clue->meaning() != InnerCosine))
            continue;
        if (clue->isGuess()) // It has only met the outer one, whose unit it must then have.
            clue->conclude(pairOf(**named)->second, (*named)->isGuess());
        else if (pairOf(*clue) != pairs.end())
            clue->conclude(pairOf(*clue)->second, false);
    }
}

/// The intensity must count once.
void tellColorsApart(const Group& group)
{
    const auto isColor = [](const Clue* clue) {
        return clue->input.isRead && clue->input.type.rows > 1 && clue->means({LightRadiance, LightColor});
    };
    const bool hasColor = std::ranges::any_of(group.members, isColor);
    for (const Clue* clue : group.members)
        if (clue->isOpen && hasColor && clue->meaning() == LightRadiance && clue->input.type.rows == 1)
            clue->conclude(clue->reading.name.has("specular") ? Specular : LightIntensity, clue->isGuess());
    for (const Clue* clue : group.members)
        if (clue->isOpen && clue->meaning() == LightRadiance && group.has({LightIntensity}))
            clue->conclude(LightColor, clue->isGuess());
}

} // namespace

void groupLights(Clues& clues)
{
    std::map<LightKind, int> taken;
    std::optional<LightKind> counted;
    for (const Group& group : findGroups(clues)) {
        const auto settled = std::ranges::find(group.members, false, &Clue::isOpen);
        const LightKind kind = settled != group.members.end() ? (*settled)->binding().lights : kindOf(group);
        const int index = settled != group.members.end() ? (*settled)->binding().index : taken[kind];
        if (std::ranges::any_of(group.members, [](const Clue* clue) { return clue->input.isRead; })) {
            taken[kind] = std::max(taken[kind], index + group.size());
            counted = group.size() > 1 ? counted.value_or(kind) : counted;
        }
        for (const Clue* clue : group.members) {
            if (clue->isOpen) {
                clue->binding().lights = kind;
                clue->binding().index = std::min(index, highestBindingIndex);
            }
        }
        tellAnglesApart(group);
        tellColorsApart(group);
    }
    for (const Clue& clue : clues) {
        if (!clue.isOpen || clue.meaning() != LightCount)
            continue;
        const auto named = kindNamed([&](const char* idea) { return clue.reading.name.has(idea); });
        clue.binding().lights = named && (taken[*named] > 0 || counted != LightKind::Any)
                                    ? *named
                                    : counted.value_or(LightKind::Any);
    }
}

} // namespace lambent::binding
