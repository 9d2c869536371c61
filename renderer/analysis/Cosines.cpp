#include "analysis/Cosines.h"

namespace lambent {
namespace {

glm::vec3 truthOf(Direction direction, const Sighting& at)
{
    const std::array directions{at.N, at.L, at.V, glm::reflect(-at.L, at.N), glm::normalize(at.L + at.V)};
    return directions[static_cast<size_t>(direction)];
}

} // namespace

float diffuseCosine(const Sighting& at)
{
    return glm::dot(at.N, at.L);
}

float phongCosine(const Sighting& at)
{
    return glm::dot(truthOf(Direction::Mirrored, at), at.V);
}

float blinnCosine(const Sighting& at)
{
    return glm::dot(at.N, truthOf(Direction::Halfway, at));
}

float reversedBlinnCosine(const Sighting& at)
{
    return glm::dot(at.N, glm::normalize(at.L - at.V));
}

std::optional<float> worstOf(const Product* product, const std::function<float(const Sighting&)>& measure)
{
    constexpr size_t fewestPoints = 3;
    if (!product || product->sightings.size() < fewestPoints)
        return std::nullopt;
    float worst = 0;
    for (const auto& [point, sighting] : product->sightings)
        worst = std::max(worst, std::abs(measure(sighting)));
    return worst;
}

std::optional<float> errorOf(const Product* product, Truth truth, float sign)
{
    return worstOf(product, [&](const Sighting& at) { return at.cosine() - sign * truth(at); });
}

bool follows(const Product& product, Truth truth, float sign)
{
    return errorOf(&product, truth, sign).value_or(1) < agrees;
}

float changeOf(const Product& product, const Product* other)
{
    float change = 0;
    for (const auto& [point, sighting] : product.sightings)
        if (other && other->sightings.contains(point))
            change = std::max(change, std::abs(sighting.cosine() - other->sightings.at(point).cosine()));
    return change;
}

std::optional<float> Operand::errorIn(const Product* product) const
{
    return worstOf(product, [this](const Sighting& at) {
        const glm::vec3 truth = truthOf(direction, at);
        return glm::length(glm::cross(glm::normalize(at.operands[index]),
                                      space == Space::View ? at.worldToView * truth : truth));
    });
}

std::optional<Operand> recognize(const Product& product, size_t index)
{
    using enum Direction;
    for (const Direction direction : {Normal, ToLight, ToEye, Mirrored, Halfway})
        for (const Space space : {Space::World, Space::View})
            if (const Operand operand{index, direction, space};
                operand.errorIn(&product).value_or(1) < 2 * agrees)
                return operand;
    return std::nullopt;
}

std::optional<Operand> operandAlong(const Product& product, Direction direction)
{
    for (const size_t index : {0U, 1U})
        if (const auto operand = recognize(product, index); operand && operand->direction == direction)
            return operand;
    return std::nullopt;
}

} // namespace lambent
