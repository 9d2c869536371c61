#include "instrument/UnusedFunctions.h"

#include "dialects/Recognition.h"

namespace lambent::glsl {

std::set<Index> findUnusedFunctions(const Unit& unit, const QString& added)
{
    if (!unit.stumbles.empty()) // Where a function ends is then not certain.
        return {};
    QMultiHash<QStringView, Index> unused;
    std::vector<Index> pending;
    std::vector<bool> isInFunction(unit.stream.tokens.size());
    for (Index index = 0; index < std::ssize(unit.symbols); ++index) {
        const Symbol& symbol = unit.symbol(index);
        if (symbol.kind != SymbolKind::Function || !symbol.global)
            continue;
        isInFunction[static_cast<size_t>(symbol.token)] = true; // A prototype is no call.
        if (symbol.value < 0 || unit.node(symbol.value).kind != NodeKind::Block)
            continue;
        unused.insert(symbol.name, index);
        std::fill(isInFunction.begin() + symbol.firstToken, isInFunction.begin() + unit.node(symbol.value).last,
                  true);
    }

    const auto use = [&](QStringView name) {
        const auto [first, end] = std::as_const(unused).equal_range(name);
        if (first == end)
            return;
        pending.insert(pending.end(), first, end);
        unused.remove(name);
    };
    for (const QString& word : wordsOf(added + " main"))
        use(word);
    for (size_t token = 0; token < isInFunction.size(); ++token)
        if (!isInFunction[token])
            use(unit.stream.tokens[token].text);
    while (!pending.empty()) {
        const Node& body = unit.node(unit.symbol(pending.back()).value);
        pending.pop_back();
        for (Index token = body.first; token <= body.last; ++token)
            use(unit.token(token).text);
    }
    return {unused.cbegin(), unused.cend()};
}

} // namespace lambent::glsl
