#include "binding/Algebra.h"

#include <numbers>

namespace lambent::binding {
namespace {

using Evidence = SpaceSolver::Evidence;

constexpr size_t mostTerms = 12;
constexpr double radiansPerDegree = std::numbers::pi / 180;

int signOf(double number)
{
    return static_cast<int>(number > 0) - static_cast<int>(number < 0);
}

template <class T>
void setOnce(T& place, T value)
{
    place = place == T() ? value : place;
}

Value scaled(Value value, double factor)
{
    for (auto& [term, own] : value.terms)
        own *= factor;
    if (value.constant)
        *value.constant *= factor;
    return value;
}

/// Of which nothing is known but what it comes from.
Value opaque(std::span<const Value> from)
{
    Value value;
    for (const Value& part : from)
        value.sources |= part.sources;
    return value;
}

void addTerms(Value& value, const Value& more, double sign)
{
    for (const auto& [term, factor] : more.terms)
        if (value.terms.size() < mostTerms)
            value.terms.try_emplace(term, sign * factor);
    value.sources |= more.sources;
}

Value flipped(Value matrix)
{
    std::swap(matrix.space, matrix.resultSpace);
    return matrix;
}

} // namespace

Value Algebra::valueOfInput(size_t index)
{
    const glsl::Input& input = m_inputs[index];
    const Meaning meaning = input.binding.meaning;
    const MeaningInfo& info = infoOf(meaning);
    Usage& usage = m_flow.usages[index];
    const bool geometric = meaning == Meaning::Position || meaning == Meaning::Normal ||
                           meaning == Meaning::Tangent || meaning == Meaning::Bitangent;
    if (usage.space == SpaceSolver::none && input.type.columns > 1) {
        usage.space = m_flow.spaces.add();
        usage.resultSpace = m_flow.spaces.add();
    } else if (usage.space == SpaceSolver::none && geometric && input.kind == glsl::InputKind::Attribute) {
        usage.space = m_flow.spaces.add(Space::Model);
    } else if (usage.space == SpaceSolver::none && input.type.rows >= 3 &&
               (geometric || info.is(MeaningInfo::InSpace) || info.is(MeaningInfo::OfSurface) ||
                meaning == Meaning::Control)) {
        usage.space = m_flow.spaces.add();
    }
    Value value{
        .terms = {{static_cast<int>(index), 1}}, .space = usage.space, .resultSpace = usage.resultSpace};
    if (index < Value::mostSources)
        value.sources.set(index);
    else
        usage.isLive = true;
    return value;
}

Meaning Algebra::meaningOf(int term) const
{
    return term < 0 ? Meaning::Control : m_inputs[static_cast<size_t>(term)].binding.meaning;
}

double Algebra::factorOf(const Value& value, Meaning meaning) const
{
    for (const auto& [term, factor] : value.terms)
        if (meaningOf(term) == meaning)
            return factor;
    return 0;
}

std::vector<std::pair<int, double>> Algebra::settingsIn(const Value& value) const
{
    std::vector<std::pair<int, double>> found;
    for (const auto& [term, factor] : value.terms)
        if (term >= 0 && !infoOf(meaningOf(term)).is(MeaningInfo::OfMesh) &&
            meaningOf(term) != Meaning::NormalMap)
            found.emplace_back(term, factor);
    return found;
}

bool Algebra::isNormal(const Value& value) const
{
    return (factorOf(value, Meaning::Normal) != 0 || factorOf(value, Meaning::NormalMap) != 0) &&
           factorOf(value, Meaning::Position) == 0 && settingsIn(value).empty();
}

std::optional<Meaning> Algebra::meshPartOf(const Value& value) const
{
    using enum Meaning;
    if (!settingsIn(value).empty() || value.resultSpace != SpaceSolver::none)
        return std::nullopt;
    if (const double factor = factorOf(value, Position); factor != 0)
        return factor > 0 && !value.isUnit ? std::optional(Position) : std::nullopt;
    for (const Meaning meaning :
         {Tangent, Bitangent, Normal, TexCoord, VertexColor, SurfaceColor, LightmapCoord})
        if (factorOf(value, meaning) > 0)
            return meaning;
    return std::nullopt;
}

Value Algebra::either(Value usual, const Value& other)
{
    if (usual.terms.empty() && usual.parts.empty() && usual.space == SpaceSolver::none) {
        const auto sources = usual.sources;
        const bool same = usual.constant == other.constant;
        usual = other;
        usual.sources |= sources;
        usual.constant = same ? other.constant : std::nullopt;
        return usual;
    }
    m_flow.spaces.note(usual.space, other.space, Evidence::Compared);
    addTerms(usual, other, 1);
    usual.space = usual.space == SpaceSolver::none ? other.space : usual.space;
    usual.distancePower = std::max(usual.distancePower, other.distancePower);
    usual.weights.insert(other.weights.begin(), other.weights.end());
    for (size_t i = 0; i < std::min(usual.parts.size(), other.parts.size()); ++i)
        usual.parts[i] = either(std::move(usual.parts[i]), other.parts[i]);
    return usual;
}

Value Algebra::negated(Value value)
{
    if (value.terms.size() == 1 && meaningOf(value.terms.begin()->first) == Meaning::Position)
        usageOf(value.terms.begin()->first).standsForEye = true;
    return scaled(std::move(value), -1);
}

Value Algebra::binary(QStringView operation, const Value& left, const glsl::Type& leftType, const Value& right,
                      const glsl::Type& rightType)
{
    const bool leftMatrix = leftType.columns > 1;
    const bool rightMatrix = rightType.columns > 1;
    if (operation == u"+" || operation == u"-")
        return sum(left, right, operation == u"+" ? 1 : -1,
                   leftType.rows >= 3 && rightType.rows >= 3 && !leftMatrix);
    if (operation == u"/")
        return quotient(left, right);
    if (operation != u"*") {
        compare(left, right);
        return opaque(std::array{left, right});
    }
    if (leftMatrix && rightMatrix) {
        m_flow.spaces.note(left.space, right.resultSpace, Evidence::Transformed);
        Value both = left;
        addTerms(both, right, 1);
        both.space = right.space == SpaceSolver::none ? left.space : right.space;
        both.resultSpace = left.space == SpaceSolver::none ? right.resultSpace : left.resultSpace;
        return both;
    }
    if (leftMatrix && rightType.rows > 1)
        return transformed(left, right, true);
    if (rightMatrix && leftType.rows > 1)
        return transformed(flipped(right), left, false);
    if (leftType.rows == rightType.rows)
        return product(left, right, false);
    return leftType.rows > rightType.rows ? product(left, right, true) : product(right, left, true);
}

Value Algebra::sum(const Value& left, const Value& right, double sign, bool vectors)
{
    if (left.constant && right.constant)
        return {.constant = *left.constant + sign * *right.constant};
    if (left.constant == 0.0 && sign < 0)
        return negated(right);
    m_flow.spaces.note(left.space, right.space, Evidence::Added);
    if (vectors) {
        noteOffset(left, right, sign);
        noteOffset(right, left, sign);
    } else if (sign < 0) {
        compare(left, right);
    }
    Value result{.space = left.space == SpaceSolver::none ? right.space : left.space,
                 .lastMatrix = left.lastMatrix};
    addTerms(result, left, 1);
    addTerms(result, right, sign);
    result.facings = left.terms.contains(Value::Cosine) ? left.facings : right.facings;
    result.isShifted = true;
    for (const Value* side : {&left, &right}) {
        result.weights.insert(side->weights.begin(), side->weights.end());
        for (const auto& [term, factor] : vectors ? decltype(settingsIn(*side))() : settingsIn(*side))
            result.weights.try_emplace(term, side->distancePower);
    }
    return result;
}

void Algebra::noteOffset(const Value& point, const Value& other, double sign)
{
    if (point.isUnit || other.isUnit || other.constant || factorOf(point, Meaning::Position) != 0)
        return;
    for (const auto& [term, factor] : settingsIn(point)) {
        const bool surface = factor * sign * factorOf(other, Meaning::Position) < 0;
        if (usageOf(term).space == SpaceSolver::none || !(surface || (sign < 0 && !isNormal(other))))
            continue;
        usageOf(term).isOffset = true;
        usageOf(term).meetsSurface |= surface;
        m_counts.places += static_cast<int>(meaningOf(term) != Meaning::CameraPosition);
    }
}

/// With `leftLeads`, the right one only scales the left.
Value Algebra::product(const Value& left, const Value& right, bool leftLeads)
{
    if (left.constant || right.constant) {
        const Value& other = right.constant ? left : right;
        const double factor = right.constant ? *right.constant : *left.constant;
        if (factor == 0.5 && other.lastMatrix >= 0)
            usageOf(other.lastMatrix).isHalved = true;
        return factor == -1 ? negated(other) : scaled(other, factor);
    }
    useCosine(left);
    useCosine(right);
    Value result = leftLeads || right.space == SpaceSolver::none ? left : right;
    result.sources = left.sources | right.sources;
    result.distancePower = left.distancePower + right.distancePower;
    if (!leftLeads && result.space == SpaceSolver::none)
        addTerms(result, right, 1);
    return result;
}

Value Algebra::quotient(const Value& left, const Value& right)
{
    if (right.constant && *right.constant != 0)
        return product(left, {.constant = 1 / *right.constant}, true);
    const bool falls = std::ranges::any_of(right.weights, [](const auto& weight) { return weight.second > 0; });
    for (const auto& [term, weight] : right.weights)
        if (falls && usageOf(term).distancePower < 0)
            usageOf(term).distancePower = weight;
    if (left.terms.contains(Value::Angle))
        for (const auto& [term, factor] : settingsIn(right))
            usageOf(term).dividesAngle = true;
    Value result = left;
    result.sources |= right.sources;
    result.constant.reset();
    result.isUnit |= right.distancePower == 1 && left.space != SpaceSolver::none;
    result.distancePower = 0;
    return result;
}

Value Algebra::transformed(const Value& matrix, const Value& vector, bool fromLeft)
{
    m_flow.spaces.note(matrix.space, vector.space, Evidence::Transformed);
    const bool point = factorOf(vector, Meaning::Position) > 0 && settingsIn(vector).empty();
    Value result = vector;
    for (const auto& [term, factor] : matrix.terms) {
        Usage& usage = usageOf(term);
        (fromLeft ? usage.standsLeft : usage.standsRight) = true;
        usage.placesRows |= point && !fromLeft;
        usage.movesPoints |= !isNormal(vector) && factorOf(vector, Meaning::Tangent) == 0 &&
                             factorOf(vector, Meaning::Bitangent) == 0;
        usage.movesNormals |= isNormal(vector);
        if (usage.resultSpace == matrix.resultSpace)
            result.lastMatrix = term;
    }
    result.sources |= matrix.sources;
    result.constant.reset();
    if (matrix.space != SpaceSolver::none)
        result.space = matrix.resultSpace;
    return result;
}

Value Algebra::swizzled(const Value& vector, QStringView components)
{
    if (components.startsWith(u"xyz") || components.startsWith(u"rgb") || components.startsWith(u"stp"))
        return vector;
    if (components == u"w" && vector.terms.size() == 1)
        for (const auto& [term, factor] : settingsIn(vector))
            usageOf(term).testsW = true;
    if (vector.space == SpaceSolver::none)
        return vector;
    Value part{.sources = vector.sources, .lastMatrix = vector.lastMatrix};
    if (components.startsWith(u'x'))
        part.parts = {vector};
    return part;
}

Value Algebra::construct(const glsl::Type& type, std::span<const Value> arguments, const glsl::Type& firstType)
{
    Value made = opaque(arguments);
    if (arguments.empty())
        return made;
    const Value& first = arguments.front();
    const auto isZero = [](const Value& value) { return value.constant == 0.0; };
    if (type.arraySize != 0) {
        for (const Value& element : arguments)
            made = either(std::move(made), element);
    } else if (type.base == glsl::BaseType::Struct) {
        // Without their own members, so that nesting cannot make a value grow without bound.
        for (const Value& member : arguments)
            made.parts.emplace_back(member).parts.clear();
    } else if (type.columns > 1 && firstType.columns == 1) {
        // The axes of a frame, as columns.
        const Value& axis = first.parts.empty() ? first : first.parts.front();
        if (axis.space != SpaceSolver::none && firstType.rows > 1) {
            made.space = m_flow.spaces.add(Space::Tangent);
            made.resultSpace = axis.space;
        } else if (axis.space != SpaceSolver::none && arguments.size() > 1 && !arguments[1].parts.empty()) {
            made.space = axis.space; // As rows.
            made.resultSpace = m_flow.spaces.add(Space::Tangent);
        }
    } else if (std::ranges::all_of(arguments, isZero)) {
        made.constant = 0;
    } else if (arguments.size() == 1 || firstType.rows > 1 || !first.parts.empty()) {
        const auto sources = made.sources;
        made = first.parts.empty() || type.rows < 3 ? first : first.parts.front();
        made.sources = sources;
    }
    return made;
}

void Algebra::noteDot(const Value& subject, const Value& other, int sign, Value& result)
{
    const bool hasSurface = factorOf(subject, Meaning::Position) != 0;
    const int normal =
        isNormal(other) ? signOf(factorOf(other, Meaning::Normal) + factorOf(other, Meaning::NormalMap)) : 0;
    // Positive for the way from the light to the surface.
    int outward = 0;
    for (const auto& [term, factor] : settingsIn(other)) {
        const bool fromLight = (usageOf(term).isOffset || meaningOf(term) == Meaning::ToLight) &&
                               meaningOf(term) != Meaning::CameraPosition &&
                               factorOf(other, Meaning::Normal) == 0;
        setOnce(outward, fromLight ? -signOf(factor) : 0);
    }
    for (const auto& [term, factor] : settingsIn(subject)) {
        Usage& usage = usageOf(term);
        if (factorOf(subject, Meaning::Normal) != 0)
            continue; // A reflection, which has been dealt with.
        if (normal != 0) {
            usage.shines |= usage.isOffset && settingsIn(subject).size() == 1;
            setOnce(usage.facings[normal > 0 ? Usage::Dotted : Usage::Vague], sign * normal * signOf(factor));
            if (normal > 0)
                result.facings[term] = signOf(factor);
        } else if (outward != 0 && !hasSurface && !usage.isOffset && meaningOf(term) != Meaning::ToLight &&
                   meaningOf(term) != Meaning::ToCamera) {
            setOnce(usage.aiming, sign * outward * signOf(factor));
            result.terms = {{Value::ConeCosine, 1}};
            ++m_counts.cones;
        } else if (other.terms.empty()) { // Perhaps a normal that was worked out.
            setOnce(usage.facings[Usage::Vague], sign * signOf(factor));
        }
    }
}

void Algebra::useCosine(const Value& value)
{
    const auto cosine = value.terms.find(Value::Cosine);
    for (const auto& [term, sign] : value.facings)
        if (cosine != value.terms.end())
            setOnce(usageOf(term).facings[value.isShifted ? Usage::Wrapped : Usage::Lit],
                    sign * signOf(cosine->second));
}

Value Algebra::dot(const Value& left, const Value& right, int sign)
{
    Value result{.sources = left.sources | right.sources};
    if (!left.terms.empty() && left.terms == right.terms) {
        result.distancePower = 2;
        return result;
    }
    m_flow.spaces.note(left.space, right.space, Evidence::Compared);
    result.terms = {{Value::Cosine, 1}};
    noteDot(left, right, sign, result);
    noteDot(right, left, sign, result);
    return result;
}

void Algebra::compare(const Value& left, const Value& right)
{
    for (const auto& [setting, measure] : {std::pair(&left, &right), std::pair(&right, &left)}) {
        const auto angle = measure->terms.find(Value::ConeAngle);
        const bool cosine = measure->terms.contains(Value::ConeCosine);
        for (const auto& [term, factor] : settingsIn(*setting)) {
            Usage& usage = usageOf(term);
            usage.boundsCone |= cosine || angle != measure->terms.end();
            if (angle != measure->terms.end() && angle->second != 0)
                setOnce(usage.radiansPerUnit, std::abs(factor / angle->second));
            usage.isConeCosine |= cosine && usage.radiansPerUnit == 0;
        }
    }
}

Value Algebra::power(const Value& base, const Value& exponent)
{
    const bool cone = base.terms.contains(Value::ConeCosine);
    if (cone || base.terms.contains(Value::Cosine)) {
        for (const auto& [term, factor] : settingsIn(exponent)) {
            setOnce(usageOf(term).exponentFactor, factor);
            usageOf(term).shapesCone |= cone;
        }
    }
    Value result = opaque(std::array{base, exponent});
    if (exponent.constant == 2.0)
        result.distancePower = 2 * std::min(base.distancePower, 2);
    return result;
}

Value Algebra::ofOneArgument(QStringView name, Value value)
{
    Value result{.sources = value.sources};
    if (name == u"normalize") {
        value.isUnit = true;
        return value;
    }
    if (name == u"inverse" || name == u"transpose")
        return flipped(std::move(value));
    if (name == u"radians" || name == u"degrees")
        return scaled(std::move(value), name == u"radians" ? radiansPerDegree : 1 / radiansPerDegree);
    if (name == u"abs" && value.space == SpaceSolver::none)
        return value;
    if (name == u"cos") {
        for (const auto& [term, factor] : settingsIn(value))
            setOnce(usageOf(term).radiansPerUnit, std::abs(factor));
        result.terms = value.terms;
    } else if (name == u"acos") {
        result.terms = {{value.terms.contains(Value::ConeCosine) ? Value::ConeAngle : Value::Angle, 1}};
    } else if (name == u"length" || name == u"sqrt") {
        m_counts.places += name == u"length" ? 1 : 0;
        result.distancePower = name == u"length" ? 1 : value.distancePower / 2;
    } else if (name.startsWith(u"dFd")) {
        result.space = value.space;
    }
    return result;
}

Value Algebra::builtIn(QStringView name, std::span<const Value> arguments, int sign)
{
    if (arguments.size() < 2)
        return arguments.empty() ? Value() : ofOneArgument(name, arguments[0]);
    const Value& first = arguments[0];
    const Value& second = arguments[1];
    if (name == u"max" || name == u"clamp" || name == u"smoothstep" || name == u"pow")
        for (const Value& argument : arguments)
            useCosine(argument);
    Value result;
    if (name == u"dot") {
        result = dot(first, second, sign);
    } else if (name == u"distance") {
        sum(first, second, -1, true);
        result.distancePower = 1;
    } else if (name == u"pow") {
        result = power(first, second);
    } else if (name == u"reflect" || name == u"refract") {
        m_flow.spaces.note(first.space, second.space, Evidence::Compared);
        for (const auto& [term, factor] : settingsIn(first))
            setOnce(usageOf(term).facings[Usage::Vague], -signOf(factor));
        result = sum(first, second, 1, false);
        result.isUnit = true;
    } else if (name == u"cross") {
        m_flow.spaces.note(first.space, second.space, Evidence::Compared);
        result.space = first.space;
    } else if (name == u"step" || name == u"smoothstep") {
        for (const Value& edge : arguments.first(arguments.size() - 1))
            compare(edge, arguments.back());
    } else if (name == u"max" || name == u"min" || name == u"mix") {
        result = first.constant ? second : either(first, second);
    } else if (name == u"clamp" || name == u"faceforward" || name.startsWith(u"tex")) {
        if (factorOf(first, Meaning::ShadowMap) != 0 && second.lastMatrix >= 0)
            usageOf(second.lastMatrix).findsShadow = true;
        result = first;
    }
    result.sources = opaque(arguments).sources;
    result.constant.reset();
    return result;
}

} // namespace lambent::binding
