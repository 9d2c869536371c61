#include "dialects/Zeroing.h"

#include "syntax/TokenEditor.h"

namespace lambent::glsl {
namespace {

/// Writes out zeros of any type.
class Zeros {
public:
    explicit Zeros(const Unit& unit) : m_unit(unit) {}

    /// Empty for a type that has no constructor, or once the stage's arrays and structs are past the limit.
    QString of(const Type& type, int depth = 0)
    {
        if (type.arraySize == 0 && type.isNumeric())
            return toString(type) + "(0)";
        const bool isStruct = type.base == BaseType::Struct && !type.name.isEmpty();
        if (type.arraySize < 0 || !(isStruct || type.isNumeric()) || depth > includeDepthLimit)
            return {};
        QStringList parts;
        const auto count =
            type.arraySize > 0 ? static_cast<size_t>(type.arraySize) : m_unit.structOf(type).members.size();
        for (size_t i = 0; i < count; ++i) {
            if (++m_parts > mostParts)
                return {};
            parts << of(type.arraySize > 0 ? type.element() : m_unit.structOf(type).members[i].type, depth + 1);
            if (parts.last().isEmpty())
                return {};
        }
        return toString(type) + '(' + parts.join(", ") + ')';
    }

private:
    static constexpr int mostParts = 2 * arraySizeLimit;

    const Unit& m_unit;
    int m_parts = 0;
};

/// The variable's name, or the bracket that ends the array size after it.
Index endOfDeclarator(const Unit& unit, const Symbol& variable)
{
    Index end = variable.token;
    if (!unit.isAt(end + 1, u"["))
        return end;
    for (int open = 0; ++end < std::ssize(unit.stream.tokens);)
        if (open += static_cast<int>(unit.isAt(end, u"[")) - static_cast<int>(unit.isAt(end, u"]")); open == 0)
            break;
    return end;
}

} // namespace

std::optional<Unit> withZeroedVariables(const Unit& unit)
{
    TokenEditor editor(unit);
    Zeros zeros(unit);
    const Symbol* function = nullptr;
    for (const Symbol& symbol : unit.symbols) {
        if (symbol.kind == SymbolKind::Function) {
            function = &symbol;
        } else if (symbol.kind == SymbolKind::Parameter && symbol.storage == Storage::Out &&
                   function->value >= 0) {
            if (const QString zero = zeros.of(symbol.type); !zero.isEmpty())
                editor.after(unit.node(function->value).token, symbol.name + " = " + zero + ';');
        } else if (symbol.kind == SymbolKind::Variable && symbol.storage == Storage::None) {
            const Index end = endOfDeclarator(unit, symbol);
            const bool isUnset = unit.isAt(end + 1, u";") || unit.isAt(end + 1, u",");
            if (const QString zero = isUnset ? zeros.of(symbol.type) : QString(); !zero.isEmpty())
                editor.after(end, "= " + zero);
        }
    }
    return editor.result();
}

} // namespace lambent::glsl
