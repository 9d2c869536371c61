#include "syntax/Accesses.h"

#include "syntax/Operators.h"

#include <QHash>

#include <set>

namespace lambent::glsl {
namespace {

/// The arguments that any function of a name may assign to.
QHash<QStringView, std::set<size_t>> resultArguments(const Unit& unit)
{
    QHash<QStringView, std::set<size_t>> found{
        {u"modf", {1}},       {u"frexp", {1}},           {u"uaddCarry", {2}},
        {u"usubBorrow", {2}}, {u"umulExtended", {2, 3}}, {u"imulExtended", {2, 3}}};
    for (const QStringView atomic : {u"atomicAdd", u"atomicMin", u"atomicMax", u"atomicAnd", u"atomicOr",
                                     u"atomicXor", u"atomicExchange", u"atomicCompSwap"})
        found[atomic] = {0};
    for (const Symbol& symbol : unit.symbols)
        if (!symbol.resultParameters.empty())
            found[symbol.name].insert(symbol.resultParameters.begin(), symbol.resultParameters.end());
    return found;
}

} // namespace

std::vector<Access> findAccesses(const Unit& unit)
{
    std::vector<Access> accesses(unit.nodes.size(), Access::Read);
    const auto mark = [&](Index target, Access access) {
        while (unit.node(target).kind == NodeKind::Member || unit.node(target).kind == NodeKind::Subscript)
            target = unit.node(target).children[0];
        accesses[static_cast<size_t>(target)] = access;
    };
    const auto results = resultArguments(unit);
    for (const Node& node : unit.nodes) {
        const QStringView spelling = node.children.empty() ? QStringView() : unit.token(node.token).text;
        if (node.kind == NodeKind::Binary && isAssignment(spelling)) {
            mark(node.children[0], spelling == u"=" ? Access::Write : Access::Update);
        } else if (node.kind == NodeKind::Unary && (spelling == u"++" || spelling == u"--")) {
            mark(node.children[0], Access::Update);
        } else if (const auto found = results.constFind(spelling);
                   node.kind == NodeKind::Call && found != results.constEnd()) {
            for (size_t i = 0; i < node.children.size(); ++i)
                if (found->contains(i))
                    mark(node.children[i], Access::Write);
        }
    }
    return accesses;
}

} // namespace lambent::glsl
