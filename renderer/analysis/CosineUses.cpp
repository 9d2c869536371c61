#include "analysis/CosineUses.h"

#include <set>

namespace lambent {
namespace {

using namespace glsl;

/// -1 if it has none. A node comes after its children.
Index parentOf(const Unit& unit, Index child)
{
    const auto found = std::find_if(unit.nodes.begin() + child, unit.nodes.end(), [child](const Node& node) {
        return std::ranges::count(node.children, child) > 0;
    });
    return found != unit.nodes.end() ? static_cast<Index>(found - unit.nodes.begin()) : -1;
}

bool is(const Unit& unit, const Node& node, NodeKind kind, std::initializer_list<QStringView> spellings)
{
    return node.kind == kind && std::ranges::count(spellings, unit.token(node.token).text) > 0;
}

/// A product of lengths and other factors. A sum of them is a falloff.
bool hasLengthAsFactor(const Unit& unit, Index index, int depth = 0)
{
    const Node& node = unit.node(index);
    const auto inner = [&](Index child) {
        return child >= 0 && depth < 8 && hasLengthAsFactor(unit, child, depth + 1);
    };
    if (node.kind == NodeKind::Name)
        return node.symbol >= 0 && inner(unit.symbol(node.symbol).value);
    if (is(unit, node, NodeKind::Binary, {u"*", u"/"}) || is(unit, node, NodeKind::Call, {u"pow", u"max"}))
        return std::ranges::any_of(node.children, inner);
    return is(unit, node, NodeKind::Call, {u"length", u"distance", u"sqrt", u"inversesqrt"});
}

/// A change of basis, as into tangent space: the product is one component of a vector.
bool isComponent(const Unit& unit, Index product)
{
    const Index parent = parentOf(unit, product);
    if (parent < 0)
        return false;
    const Node& user = unit.node(parent);
    return (user.kind == NodeKind::Construct && user.children.size() > 1) ||
           (is(unit, user, NodeKind::Binary, {u"="}) && unit.node(user.children[0]).kind == NodeKind::Member);
}

} // namespace

bool isClampedAtOnce(const Unit& unit, Index product)
{
    const Index user = parentOf(unit, product);
    return user >= 0 && is(unit, unit.node(user), NodeKind::Call, {u"max", u"clamp"});
}

bool isTakenForCosine(const Unit& unit, Index product, bool lengthMayCancel)
{
    const auto isOperand = [&](Index factor) {
        const Node& node = unit.node(factor);
        return node.kind == NodeKind::Name &&
               std::ranges::any_of(unit.node(product).children,
                                   [&](Index operand) { return unit.node(operand).symbol == node.symbol; });
    };
    if (isComponent(unit, product))
        return false;
    std::vector<Index> carriers{product};
    std::set<Index> variables;
    while (!carriers.empty()) {
        const Index carrier = carriers.back();
        carriers.pop_back();
        const Index parent = parentOf(unit, carrier);
        if (parent < 0)
            continue;
        const Node& user = unit.node(parent);
        const auto otherFactor = [&](const std::function<bool(Index)>& test) {
            return is(unit, user, NodeKind::Binary, {u"*", u"/", u"*=", u"/="}) &&
                   test(user.children[user.children[0] == carrier ? 1 : 0]);
        };
        if (user.type.base == BaseType::Bool ||
            is(unit, user, NodeKind::Call, {u"sign", u"step", u"normalize"}) || otherFactor(isOperand))
            continue;
        if (lengthMayCancel && otherFactor([&](Index factor) { return hasLengthAsFactor(unit, factor); })) {
            if (unit.token(user.token).text.endsWith(u'='))
                return false;
            continue;
        }
        if (user.kind == NodeKind::Jump || (user.kind == NodeKind::Call && user.symbol >= 0))
            return true;
        const bool assigns =
            is(unit, user, NodeKind::Binary, {u"=", u"+=", u"-=", u"*="}) && user.children[1] == carrier;
        if (!assigns && user.kind != NodeKind::Declare) {
            if (user.kind < NodeKind::Block)
                carriers.push_back(parent);
            continue;
        }
        const Index variable = assigns ? unit.node(user.children[0]).symbol : user.symbol;
        if (variable < 0 || unit.symbol(variable).kind != SymbolKind::Variable || unit.symbol(variable).global)
            return true;
        // So that they are taken in order, and `d /= length` is met before the uses that it mends.
        for (Index i = static_cast<Index>(unit.nodes.size()) - 1; !variables.contains(variable) && i > parent;
             --i)
            if (unit.node(i).kind == NodeKind::Name && unit.node(i).symbol == variable)
                carriers.push_back(i);
        variables.insert(variable);
    }
    return false;
}

} // namespace lambent
