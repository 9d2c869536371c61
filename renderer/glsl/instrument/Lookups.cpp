#include "instrument/Lookups.h"

namespace lambent::glsl {
namespace {

const Symbol* follow(const Unit& unit, const Node& sampler, int depth)
{
    constexpr int deepest = 3;
    if (sampler.kind != NodeKind::Name || sampler.symbol < 0 || depth > deepest)
        return nullptr;
    if (const Symbol& symbol = unit.symbol(sampler.symbol); symbol.kind != SymbolKind::Parameter)
        return symbol.storage == Storage::Uniform ? &symbol : nullptr;
    Index function = sampler.symbol;
    while (unit.symbol(function).kind == SymbolKind::Parameter)
        --function;
    const auto place = static_cast<size_t>(sampler.symbol - function - 1);
    const Symbol* agreed = nullptr;
    for (const Node& call : unit.nodes) {
        if (call.kind != NodeKind::Call || !unit.isAt(call.token, unit.symbol(function).name) ||
            call.children.size() != unit.symbol(function).parameters.size())
            continue;
        const Symbol* given = follow(unit, unit.node(call.children[place]), depth + 1);
        if (!given || (agreed && agreed != given))
            return nullptr;
        agreed = given;
    }
    return agreed;
}

} // namespace

bool isLookup(const Unit& unit, const Node& node)
{
    if (node.kind != NodeKind::Call || node.symbol >= 0 || node.children.size() < 2)
        return false;
    const QStringView name = unit.token(node.token).text;
    return name.startsWith(u"texelFetch") || name == u"imageLoad" ||
           (name.startsWith(u"texture") && name != u"textureSize" && !name.startsWith(u"textureQuery"));
}

const Symbol* uniformBehind(const Unit& unit, const Node& sampler)
{
    return follow(unit, sampler, 0);
}

} // namespace lambent::glsl
