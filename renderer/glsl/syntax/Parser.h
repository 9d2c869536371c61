#pragma once

#include "syntax/Unit.h"

#include <QHash>

namespace lambent::glsl {

/// Recursive descent, resolving names and types as it goes. Use parse(); this header only lets the parts for
/// declarations, statements and expressions stand in files of their own.
class Parser {
public:
    explicit Parser(TokenStream stream);
    Unit run();

private:
    /// Thrown to leave a construct that cannot be followed.
    struct Stumble {};

    /// Bounds the parser's recursion, and the tree's height for those who walk it.
    static constexpr int deepest = 4 * bracketDepthLimit;

    class Nesting {
    public:
        Nesting(Parser& parser, bool opensScope);
        ~Nesting();
        Q_DISABLE_COPY_MOVE(Nesting)

    private:
        Parser& m_parser;
        bool m_opensScope;
    };

    // Parser.cpp
    const Token& peek(int ahead = 0) const;
    Index advance();
    bool accept(QStringView spelling);
    void expect(QStringView spelling);
    Index expectName(QStringView wanted = Miss::name);
    /// The same, unless a declaration begins there on a new line: what is before it is then half typed.
    Index expectNameInStatement(QStringView wanted = Miss::name);
    void noteMiss(QStringView wanted);
    void recover(Index start);
    Index add(Node node);
    Index declare(Symbol symbol);
    Index lookUp(QStringView name) const;
    std::optional<Type> typeNamed(QStringView name) const;
    const Type& typeOf(Index node) const { return m_unit.node(node).type; }

    // ParseDeclarations.cpp
    bool atDeclaration() const;
    Index declaration();
    Storage qualifiers();
    Type typeSpecifier();
    Type arraySuffix(Type type);
    Type structBody(QStringView name);
    void interfaceBlock(const Symbol& common);
    void function(Symbol symbol);
    Index initializer(const Type& type);

    // ParseStatements.cpp
    Index statement();
    Index unguardedStatement();
    Index block();
    Index loop();
    Index bracketedCondition();
    Index simpleStatement();

    // ParseExpressions.cpp
    Index expression();
    Index assignment();
    Index binary(int weakest);
    Index unary();
    Index postfix();
    Index primary();
    Index member(Index object);
    Index call(Index name);
    std::vector<Index> arguments();

    Unit m_unit;
    Index m_next = 0;
    int m_depth = 0;
    bool m_ranOut = false; ///< The text has ended inside a block.
    std::vector<QMultiHash<QString, Index>> m_scopes{1};
    QMultiHash<QString, Index> m_functions;
};

} // namespace lambent::glsl
