#include "syntax/Operators.h"
#include "syntax/Parser.h"

namespace lambent::glsl {

Index Parser::expression()
{
    Index left = assignment();
    while (peek().is(u",")) {
        const Index comma = advance();
        const Index right = assignment();
        left = add({NodeKind::Binary, comma, {left, right}, typeOf(right)});
    }
    return left;
}

Index Parser::assignment()
{
    const Nesting nesting(*this, false);
    const Index left = binary(1);
    if (peek().is(u"?")) {
        const Index question = advance();
        const Index yes = expression();
        expect(u":");
        const Index no = assignment();
        return add({NodeKind::Ternary, question, {left, yes, no}, typeOf(yes)});
    }
    if (peek().kind != TokenKind::Punctuator || !isAssignment(peek().text))
        return left;
    const Index operation = advance();
    const Index right = assignment();
    return add({NodeKind::Binary, operation, {left, right}, typeOf(left)});
}

Index Parser::binary(int weakest)
{
    Index left = unary();
    for (int precedence = 0; (precedence = precedenceOf(peek().text)) >= weakest;) {
        const Index operation = advance();
        const Index right = binary(precedence + 1);
        left = add({NodeKind::Binary,
                    operation,
                    {left, right},
                    binaryResult(m_unit.token(operation).text, typeOf(left), typeOf(right))});
    }
    return left;
}

Index Parser::unary()
{
    const Token& first = peek();
    if (!first.is(u"-") && !first.is(u"+") && !first.is(u"!") && !first.is(u"~") && !first.is(u"++") &&
        !first.is(u"--"))
        return postfix();
    const Nesting nesting(*this, false);
    const Index operation = advance();
    const Index operand = unary();
    return add({NodeKind::Unary, operation, {operand}, typeOf(operand)});
}

Index Parser::postfix()
{
    for (Index node = primary();;) {
        const Index token = m_next;
        if (accept(u".")) {
            node = member(node);
        } else if (accept(u"[")) {
            const Index index = expression();
            expect(u"]");
            node = add({NodeKind::Subscript, token, {node, index}, typeOf(node).element()});
        } else if (accept(u"++") || accept(u"--")) {
            node = add({NodeKind::Unary, token, {node}, typeOf(node)});
        } else {
            return node;
        }
    }
}

Index Parser::primary()
{
    const Token& first = peek();
    const Index token = m_next;
    if (first.is(u"(")) {
        const Index inner = bracketedCondition();
        Node& bracketed = m_unit.nodes[static_cast<size_t>(inner)];
        bracketed.first = token;
        bracketed.last = m_next - 1;
        return inner;
    }
    if (accept(u"true") || accept(u"false"))
        return add({NodeKind::Literal, token, {}, {BaseType::Bool}});
    if (first.kind == TokenKind::Number) {
        const BaseType whole = first.text.endsWith(u'u', Qt::CaseInsensitive) ? BaseType::Uint : BaseType::Int;
        return add({NodeKind::Literal, advance(), {}, {isFloatLiteral(first.text) ? BaseType::Float : whole}});
    }
    expectNameInStatement(Miss::value);
    if (const auto named = typeNamed(first.text)) {
        Type type = arraySuffix(*named);
        const std::vector<Index> parts = arguments();
        if (type.arraySize == Type::unsized)
            type.arraySize = static_cast<int>(parts.size());
        return add({NodeKind::Construct, token, parts, type});
    }
    if (peek().is(u"("))
        return call(token);
    const Index symbol = lookUp(first.text);
    return add({NodeKind::Name,
                token,
                {},
                symbol >= 0 ? m_unit.symbol(symbol).type : builtInVariableType(first.text),
                symbol});
}

Index Parser::member(Index object)
{
    const Index name = expectNameInStatement();
    const QStringView text = m_unit.token(name).text;
    const Type owner = typeOf(object);
    Type type;
    if (accept(u"(")) { // .length()
        expect(u")");
        type = {BaseType::Int};
    } else if (owner.base == BaseType::Struct) {
        for (const Struct::Member& candidate : m_unit.structOf(owner).members)
            if (candidate.name == text)
                type = candidate.type;
    } else if (owner.isNumeric() && text.size() <= 4) {
        type = {owner.base, static_cast<int>(text.size())};
    }
    return add({NodeKind::Member, name, {object}, type});
}

Index Parser::call(Index name)
{
    Node node{NodeKind::Call, name, arguments()};
    std::vector<Type> types;
    for (const Index argument : node.children)
        types.push_back(typeOf(argument));

    const QStringView text = m_unit.token(name).text;
    node.type = builtInFunctionResult(text, types);
    const bool builtIn = node.type.base != BaseType::Unknown;
    int best = -1;
    for (const Index candidate : m_functions.values(text.toString())) {
        const std::vector<Type>& parameters = m_unit.symbol(candidate).parameters;
        if (parameters.size() != types.size() || (builtIn && parameters != types))
            continue;
        int likeness = 0;
        for (size_t i = 0; i < types.size(); ++i)
            likeness += static_cast<int>(parameters[i] == types[i]) +
                        static_cast<int>(parameters[i].rows == types[i].rows);
        if (likeness > best) {
            best = likeness;
            node.symbol = candidate;
            node.type = m_unit.symbol(candidate).type;
        }
    }
    return add(node);
}

std::vector<Index> Parser::arguments()
{
    std::vector<Index> nodes;
    expect(u"(");
    accept(u"void");
    if (accept(u")"))
        return nodes;
    do
        nodes.push_back(assignment());
    while (accept(u","));
    expect(u")");
    return nodes;
}

} // namespace lambent::glsl
