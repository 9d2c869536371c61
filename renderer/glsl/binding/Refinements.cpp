#include "binding/Clue.h"

namespace lambent::binding {
namespace {

using enum Meaning;

bool anyMeans(const Clues& clues, std::initializer_list<Meaning> meanings)
{
    return std::ranges::any_of(clues,
                               [&](const Clue& clue) { return clue.input.isRead && clue.means(meanings); });
}

/// What the name says a vector is may not be what it is used as, and never tells which way it points.
void refineLightVector(const Clue& clue)
{
    const Usage& usage = clue.usage;
    const int facing = usage.facing(Usage::Vague);
    if (clue.meaning() == LightPosition ? usage.isOffset || usage.testsW : usage.meetsSurface)
        clue.conclude(LightPosition, false);
    else if (usage.aiming != 0)
        clue.conclude(usage.aiming > 0 ? LightDirection : LightToward, false);
    else if (facing != 0)
        clue.conclude(facing > 0 ? LightToward : LightDirection, usage.facing(Usage::Dotted) == 0);
    else if (clue.meaning() == LightDirection && !clue.input.fromDialect)
        clue.conclude(LightDirection, true);
}

void refineCone(const Clue& clue)
{
    const double unit = clue.usage.radiansPerUnit;
    const Name& name = clue.reading.name;
    const bool inner = clue.meaning() == InnerCosine;
    const bool evident = unit > 0 || clue.usage.isConeCosine || name.has("cosine") || name.has("degrees") ||
                         clue.input.fromDialect;
    constexpr double between = 0.1; // Degrees have 0.017.
    if (unit > between)
        clue.conclude(inner ? InnerRadians : OuterRadians, clue.isGuess());
    else if (unit > 0 || name.has("degrees") ||
             (clue.input.fromDialect && !name.has("cosine") && !clue.usage.isConeCosine && name.has("=cutoff")))
        clue.conclude(inner ? InnerDegrees : OuterDegrees, clue.isGuess());
    else
        clue.conclude(clue.meaning(), clue.isGuess() || !evident);
}

/// A kind that is not tested for is what an `else` takes, so any number that is left will do.
void numberTypes(const Clue& clue)
{
    auto codes = clue.usage.typeCodes;
    for (int kind = 0; std::optional<double> & code : codes) {
        for (double free = kind; !code; ++free)
            code = std::ranges::count(codes, free) == 0 ? std::optional(free) : std::nullopt;
        clue.binding().typeCodes[kind++] = static_cast<float>(std::clamp(*code, -1e6, 1e6));
    }
}

void refineNumber(const Clue& clue)
{
    const Usage& usage = clue.usage;
    const Name& name = clue.reading.name;
    const bool unknown = clue.meaning() == Control && clue.isGuess();
    const bool vague = unknown || clue.isGuess();
    if (usage.shapesCone && !clue.means({Shininess}) && !clue.input.type.isWhole()) {
        clue.conclude(SpotExponent, unknown);
    } else if (usage.boundsCone && vague && !clue.input.type.isWhole()) {
        clue.conclude(name.has("inner") ? InnerCosine : OuterCosine, !name.has("cone"));
    } else if (usage.distancePower >= 0 && usage.distancePower <= 2 && vague && !clue.input.type.isWhole()) {
        constexpr std::array terms{ConstantFalloff, LinearFalloff, QuadraticFalloff};
        clue.conclude(terms[static_cast<size_t>(usage.distancePower)], unknown);
    } else if (usage.exponentFactor > 0 && (unknown || clue.means({Specular, LightIntensity}) ||
                                            (clue.meaning() == Control && name.has("=alpha")))) {
        clue.conclude(Shininess, unknown && !name.has("exponent"));
    } else if (clue.means({ConstantFalloff, LinearFalloff, QuadraticFalloff}) && usage.distancePower < 0 &&
               !clue.reading.mentions("light") && !clue.reading.mentions("falloff")) {
        clue.conclude(Control, true);
    }
    if (clue.means({InnerCosine, OuterCosine}))
        refineCone(clue);
    if (clue.meaning() == Shininess && usage.dividesAngle && usage.exponentFactor == 0)
        clue.conclude(HighlightWidth, clue.isGuess());
    if (clue.meaning() == LightType)
        numberTypes(clue);
}

/// A vector whose name says nothing, in any language that the vocabulary knows.
void guessVector(const Clue& clue, const Clues& all)
{
    const Usage& usage = clue.usage;
    const bool hasLight = anyMeans(all, {LightPosition, LightDirection, LightToward});
    if (usage.meetsSurface && usage.shines && !hasLight)
        clue.conclude(LightPosition, true);
    else if (usage.meetsSurface && hasLight && !anyMeans(all, {CameraPosition}))
        clue.conclude(CameraPosition, true);
    else if (usage.aiming != 0)
        clue.conclude(usage.aiming > 0 ? LightDirection : LightToward, true);
    else if (usage.facing(Usage::Dotted) != 0 && !usage.isOffset && !hasLight)
        clue.conclude(usage.facing(Usage::Dotted) > 0 ? LightToward : LightDirection, true);
}

/// Of several that might be the same thing, a sure one has it, or else the first.
void dropSecondGuesses(Clues& clues)
{
    for (const Clue& clue : clues) {
        const bool perLight = infoOf(clue.meaning()).is(MeaningInfo::OfLight);
        // As in color1 and color2.
        const bool anyColor = clue.meaning() == Diffuse && !clue.reading.mentions("diffuse") &&
                              !clue.reading.mentions("material");
        if (!clue.isOpen || !(clue.isGuess() || anyColor) || perLight || clue.input.type.columns > 1 ||
            clue.input.kind != glsl::InputKind::Uniform)
            continue;
        const auto isRival = [&](const Clue& other) {
            return &other != &clue && other.input.isRead && other.meaning() == clue.meaning() &&
                   other.input.type.rows / 3 == clue.input.type.rows / 3 &&
                   ((clue.isGuess() && !other.isGuess()) ||
                    (&other < &clue && other.isGuess() == clue.isGuess()));
        };
        if (clue.meaning() != Control && std::ranges::any_of(clues, isRival))
            clue.conclude(Control, true);
    }
}

} // namespace

void refineByUse(Clues& clues)
{
    for (const Clue& clue : clues) {
        if (!clue.isOpen || clue.input.kind != glsl::InputKind::Uniform)
            continue;
        if (clue.means({LightPosition, LightDirection, LightToward}))
            refineLightVector(clue);
        else if (clue.input.takes(Shininess))
            refineNumber(clue);
        if (clue.means({Shininess, ShininessMap}) && clue.usage.exponentFactor > 0)
            clue.binding().scale = static_cast<float>(std::clamp(1 / clue.usage.exponentFactor, 1e-6, 1e6));
    }
    // Twice, since the camera can be told only once the light is known.
    for (int round = 0; round < 2; ++round)
        for (const Clue& clue : clues)
            if (clue.isOpen && clue.meaning() == Control && clue.isGuess() && clue.input.takes(LightDirection))
                guessVector(clue, clues);
    dropSecondGuesses(clues);
}

void shareOut(Clues& clues)
{
    const auto others = [&](const Clue& clue, std::initializer_list<Meaning> meanings,
                            const std::function<bool(const Clue&)>& test) {
        return std::ranges::any_of(clues, [&](const Clue& other) {
            return &other != &clue && other.input.isRead && other.means(meanings) && test(other);
        });
    };
    const auto any = [](const Clue&) { return true; };
    const bool isLit = anyMeans(clues, {LightPosition, LightDirection, LightToward, ToLight});
    const auto isVector = [](const Clue& other) { return other.input.type.rows > 1; };
    for (const Clue& clue : clues) {
        if (!clue.isOpen)
            continue;
        const Name& name = clue.reading.name;
        // "ambientColor" beside "ambientLight" is the material's.
        if (clue.meaning() == AmbientLight && isVector(clue) && !name.has("light") && !name.has("intensity") &&
            !anyMeans(clues, {Ambient}) && others(clue, {AmbientLight, LightAmbient}, [&](const Clue& other) {
                return isVector(other) &&
                       (other.reading.mentions("light") || other.reading.name.has("intensity"));
            }))
            clue.conclude(Ambient, clue.isGuess());
    }
    for (const Clue& clue : clues) {
        if (!clue.isOpen)
            continue;
        // A plain factor beside the color itself.
        if (clue.means({Diffuse, Specular, Emissive, AmbientLight, Ambient}) && !isVector(clue) &&
            (others(clue, {clue.meaning()}, isVector) ||
             (clue.meaning() == Diffuse && anyMeans(clues, {SurfaceColor, SurfaceMap}))))
            clue.conclude(Control, false);
        else if (clue.meaning() == SurfaceColor && others(clue, {Diffuse, DiffuseProduct}, any))
            clue.conclude(VertexColor, clue.isGuess());
    }
    for (const Clue& clue : clues) {
        if (!clue.isOpen)
            continue;
        if (clue.meaning() == SurfaceMap &&
            (!isLit || others(clue, {Diffuse, DiffuseProduct, SurfaceColor}, any)))
            clue.conclude(DiffuseMap, clue.isGuess());
        else if (clue.meaning() == SurfaceMap &&
                 others(clue, {SurfaceMap}, [&](const Clue& other) { return &other < &clue; }))
            clue.conclude(White, true);
        else if ((clue.meaning() == SpecularMap && others(clue, {Specular}, isVector)) ||
                 (clue.meaning() == RoughnessMap && others(clue, {Roughness}, any)) ||
                 (clue.meaning() == MetallicMap && others(clue, {Metallic}, any)))
            clue.conclude(White, clue.isGuess());
    }
}

} // namespace lambent::binding
