#include "syntax/Parser.h"

namespace lambent::glsl {

Unit parse(TokenStream stream)
{
    return Parser(std::move(stream)).run();
}

std::vector<Index> parentsIn(const Unit& unit)
{
    std::vector<Index> parents(unit.nodes.size(), -1);
    for (Index index = 0; index < std::ssize(unit.nodes); ++index)
        for (const Index child : unit.node(index).children)
            parents[static_cast<size_t>(child)] = index;
    return parents;
}

Parser::Nesting::Nesting(Parser& parser, bool opensScope) : m_parser(parser), m_opensScope(opensScope)
{
    if (parser.m_depth >= deepest)
        throw Stumble();
    ++parser.m_depth;
    if (opensScope)
        parser.m_scopes.emplace_back();
}

Parser::Nesting::~Nesting()
{
    --m_parser.m_depth;
    if (!m_opensScope)
        return;
    // A construct that is left unfinished takes in the place where it would go on.
    const Index end = m_parser.m_next + (std::uncaught_exceptions() > 0 || m_parser.m_ranOut ? 1 : 0);
    for (const Index symbol : std::as_const(m_parser.m_scopes.back()))
        m_parser.m_unit.symbols[static_cast<size_t>(symbol)].scopeEnd = end;
    m_parser.m_scopes.pop_back();
}

Parser::Parser(TokenStream stream) : m_unit{std::move(stream)} {}

Unit Parser::run()
{
    while (peek().kind != TokenKind::End) {
        const Index start = m_next;
        try {
            if (peek().kind == TokenKind::Directive || peek().is(u";"))
                advance();
            else
                declaration();
        } catch (const Stumble&) {
            recover(start);
        }
    }
    return std::move(m_unit);
}

const Token& Parser::peek(int ahead) const
{
    static constexpr Token end;
    return m_next + ahead < std::ssize(m_unit.stream.tokens) ? m_unit.token(m_next + ahead) : end;
}

Index Parser::advance()
{
    if (peek().kind == TokenKind::End)
        throw Stumble();
    return m_next++;
}

bool Parser::accept(QStringView spelling)
{
    const bool found = peek().is(spelling);
    m_next += static_cast<int>(found);
    return found;
}

void Parser::expect(QStringView spelling)
{
    if (accept(spelling))
        return;
    noteMiss(spelling);
    // A semicolon that has not been typed yet should not cost the statement before it or the one after.
    if (spelling != u";" || !(peek().startsLine || peek().is(u"}") || peek().kind == TokenKind::End))
        throw Stumble();
    m_unit.stumbles.push_back(m_next - 1);
}

Index Parser::expectName(QStringView wanted)
{
    if (peek().kind != TokenKind::Identifier) {
        noteMiss(wanted);
        throw Stumble();
    }
    return advance();
}

Index Parser::expectNameInStatement(QStringView wanted)
{
    if (peek().startsLine && peek(1).kind == TokenKind::Identifier) {
        noteMiss(wanted);
        throw Stumble();
    }
    return expectName(wanted);
}

void Parser::noteMiss(QStringView wanted)
{
    if (!m_unit.firstMiss)
        m_unit.firstMiss = {m_next, wanted};
}

void Parser::recover(Index start)
{
    m_unit.stumbles.push_back(std::min(m_next, static_cast<Index>(m_unit.stream.tokens.size()) - 1));
    for (int braces = 0; peek().kind != TokenKind::End;) {
        if (braces == 0 && m_next > start && (peek().is(u"}") || (peek().startsLine && atDeclaration())))
            return;
        const Token& skipped = m_unit.token(advance());
        braces += static_cast<int>(skipped.is(u"{")) - static_cast<int>(skipped.is(u"}"));
        if (braces <= 0 && (skipped.is(u";") || skipped.is(u"}")))
            return;
    }
}

Index Parser::add(Node node)
{
    node.first = node.token;
    node.last = m_next - 1;
    for (const Index child : node.children) {
        const Node& part = m_unit.node(child);
        node.height = std::max(node.height, part.height + 1);
        node.first = part.first >= 0 ? std::min(node.first, part.first) : node.first;
    }
    if (node.height > deepest) {
        m_unit.stumbles.push_back(m_next - 1);
        node = {.type = node.type};
    }
    m_unit.nodes.push_back(std::move(node));
    return static_cast<Index>(m_unit.nodes.size()) - 1;
}

Index Parser::declare(Symbol symbol)
{
    const auto index = static_cast<Index>(m_unit.symbols.size());
    symbol.global = m_scopes.size() == 1;
    if (symbol.kind == SymbolKind::Function)
        m_functions.insert(symbol.name, index);
    else
        m_scopes.back().insert(symbol.name, index);
    m_unit.symbols.push_back(std::move(symbol));
    return index;
}

Index Parser::lookUp(QStringView name) const
{
    const QString key = QString::fromRawData(name.data(), name.size());
    for (auto scope = m_scopes.rbegin(); scope != m_scopes.rend(); ++scope)
        if (const Index found = scope->value(key, -1); found >= 0)
            return found;
    return -1;
}

std::optional<Type> Parser::typeNamed(QStringView name) const
{
    const Index found = lookUp(name);
    if (found < 0)
        return builtInType(name);
    const Symbol& symbol = m_unit.symbol(found);
    return symbol.kind == SymbolKind::Struct ? std::optional(symbol.type) : std::nullopt;
}

} // namespace lambent::glsl
