#include "syntax/Constants.h"
#include "syntax/Parser.h"

namespace lambent::glsl {
namespace {

std::optional<Storage> qualifierNamed(QStringView word)
{
    using enum Storage;
    static const QHash<QStringView, Storage> table{
        {u"const", Const},   {u"uniform", Uniform}, {u"in", In},           {u"attribute", In},
        {u"varying", InOut}, {u"out", Out},         {u"inout", InOut},     {u"buffer", Buffer},
        {u"layout", None},   {u"flat", None},       {u"smooth", None},     {u"noperspective", None},
        {u"centroid", None}, {u"sample", None},     {u"patch", None},      {u"invariant", None},
        {u"precise", None},  {u"precision", None},  {u"highp", None},      {u"mediump", None},
        {u"lowp", None},     {u"coherent", None},   {u"volatile", None},   {u"restrict", None},
        {u"readonly", None}, {u"writeonly", None},  {u"subroutine", None}, {u"shared", Shared}};
    const auto found = table.constFind(word);
    return found != table.constEnd() ? std::optional(*found) : std::nullopt;
}

} // namespace

bool Parser::atDeclaration() const
{
    if (peek().kind != TokenKind::Identifier)
        return false;
    if (peek().is(u"struct") || peek().is(u"layout"))
        return true;
    if (peek(1).startsLine && !qualifierNamed(peek().text) && !typeNamed(peek().text))
        return false; // A word that is being typed.
    if (peek(1).kind == TokenKind::Identifier)
        return !peek().is(u"return") && !peek().is(u"else") && !peek().is(u"case") && !peek().is(u"do");
    return peek(1).is(u"[") && typeNamed(peek().text);
}

Index Parser::declaration()
{
    Symbol common{.firstToken = m_next};
    common.storage = qualifiers();
    if (common.storage != Storage::None && !peek().is(u"struct") && peek(1).is(u"{")) {
        interfaceBlock(common);
        return add({});
    }
    if (accept(u";")) // layout(triangles) in;
        return add({});
    common.typeToken = m_next;
    common.type = typeSpecifier();

    Node group{.kind = NodeKind::Block, .token = common.firstToken};
    if (peek().is(u";") && common.storage == Storage::Uniform)
        noteMiss(Miss::name);
    if (accept(u";"))
        return add(group);
    do {
        Symbol symbol = common;
        symbol.token = expectNameInStatement();
        symbol.name = m_unit.token(symbol.token).text.toString();
        if (peek().is(u"(")) {
            function(symbol);
            return add({});
        }
        symbol.type = arraySuffix(symbol.type);
        Node node{.kind = NodeKind::Declare, .token = symbol.token};
        try {
            if (accept(u"="))
                node.children.push_back(symbol.value = initializer(symbol.type));
        } catch (const Stumble&) {
            declare(symbol); // The lines below still mean this name.
            throw;
        }
        if (symbol.type.arraySize == Type::unsized && symbol.value >= 0 && typeOf(symbol.value).arraySize > 0)
            symbol.type.arraySize = typeOf(symbol.value).arraySize;
        node.type = symbol.type;
        node.symbol = declare(symbol);
        group.children.push_back(add(node));
    } while (accept(u","));
    expect(u";");
    return add(group);
}

Storage Parser::qualifiers()
{
    Storage storage = Storage::None;
    while (const auto qualifier = qualifierNamed(peek().text)) {
        const bool takesList = peek().is(u"layout") || peek().is(u"subroutine");
        advance();
        if (*qualifier != Storage::None)
            storage = *qualifier;
        if (takesList && accept(u"("))
            while (!accept(u")"))
                advance();
    }
    return storage;
}

Type Parser::typeSpecifier()
{
    if (!accept(u"struct")) {
        const QStringView name = m_unit.token(expectName()).text;
        return arraySuffix(typeNamed(name).value_or(Type{.name = name.toString()}));
    }
    const Index name = peek().is(u"{") ? -1 : expectName();
    const Type type = structBody(name >= 0 ? m_unit.token(name).text : QStringView());
    if (name >= 0)
        declare({.kind = SymbolKind::Struct,
                 .name = type.name,
                 .type = type,
                 .token = name,
                 .firstToken = name - 1});
    return arraySuffix(type);
}

Type Parser::arraySuffix(Type type)
{
    double elements = 1;
    while (accept(u"[")) {
        const Index first = m_next;
        const Constant size = peek().is(u"]") ? Constant() : Evaluator(m_unit).evaluate(assignment());
        elements *= size.size() == 1 ? size[0] : 1;
        if (elements > arraySizeLimit && m_unit.oversizedArray < 0)
            m_unit.oversizedArray = first;
        // An array of arrays counts as one of unknown size and kind.
        type.base = type.arraySize != 0 ? BaseType::Unknown : type.base;
        const bool known = type.arraySize == 0 && size.size() == 1 && size[0] >= 1 && size[0] <= arraySizeLimit;
        type.arraySize = known ? static_cast<int>(size[0]) : Type::unsized;
        expect(u"]");
    }
    return type;
}

Type Parser::structBody(QStringView name)
{
    const Nesting nesting(*this, false);
    Struct structure;
    expect(u"{");
    while (!accept(u"}")) {
        qualifiers();
        const Type type = typeSpecifier();
        do {
            const Index token = expectName();
            structure.members.push_back({m_unit.token(token).text.toString(), arraySuffix(type), token});
        } while (accept(u","));
        expect(u";");
    }
    m_unit.structs.push_back(std::move(structure));
    return {.base = BaseType::Struct,
            .structure = static_cast<int>(m_unit.structs.size()) - 1,
            .name = name.toString()};
}

void Parser::interfaceBlock(const Symbol& common)
{
    const Type block = structBody(m_unit.token(expectName()).text);
    std::vector<Struct::Member> names = m_unit.structOf(block).members;
    if (!peek().is(u";")) {
        const Index instance = expectName();
        names = {{m_unit.token(instance).text.toString(), arraySuffix(block), instance}};
    }
    for (const auto& [name, type, token] : names)
        declare({.name = name,
                 .type = type,
                 .storage = common.storage,
                 .inBlock = true,
                 .token = token,
                 .firstToken = common.firstToken});
    expect(u";");
}

void Parser::function(Symbol symbol)
{
    symbol.kind = SymbolKind::Function;
    const auto index = static_cast<size_t>(declare(std::move(symbol)));
    const Nesting nesting(*this, true);
    expect(u"(");
    while (!accept(u")")) {
        Symbol parameter{.kind = SymbolKind::Parameter, .firstToken = m_next};
        parameter.storage = qualifiers();
        parameter.type = typeSpecifier();
        if (peek().kind == TokenKind::Identifier) {
            parameter.token = advance();
            parameter.name = m_unit.token(parameter.token).text.toString();
            parameter.type = arraySuffix(parameter.type);
            declare(parameter);
        }
        if (parameter.token < 0 && parameter.type.base == BaseType::Unknown && !m_unit.firstMiss)
            m_unit.firstMiss = {m_next - 1, Miss::type};
        Symbol& owner = m_unit.symbols[index];
        if (parameter.storage == Storage::Out || parameter.storage == Storage::InOut)
            owner.resultParameters.push_back(owner.parameters.size());
        if (parameter.type.base != BaseType::Void)
            owner.parameters.push_back(parameter.type);
        accept(u",");
    }
    if (!accept(u";")) {
        const Index body = block();
        m_unit.symbols[index].value = body;
    }
}

Index Parser::initializer(const Type& type)
{
    if (!peek().is(u"{"))
        return assignment();
    const Nesting nesting(*this, false);
    Node list{.kind = NodeKind::Construct, .token = advance(), .type = type};
    while (!accept(u"}")) {
        list.children.push_back(
            initializer(type.base == BaseType::Struct && type.arraySize == 0 ? Type() : type.element()));
        accept(u",");
    }
    if (type.arraySize == Type::unsized)
        list.type.arraySize = static_cast<int>(list.children.size());
    return add(list);
}

} // namespace lambent::glsl
