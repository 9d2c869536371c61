#pragma once

#include "syntax/TokenStream.h"
#include "syntax/Type.h"

namespace lambent::glsl {

/// An index into one of a Unit's lists; -1 for none.
using Index = int;

enum class NodeKind {
    Empty, ///< It also stands for code that could not be parsed.
    Literal,
    Name,
    Member,    ///< object; the token is the member's name
    Subscript, ///< object, index
    Call,      ///< arguments; the token is the function's name
    Construct, ///< arguments
    Unary,     ///< operand
    Binary,    ///< left, right; also assignments and commas
    Ternary,   ///< condition, yes, no
    Block,     ///< statements
    Declare,   ///< initializer, if any
    If,        ///< condition, yes, no
    For,       ///< start, condition, step, body
    While,     ///< condition, body
    Do,        ///< body, condition
    Switch,    ///< selector, block
    Case,      ///< value, or none for default
    Jump,      ///< a returned value, if any; the token is the keyword
};

/// The comments on NodeKind list each kind's children.
struct Node {
    NodeKind kind = NodeKind::Empty;
    Index token = -1;
    std::vector<Index> children;
    Type type;
    Index symbol = -1;
    int height = 1;
    Index first = -1; ///< Its first token and its last, with any brackets around it.
    Index last = -1;
};

enum class Storage { None, Const, Uniform, In, Out, InOut, Buffer, Shared };
enum class SymbolKind { Variable, Parameter, Function, Struct };

struct Symbol {
    SymbolKind kind = SymbolKind::Variable;
    QString name;
    Type type; ///< A function's result.
    Storage storage = Storage::None;
    bool global = false;
    bool inBlock = false; ///< An interface block, or a member of one that has no instance name.
    Index token = -1;
    Index firstToken = -1;                              ///< Where the whole declaration begins.
    Index typeToken = -1;                               ///< The first after a variable's qualifiers.
    Index value = -1;                                   ///< The node of an initializer or of a function's body.
    Index scopeEnd = std::numeric_limits<Index>::max(); ///< The first token that no longer sees it.
    std::vector<Type> parameters;
    std::vector<size_t> resultParameters; ///< Those that are `out` or `inout`.
};

struct Struct {
    struct Member {
        QString name;
        Type type;
        Index token = -1;
    };
    std::vector<Member> members;
};

/// One zero too many can make a driver's compiler take gigabytes.
inline constexpr int arraySizeLimit = 65'536;

/// What the parser wanted at a token, and did not find.
struct Miss {
    static constexpr QStringView name = u"a name";
    static constexpr QStringView type = u"a type";
    static constexpr QStringView value = u"a value";

    Index token = -1; ///< One past the last, at the end of the text.
    QStringView wanted;
};

/// One stage, parsed as far as it could be followed.
struct Unit {
    TokenStream stream;
    std::vector<Node> nodes;
    std::vector<Symbol> symbols;
    std::vector<Struct> structs;
    /// Tokens at which the parser lost its way and skipped ahead. No error by themselves: the driver is the
    /// judge.
    std::vector<Index> stumbles;
    std::optional<Miss> firstMiss;
    Index oversizedArray = -1; ///< The token of the first size that is past the limit.

    const Node& node(Index index) const { return nodes[static_cast<size_t>(index)]; }
    const Symbol& symbol(Index index) const { return symbols[static_cast<size_t>(index)]; }
    const Token& token(Index index) const { return stream.tokens[static_cast<size_t>(index)]; }
    const Struct& structOf(const Type& type) const { return structs[static_cast<size_t>(type.structure)]; }
    Location locate(Index tokenIndex) const { return stream.locate(token(tokenIndex)); }
    /// Whether that token has that spelling. It is false past either end.
    bool isAt(Index index, QStringView spelling) const
    {
        return index >= 0 && index < std::ssize(stream.tokens) && token(index).is(spelling);
    }
};

/// The parent of each node, by its index. It is -1 for a node that has none.
std::vector<Index> parentsIn(const Unit& unit);

/// Never fails: what it cannot follow is skipped up to the next statement or declaration.
Unit parse(TokenStream stream);

} // namespace lambent::glsl
