#include "language/Referent.h"

#include "syntax/BuiltIns.h"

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

/// Of the names, calls, subscripts and members that the tokens end with. It needs no parser to have been there.
Type typeOfChain(const StageModel& stage, const QString& file, std::span<const Token> tokens, int links)
{
    if (tokens.empty() || links == 0)
        return {};
    size_t last = tokens.size() - 1;
    if (const bool isSubscript = tokens.back().is(u"]"); isSubscript || tokens.back().is(u")")) {
        for (int depth = 1; depth > 0 && last-- > 0;)
            depth += static_cast<int>(tokens[last].is(tokens.back().text)) -
                     static_cast<int>(tokens[last].is(isSubscript ? u"[" : u"("));
        const Type whole =
            last < tokens.size() ? typeOfChain(stage, file, tokens.first(last), links - 1) : Type();
        return isSubscript ? whole.element() : whole;
    }
    if (last > 0 && tokens[last - 1].is(u".")) {
        const Referent part = memberOf(
            stage.unit(), typeOfChain(stage, file, tokens.first(last - 1), links - 1), tokens[last].text);
        return part ? part.member->type : Type();
    }
    const Referent head = lookUp(stage, tokens[last].text, stage.tokenFrom(placeOf(file, tokens[last])));
    return head.symbol && (!head.isBuiltIn() || head.symbol->type.isNumeric()) ? head.symbol->type : Type();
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
    constexpr int longestChain = 16;
    const std::vector<Token>& tokens = model.tokensOf(file);
    if (const Index dot = tokenMadeFrom(stage, file, tokens, index); dot >= 0)
        if (Type type = stage.typeEndingAt(dot - 1); type.base != BaseType::Unknown)
            return type;
    return typeOfChain(stage, file, std::span(tokens).first(index), longestChain);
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
