#include "syntax/Constants.h"

#include "syntax/Operators.h"

#include <cmath>

namespace lambent::glsl {
namespace {

Constant known(std::optional<double> number)
{
    return number ? Constant{*number} : Constant();
}

} // namespace

Constant Evaluator::evaluate(Index index)
{
    if (index < 0 || m_depth > bracketDepthLimit)
        return {};
    ++m_depth;
    Constant value = evaluateNode(m_unit.node(index));
    --m_depth;
    return value;
}

Constant Evaluator::evaluateNode(const Node& node)
{
    switch (node.kind) {
    case NodeKind::Literal: {
        const Token& token = m_unit.token(node.token);
        return node.type.base == BaseType::Bool ? Constant{token.is(u"true") ? 1.0 : 0.0}
                                                : known(literalValue(token.text));
    }
    case NodeKind::Name:
        return valueOfSymbol(node.symbol);
    case NodeKind::Construct:
        return construct(node);
    case NodeKind::Binary:
        return combine(node);
    case NodeKind::Unary: {
        Constant value = evaluate(node.children[0]);
        for (double& component : value) {
            const auto result = applyUnary(m_unit.token(node.token).text, component);
            if (!result)
                return {};
            component = *result;
        }
        return value;
    }
    case NodeKind::Ternary: {
        const Constant condition = evaluate(node.children[0]);
        return condition.empty() ? Constant() : evaluate(node.children[condition[0] != 0 ? 1 : 2]);
    }
    default:
        return {};
    }
}

Constant Evaluator::valueOfSymbol(Index index)
{
    if (index < 0)
        return {};
    const Symbol& symbol = m_unit.symbol(index);
    if (symbol.storage == Storage::Uniform && m_fixed && m_fixed->contains(symbol.name))
        return m_fixed->at(symbol.name).numbers;
    if (symbol.storage != Storage::Const)
        return {};
    if (!m_symbols.contains(index))
        m_symbols.insert(index, evaluate(symbol.value));
    return m_symbols.value(index);
}

Constant Evaluator::construct(const Node& node)
{
    constexpr size_t longest = 4096;
    Constant parts;
    for (const Index child : node.children) {
        const Constant part = evaluate(child);
        if (part.empty() || parts.size() > longest)
            return {};
        parts.insert(parts.end(), part.begin(), part.end());
    }
    const Type& type = node.type;
    if (!type.isNumeric() || type.arraySize != 0)
        return parts;

    const auto size = static_cast<size_t>(type.components());
    if (parts.size() == 1) {
        parts.resize(size, parts[0]);
        for (size_t i = 0; type.columns > 1 && i < size; ++i)
            if (i / static_cast<size_t>(type.rows) != i % static_cast<size_t>(type.rows))
                parts[i] = 0;
    }
    if (parts.size() < size || (type.columns > 1 && parts.size() != size))
        return {};
    parts.resize(size);
    for (double& part : parts)
        if (type.isWhole())
            part = type.base == BaseType::Bool ? static_cast<double>(part != 0) : std::trunc(part);
    return parts;
}

Constant Evaluator::combine(const Node& node)
{
    const Token& operation = m_unit.token(node.token);
    const Constant left = evaluate(node.children[0]);
    const Constant right = evaluate(node.children[1]);
    if (operation.is(u"&&") || operation.is(u"||")) {
        Constant decisive{operation.is(u"||") ? 1.0 : 0.0};
        if (left == decisive || right == decisive)
            return decisive;
    }
    const size_t size = std::max(left.size(), right.size());
    const bool matrices =
        m_unit.node(node.children[0]).type.columns > 1 || m_unit.node(node.children[1]).type.columns > 1;
    const auto fits = [size](const Constant& side) { return side.size() == 1 || side.size() == size; };
    if (precedenceOf(operation.text) == 0 || matrices || !fits(left) || !fits(right) ||
        (yieldsBool(operation.text) && size > 1))
        return {};

    Constant result;
    for (size_t i = 0; i < size; ++i) {
        const auto component =
            applyBinary(operation.text, left[i % left.size()], right[i % right.size()], node.type.isWhole());
        if (!component)
            return {};
        result.push_back(*component);
    }
    return result;
}

} // namespace lambent::glsl
