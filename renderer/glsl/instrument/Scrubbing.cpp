#include "instrument/Scrubbing.h"

#include "syntax/Constants.h"
#include "syntax/Operators.h"

namespace lambent::glsl {
namespace {

bool isAt(const TokenStream& stream, const Token& token, const Location& place)
{
    return token.kind == TokenKind::Number && token.line == place.line && token.column == place.column &&
           stream.files.at(token.file) == place.file;
}

/// Follows a number up through the expressions and constants that are made from it.
class Loosener {
public:
    explicit Loosener(const Unit& unit) : m_unit(unit), m_parents(parentsIn(unit)), m_evaluator(unit)
    {
        for (Index index = 0; const Node& node : unit.nodes) {
            if (node.kind == NodeKind::Literal)
                m_literals.insert(node.token, index);
            else if (node.kind == NodeKind::Name && node.symbol >= 0)
                m_usesOfDeclaration.insert(unit.symbol(node.symbol).firstToken, index);
            ++index;
        }
    }

    std::optional<Loosening> run(std::vector<Index> tokens)
    {
        for (const Index token : tokens) {
            if (!m_literals.contains(token)) // As in a layout.
                return std::nullopt;
            m_pending.push_back(m_literals[token]);
        }
        while (!m_pending.isEmpty())
            if (!climb(m_pending.takeLast()))
                return std::nullopt;
        m_found.tokens = std::move(tokens);
        return m_found;
    }

private:
    bool climb(Index index)
    {
        for (Index parent = 0; (parent = m_parents[static_cast<size_t>(index)]) >= 0; index = parent) {
            const Node& node = m_unit.node(parent);
            if (wantsConstant(node, index))
                return false;
            if (node.kind == NodeKind::Declare)
                loosenDeclaration(m_unit.symbol(node.symbol));
            m_found.boundsLoop |= node.kind == NodeKind::For && index != node.children.back();
        }
        return m_unit.node(index).kind == NodeKind::Block; // An array's size belongs to no statement.
    }

    bool wantsConstant(const Node& node, Index child)
    {
        const QStringView name = m_unit.token(node.token).text;
        // Lambent feeds nothing to a branch that it has found is never taken.
        if (m_unit.node(child).type.base == BaseType::Bool && !m_evaluator.evaluate(child).empty())
            return true;
        switch (node.kind) {
        case NodeKind::Case:
            return true;
        case NodeKind::Switch:
            return !m_evaluator.evaluate(child).empty();
        case NodeKind::Subscript: // Only the compiler tells when an index is out of range.
            return child == node.children[1] && !m_evaluator.evaluate(child).empty();
        case NodeKind::Call:
            return node.symbol < 0 && (name.endsWith(u"Offset") || name == u"textureGather") &&
                   m_unit.node(child).type.isWhole();
        case NodeKind::Declare:
            return m_unit.symbol(node.symbol).storage == Storage::Uniform;
        default:
            return false;
        }
    }

    void loosenDeclaration(const Symbol& symbol)
    {
        for (Index token = symbol.firstToken; token < symbol.typeToken; ++token)
            if (m_unit.token(token).is(u"const") && m_found.qualifiers.insert(token).second)
                m_pending << m_usesOfDeclaration.values(symbol.firstToken);
    }

    const Unit& m_unit;
    std::vector<Index> m_parents;
    Evaluator m_evaluator;
    QHash<Index, Index> m_literals;               ///< By token.
    QMultiHash<Index, Index> m_usesOfDeclaration; ///< By its first token.
    QList<Index> m_pending;
    Loosening m_found;
};

} // namespace

std::optional<Loosening> loosen(const Unit& unit, const Location& number)
{
    const TokenStream& stream = unit.stream;
    if (stream.conditions.contains({stream.files.indexOf(number.file), number.line}))
        return std::nullopt;
    const QChar* inMacro = nullptr;
    for (const MacroDefinition& macro : stream.macros) {
        for (const Token& token : macro.body) {
            if (isAt(stream, token, number) && macro.decides)
                return std::nullopt;
            inMacro = isAt(stream, token, number) ? token.text.data() : inMacro;
        }
    }
    std::vector<Index> tokens;
    for (Index index = 0; index < std::ssize(stream.tokens); ++index)
        if (isAt(stream, unit.token(index), number) || unit.token(index).text.data() == inMacro)
            tokens.push_back(index);
    return Loosener(unit).run(std::move(tokens));
}

bool feedAsUniforms(StageSource& stage, std::span<const Location> numbers)
{
    for (size_t i = 0; i < numbers.size(); ++i) {
        const std::optional<Loosening> loosening = loosen(stage.unit, numbers[i]);
        if (!loosening)
            return false;
        if (loosening->tokens.empty())
            continue;
        const QStringView literal = stage.unit.token(loosening->tokens.front()).text;
        const char* type = isFloatLiteral(literal)                       ? "float"
                           : literal.endsWith(u'u', Qt::CaseInsensitive) ? "uint"
                                                                         : "int";
        stage.scrubbed += QString("uniform %1 %2;").arg(type, scrubUniform(i));
        for (const Index token : loosening->tokens)
            stage.renames[token] = scrubUniform(i);
        for (const Index token : loosening->qualifiers)
            stage.renames[token] = "";
        if (loosening->boundsLoop)
            stage.workload.iterations = std::numeric_limits<double>::infinity();
    }
    return true;
}

} // namespace lambent::glsl
