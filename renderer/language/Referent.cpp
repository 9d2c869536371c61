#include "language/Referent.h"

#include "glsl/BuiltIns.h"

namespace lambent::language {

using namespace glsl;

namespace {

bool standsAt(const Unit& unit, Index index, const Location& place, QStringView spelling)
{
    return unit.isAt(index, spelling) && unit.locate(index) == place;
}

/// The #define whose line that token is on; null if there is none.
const MacroDefinition* definitionAround(const Unit& unit, const QString& file, std::span<const Token> tokens,
                                        size_t index)
{
    const size_t start = startOfLine(tokens, index);
    if (!tokens[start].is(u"#") || start + 2 > index)
        return nullptr;
    const auto found =
        std::ranges::find(unit.stream.macros, placeOf(file, tokens[start + 2]),
                          [&](const MacroDefinition& macro) { return unit.stream.locate(macro.name); });
    return found != unit.stream.macros.end() ? &*found : nullptr;
}

/// The stage's token that has come of one in the file; -1 if it is switched off, a macro's name, or in a macro
/// that is not used.
Index tokenMadeFrom(const StageModel& stage, const QString& file, std::span<const Token> tokens, size_t index)
{
    const Unit& unit = stage.unit();
    const Location place = placeOf(file, tokens[index]);
    if (const MacroDefinition* macro = definitionAround(unit, file, tokens, index)) {
        const auto own = std::ranges::find(macro->body, place,
                                           [&](const Token& token) { return unit.stream.locate(token); });
        for (Index use = 0; own != macro->body.end() && use < std::ssize(unit.stream.tokens); ++use)
            if (unit.token(use).text.data() == own->text.data())
                return use;
    }
    const Index found = stage.tokenFrom(place);
    return standsAt(unit, found, place, tokens[index].text) ? found : -1;
}

Referent memberOf(const Unit& unit, const Type& owner, QStringView name)
{
    if (owner.base == BaseType::Struct)
        for (const Struct::Member& member : unit.structOf(owner).members)
            if (member.name == name)
                return {.unit = &unit, .member = &member, .owner = owner};
    return {.owner = owner};
}

Referent memberDeclaredAt(const Unit& unit, Index token)
{
    for (const Symbol& symbol : unit.symbols)
        if (symbol.type.base == BaseType::Struct && (symbol.kind == SymbolKind::Struct || symbol.global))
            if (const Referent found = memberOf(unit, symbol.type, unit.token(token).text);
                found && found.member->token == token)
                return found;
    return {};
}

} // namespace

bool Referent::isBuiltIn() const
{
    return unit == &builtIns();
}

size_t startOfLine(std::span<const Token> tokens, size_t index)
{
    while (index > 0 && !tokens[index].startsLine)
        --index;
    return index;
}

Location placeOf(const QString& file, const Token& token)
{
    return {file, token.line, token.column, token.length};
}

Referent lookUp(const StageModel& stage, QStringView name, Index token)
{
    const Unit& unit = stage.unit();
    for (const MacroDefinition& macro : unit.stream.macros)
        if (macro.name.is(name))
            return {.unit = &unit, .macro = &macro};
    if (const Index symbol = stage.lookUp(name, token); symbol >= 0)
        return {&unit, &unit.symbol(symbol)};
    for (const Symbol& symbol : builtIns().symbols)
        if (symbol.global && symbol.name == name)
            return {&builtIns(), &symbol};
    return {};
}

Type typeBeforeDot(CodeModel& model, const StageModel& stage, const QString& file, size_t index)
{
    constexpr size_t longestChain = 16;
    const std::vector<Token>& tokens = model.tokensOf(file);
    if (const Index dot = tokenMadeFrom(stage, file, tokens, index); dot >= 0)
        if (Type type = stage.typeEndingAt(dot - 1); type.base != BaseType::Unknown)
            return type;
    // The parser has not been here, but a plain chain of names needs none.
    size_t first = index;
    while (first >= 2 && tokens[first - 2].is(u".") && index - first < longestChain)
        first -= 2;
    if (first == 0)
        return {};
    const Referent head =
        lookUp(stage, tokens[first - 1].text, stage.tokenFrom(placeOf(file, tokens[first - 1])));
    Type type = head.symbol ? head.symbol->type : Type();
    for (size_t name = first + 1; name < index; name += 2) {
        const Referent next = head.isBuiltIn() ? Referent() : memberOf(stage.unit(), type, tokens[name].text);
        type = next ? next.member->type : Type();
    }
    return head.isBuiltIn() && !type.isNumeric() ? Type() : type;
}

Referent resolve(CodeModel& model, const StageModel& stage, const QString& file, size_t index)
{
    const Unit& unit = stage.unit();
    const std::vector<Token>& tokens = model.tokensOf(file);
    const QStringView name = tokens[index].text;
    const size_t start = startOfLine(tokens, index);
    if (tokens[start].is(u"#") &&
        (index == start + 1 || tokens[start + 1].is(u"include") || tokens[start + 1].is(u"version")))
        return {};
    if (index > 0 && tokens[index - 1].is(u"."))
        return memberOf(unit, typeBeforeDot(model, stage, file, index - 1), name);
    if (const MacroDefinition* macro = definitionAround(unit, file, tokens, index);
        macro && macro->parameters.contains(name))
        return {};
    const Index made = tokenMadeFrom(stage, file, tokens, index);
    if (const Index symbol = made >= 0 ? stage.symbolAt(made) : -1; symbol >= 0)
        return {&unit, &unit.symbol(symbol)};
    if (Referent member = made >= 0 ? memberDeclaredAt(unit, made) : Referent())
        return member;
    const Referent seen = lookUp(stage, name, made >= 0 ? made : stage.tokenFrom(placeOf(file, tokens[index])));
    // A macro may name what is declared below it.
    return seen || !tokens[start].is(u"#") ? seen : lookUp(stage, name, std::numeric_limits<Index>::max() - 1);
}

} // namespace lambent::language
