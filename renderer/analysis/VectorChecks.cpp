#include "analysis/VectorChecks.h"

#include "analysis/CosineUses.h"
#include "analysis/Cosines.h"
#include "dialects/Translation.h"
#include "syntax/Constants.h"

namespace lambent {
namespace {

using glm::vec3;
using glsl::Index;
using glsl::Node;
using glsl::NodeKind;
using glsl::Unit;
constexpr float faint = 0.004F; // One level of 255.

class VectorChecker {
public:
    VectorChecker(Bench& bench, const TracedBuild& traced, LightType type, Experiment plain)
        : m_bench(bench), m_traced(traced), m_type(type), m_plain(std::move(plain))
    {
    }

    Diagnostics run()
    {
        // What follows from a variable that is not set is no mistake of its own.
        if (m_plain.products.empty() ||
            std::ranges::count(m_bench.source().diagnostics, QString("uninitialized"), &Diagnostic::code) > 0)
            return {};
        std::erase_if(m_plain.products, [this](const Product& product) { return makesPattern(product); });
        // One slip breaks several laws, so only the first of these is named.
        if (!checkShift() && !checkCamera())
            checkNormals();
        checkLengths();
        if (m_bench.isLit()) {
            checkSides();
            checkHighlights();
        }
        return std::move(m_found);
    }

private:
    const Product* in(Variation variation, const Product& like)
    {
        if (!m_experiments.contains(variation))
            m_experiments[variation] = runExperiment(m_bench, m_traced, m_type, variation);
        return m_experiments[variation].find(like);
    }

    const Product* first(const std::function<bool(const Product&)>& test) const
    {
        const auto found = std::ranges::find_if(m_plain.products, test);
        return found != m_plain.products.end() ? &*found : nullptr;
    }

    const Product* following(Truth truth, std::initializer_list<float> signs = {1, -1}) const
    {
        return first([&](const Product& product) {
            return std::ranges::any_of(signs, [&](float sign) { return follows(product, truth, sign); });
        });
    }

    const Unit& unitOf(const Product& product) const { return m_bench.source().stages[product.stage]->unit; }
    bool dependsOnLight(const Product& product)
    {
        return m_bench.isLit() && changeOf(product, in(Variation::OtherLight, product)) > differs;
    }

    /// Noise and stripes multiply the position by numbers that are no direction. On the bench's ball, the
    /// position lies along the normal.
    bool makesPattern(const Product& product)
    {
        const auto normal = operandAlong(product, Direction::Normal);
        return normal && !dependsOnLight(product) &&
               normal->errorIn(in(Variation::Shifted, product)).value_or(0) > 2 * differs &&
               std::abs(glm::length(product.sightings.begin()->second.operands[1 - normal->index]) - 1) >
                   differs;
    }

    void report(const Location& at, const char* code, const QString& text)
    {
        m_found.push_back(warning(
            isLibraryPath(at.file) ? Location{m_bench.source().paths[Stage::Fragment]} : at, text, code));
    }

    /// `matrix * vec4(normal, 1.0)`, with the mesh's normal or a light's direction.
    std::optional<Location> findDirectionWithOne() const
    {
        const glsl::ProgramSource& source = m_bench.source();
        const auto meaningOf = [&](const Unit& unit, const Node& node) {
            const auto input = std::ranges::find_if(source.inputs, [&](const glsl::Input& each) {
                return node.token >= 0 && each.path.section('.', -1) == unit.token(node.token).text;
            });
            return input != source.inputs.end() ? input->binding.meaning : Meaning::Control;
        };
        for (const auto& stage : source.stages.items) {
            for (size_t i = 0; stage && i < stage->unit.nodes.size(); ++i) {
                const Unit& unit = stage->unit;
                const Node& node = unit.nodes[i];
                if (node.kind != NodeKind::Binary || !unit.token(node.token).is(u"*") ||
                    unit.node(node.children[0]).type.columns != 4)
                    continue;
                const Node& vector = unit.node(node.children[1]);
                if (vector.kind != NodeKind::Construct || vector.children.size() != 2 ||
                    glsl::Evaluator(unit).evaluate(vector.children[1]) != glsl::Constant{1})
                    continue;
                const Meaning meaning = meaningOf(unit, unit.node(vector.children[0]));
                if ((meaning == Meaning::Normal || meaning == Meaning::LightDirection ||
                     meaning == Meaning::LightToward) &&
                    meaningOf(unit, unit.node(node.children[0])) != Meaning::NormalMatrix &&
                    unit.node(node.children[0]).kind != NodeKind::Call)
                    return unit.locate(vector.token);
            }
        }
        return std::nullopt;
    }

    const Product* turnsWithCamera()
    {
        // With the eye in its place, a diffuse term stays as it is. A highlight may not, if it takes the eye to
        // be infinitely far along the view.
        const auto staysLit = [&](const Product& product) {
            return operandAlong(product, Direction::Normal) && dependsOnLight(product) &&
                   changeOf(product, in(Variation::Glancing, product)) < agrees;
        };
        if (following(diffuseCosine) || first(staysLit))
            return nullptr;
        return first([&](const Product& product) {
            return dependsOnLight(product) && changeOf(product, in(Variation::Glancing, product)) > differs;
        });
    }

    bool checkShift()
    {
        const Product* moved = first([&](const Product& product) {
            const auto normal = operandAlong(product, Direction::Normal);
            return (normal && normal->errorIn(in(Variation::Shifted, product)).value_or(0) > 2 * differs) ||
                   ((normal ||
                     operandAlong(product, Direction::Mirrored)) && // A bent normal may follow the place.
                    changeOf(product, in(Variation::Shifted, product)) > differs &&
                    dependsOnLight(product));
        });
        const auto withOne = findDirectionWithOne();
        // In view space it moves along with everything else, but then nothing is a cosine any more.
        if (withOne && (moved || turnsWithCamera() || (m_bench.isLit() && !following(diffuseCosine))))
            report(*withOne, "direction-as-point",
                   "a w of 1 makes this direction a point, so the shading changes when things are moved. Use a "
                   "w of 0, or a mat3");
        else if (moved && !turnsWithCamera())
            report(moved->location, "direction-as-point",
                   "the shading changes when the model, the lights and the camera move together. A position is "
                   "used as a direction here: subtract the "
                   "surface's position from it first, and give directions a w of 0");
        return !m_found.empty();
    }

    bool checkCamera()
    {
        const Product* product = turnsWithCamera();
        if (!product)
            product = first([](const Product& each) {
                const auto one = recognize(each, 0);
                const auto other = recognize(each, 1);
                return one && other && one->space != other->space;
            });
        if (product)
            report(product->location, "mixed-spaces",
                   "the light on a point changes when the camera only turns, so vectors from different spaces "
                   "meet here. Put the normal, the position and the "
                   "light all in world space or all in view space");
        return !m_found.empty();
    }

    /// Where the vertex shader first uses the mesh's normal.
    Location placeOfNormal(const Product& otherwise) const
    {
        const glsl::ProgramSource& source = m_bench.source();
        const Unit& unit = source.stages[Stage::Vertex]->unit;
        for (const Node& node : unit.nodes)
            for (const glsl::Input& input : source.inputs)
                if (node.kind == NodeKind::Name && input.binding.meaning == Meaning::Normal &&
                    input.stage == Stage::Vertex && unit.token(node.token).is(input.path) &&
                    source.paths[Stage::Vertex] != standardVertexShader)
                    return unit.locate(node.token);
        return otherwise.location;
    }

    void checkNormals()
    {
        for (const Product& product : m_plain.products) {
            const auto normal = operandAlong(product, Direction::Normal);
            const bool turnsWithModel = std::ranges::any_of(std::array{1.0F, -1.0F}, [&](float sign) {
                return follows(product, diffuseCosine, sign) &&
                       errorOf(in(Variation::Turned, product), diffuseCosine, sign).value_or(0) > 2 * differs;
            });
            if (turnsWithModel && normal &&
                normal->errorIn(in(Variation::Turned, product)).value_or(1) < differs)
                return report(product.location, "mixed-spaces",
                              "the shading turns with the model, though the normal is right. Multiply the "
                              "position by the model matrix before it meets the light's");
            if (turnsWithModel)
                return report(placeOfNormal(product), "normal-matrix",
                              "the shading turns with the model, because the normal and the light are not "
                              "turned alike. Multiply the normal by the normal matrix");
            // Lighting in model space leaves the normal as it is, on purpose.
            if (normal && normal->errorIn(in(Variation::Turned, product)).value_or(1) < differs &&
                normal->errorIn(in(Variation::Squashed, product)).value_or(0) > 2 * differs)
                return report(placeOfNormal(product), "normal-matrix",
                              "normals lean the wrong way when the model is scaled unevenly. Multiply them by "
                              "the inverse transpose of the matrix that moves the "
                              "positions, which is the normal matrix");
        }
    }

    void checkLengths()
    {
        for (const Product& product : m_plain.products) {
            const bool lights = std::ranges::any_of(
                std::array<Truth, 3>{diffuseCosine, phongCosine, blinnCosine},
                [&](Truth truth) { return follows(product, truth, 1) || follows(product, truth, -1); });
            const auto normal = operandAlong(product, Direction::Normal);
            if (!lights && (!normal || m_bench.isLit()))
                continue;
            for (const size_t operand : {0U, 1U}) {
                const auto offBy = [&](const Product* seen, float length) {
                    return worstOf(seen,
                                   [&](const Sighting& at) {
                                       return glm::length(at.operands[operand]) / length - 1;
                                   })
                        .value_or(0);
                };
                // A length that is the same everywhere is a factor, and meant.
                const float usual = glm::length(product.sightings.begin()->second.operands[operand]);
                const bool varies =
                    std::max(offBy(&product, usual), offBy(in(Variation::Coarse, product), usual)) > agrees;
                if (!varies || (!lights && operand != normal->index) ||
                    !isTakenForCosine(unitOf(product), product.node, offBy(&product, 1) > agrees))
                    continue;
                const Unit& unit = unitOf(product);
                const Node& argument = unit.node(unit.node(product.node).children[operand]);
                const bool named = (argument.kind == NodeKind::Name || argument.kind == NodeKind::Member) &&
                                   !isLibraryPath(unit.locate(argument.token).file);
                return report(
                    product.location, "unnormalized",
                    QString("%1 is not of unit length, so this dot product is not a cosine. Normalize it; a "
                            "vector that comes from the vertex "
                            "shader needs that again after it is blended")
                        .arg(named ? '\'' + glsl::asWritten(unit.token(argument.token).text.toString()) + '\''
                                   : "a direction"));
            }
        }
    }

    Bench::Setup setupFor(float lightDegrees, vec3 toEye) const
    {
        return {{.type = m_type, .radius = 50},
                Bench::tilted(lightDegrees),
                2,
                toEye,
                {.diffuse = vec3(0.6F), .shininess = 8, .roughness = 0.5F},
                0.2F,
                true};
    }

    float brightnessFor(const Bench::Setup& setup) { return brightnessOf(m_bench.colorFor(setup)); }

    void checkSides()
    {
        const Product* diffuse = following(diffuseCosine);
        if (!diffuse)
            return;
        // From nearly straight above, where no rim light shows.
        const vec3 aside = glm::normalize(vec3(0, 1, 0.3F));
        const float front = brightnessFor(setupFor(25, aside));
        const vec3 fromBehind = m_bench.colorFor(setupFor(155, aside));
        const float behind = brightnessOf(fromBehind);
        if (behind > front + 0.02F && !following(diffuseCosine, {1}))
            return report(diffuse->location, "reversed-vector",
                          "the side that faces away from the light is the bright one. The vector must point "
                          "from the surface to the light: swap the two sides of "
                          "a subtraction, or add or remove a minus sign");

        Bench::Setup off = setupFor(155, aside);
        off.light.intensity = 0;
        // A light that has no intensity to turn down cannot be taken away, but no light is less than none.
        const vec3 darkest = m_bench.source().reads.has("lights.intensity") ? m_bench.colorFor(off) : vec3(0);
        const vec3 gained = fromBehind - darkest;
        const Product* unclamped = first([&](const Product& product) {
            return (follows(product, diffuseCosine, 1) || follows(product, diffuseCosine, -1)) &&
                   !isClampedAtOnce(unitOf(product), product.node);
        });
        // One that gains in another color is a tint, from warm to cool.
        if (brightnessOf(gained) < -faint && glm::all(glm::lessThan(gained, vec3(faint))) && behind < front)
            report((unclamped ? unclamped : diffuse)->location, "negative-light",
                   "a light behind the surface makes it darker than no light, because the cosine is negative "
                   "there. Clamp it with max(..., 0.0)");
    }

    void checkHighlights()
    {
        // The eye is on the mirrored ray, or as high but off to the side.
        const auto highlight = [&](float lightDegrees, float eyeDegrees) {
            const vec3 mirrored = Bench::tilted(-eyeDegrees);
            Bench::Setup setup = setupFor(lightDegrees, mirrored);
            const float seen = brightnessFor(setup);
            if (m_bench.source().reads.has("material.specular"))
                setup.material.specular = vec3(0);
            else
                setup.toEye = {0, mirrored.y, mirrored.x};
            return seen - brightnessFor(setup);
        };
        const Product* right = following(phongCosine, {1});
        right = right ? right : following(blinnCosine, {1});
        const Product* wrong = following(phongCosine, {-1});
        wrong = wrong ? wrong : following(blinnCosine, {-1});
        wrong = wrong ? wrong : following(reversedBlinnCosine);
        if (!right && !wrong)
            return;
        const auto lightsBehindOnPurpose = [&] {
            // On the light's own side, the eye sees no highlight.
            const auto diffuseAt = [&](float degrees) {
                return brightnessFor(setupFor(degrees, Bench::tilted(85)));
            };
            return std::abs(diffuseAt(95) - diffuseAt(115)) > faint || highlight(135, 52) > faint;
        };
        const float inFront = highlight(40, 40);
        if (wrong && !right && inFront < faint &&
            std::ranges::count(m_found, QString("reversed-vector"), &Diagnostic::code) == 0)
            report(wrong->location, "reversed-vector",
                   "there is no highlight where the light is mirrored toward the eye. reflect() wants the ray "
                   "that comes in, as in reflect(-L, N), and the "
                   "view vector must point from the surface to the eye");
        // Phong's leaks most for a low eye, and Blinn's only for one that is higher than the light is low.
        else if (inFront > faint &&
                 (std::max(highlight(100, 85), highlight(100, 68)) > std::max(0.03F * inFront, faint) ||
                  std::max(highlight(92, 88.5F), highlight(92, 85)) > 0.4F * inFront) &&
                 !lightsBehindOnPurpose())
            report((right ? right : wrong)->location, "specular-behind",
                   "a light behind the surface still makes a highlight. Add the highlight only where dot(N, L) "
                   "is above zero");
    }

    Bench& m_bench;
    const TracedBuild& m_traced;
    LightType m_type;
    Experiment m_plain;
    std::map<Variation, Experiment> m_experiments;
    Diagnostics m_found;
};

} // namespace

Diagnostics checkVectors(Bench& bench, const TracedBuild& traced, LightType type, const Experiment& plain)
{
    return VectorChecker(bench, traced, type, plain).run();
}

} // namespace lambent
