#include "syntax/Parser.h"

namespace lambent::glsl {

Index Parser::statement()
{
    const Index start = m_next;
    try {
        const Nesting nesting(*this, false);
        return unguardedStatement();
    } catch (const Stumble&) {
        recover(start);
        return add({});
    }
}

Index Parser::unguardedStatement()
{
    const Token& first = peek();
    if (first.kind == TokenKind::Directive)
        return add({.token = advance()});
    if (first.is(u"{"))
        return block();
    if (first.is(u"for") || first.is(u"while") || first.is(u"do"))
        return loop();

    Node node{.token = m_next};
    if (accept(u"if")) {
        node.kind = NodeKind::If;
        node.children = {bracketedCondition(), statement(), accept(u"else") ? statement() : add({})};
    } else if (accept(u"switch")) {
        node.kind = NodeKind::Switch;
        node.children = {bracketedCondition(), block()};
    } else if (accept(u"case") || accept(u"default")) {
        node.kind = NodeKind::Case;
        if (first.is(u"case"))
            node.children = {expression()};
        expect(u":");
    } else if (accept(u"return") || accept(u"break") || accept(u"continue") || accept(u"discard")) {
        node.kind = NodeKind::Jump;
        if (first.is(u"return") && !peek().is(u";"))
            node.children = {expression()};
        expect(u";");
    } else {
        return simpleStatement();
    }
    return add(node);
}

Index Parser::simpleStatement()
{
    if (accept(u";"))
        return add({});
    if (atDeclaration())
        return declaration();
    const Index node = expression();
    expect(u";");
    return node;
}

Index Parser::block()
{
    const Nesting nesting(*this, true);
    Node node{.kind = NodeKind::Block, .token = m_next};
    expect(u"{");
    while (!accept(u"}")) {
        if (peek().kind == TokenKind::End) {
            noteMiss(u"}");
            m_ranOut = true;
            m_unit.stumbles.push_back(m_next - 1);
            break;
        }
        node.children.push_back(statement());
    }
    return add(node);
}

Index Parser::loop()
{
    const Nesting nesting(*this, true);
    Node node{.token = m_next};
    if (accept(u"while")) {
        node.kind = NodeKind::While;
        node.children = {bracketedCondition(), statement()};
    } else if (accept(u"do")) {
        node.kind = NodeKind::Do;
        node.children = {statement()};
        expect(u"while");
        node.children.push_back(bracketedCondition());
        expect(u";");
    } else {
        node.kind = NodeKind::For;
        expect(u"for");
        expect(u"(");
        node.children = {simpleStatement(), simpleStatement(), peek().is(u")") ? add({}) : expression()};
        expect(u")");
        node.children.push_back(statement());
    }
    return add(node);
}

Index Parser::bracketedCondition()
{
    expect(u"(");
    const Index condition = expression();
    expect(u")");
    return condition;
}

} // namespace lambent::glsl
