#include "linking/Reads.h"

#include "syntax/Constants.h"

#include <set>

namespace lambent::glsl {
namespace {

class ReadFinder {
public:
    ReadFinder(const Unit& unit, const UniformValues& fixed) : m_unit(unit), m_evaluator(unit, &fixed)
    {
        for (const Symbol& symbol : unit.symbols)
            if (symbol.kind == SymbolKind::Function && symbol.value >= 0)
                m_definitions.insert(symbol.name, &symbol);
    }

    Reads run()
    {
        for (const Symbol* entry : m_definitions.values("main"))
            reach(entry->value);
        while (!m_pending.empty()) {
            const Index next = m_pending.back();
            m_pending.pop_back();
            visit(next);
        }
        // Source that could not be followed might read anything.
        const bool everything = !m_unit.stumbles.empty();
        for (const Symbol& symbol : m_unit.symbols)
            if (isFromOutside(symbol) && (everything || m_used.contains(&symbol)))
                addPaths(symbol.storage == Storage::Uniform ? m_reads.uniforms : m_reads.inputs, symbol.name,
                         symbol.type, everything);
        return std::move(m_reads);
    }

private:
    static bool isFromOutside(const Symbol& symbol)
    {
        return symbol.global && (symbol.storage == Storage::Uniform || symbol.storage == Storage::In);
    }

    void reach(Index root)
    {
        if (root >= 0 && m_reached.insert(root).second)
            m_pending.push_back(root);
    }

    /// A struct may be copied and passed around, so a member counts once it is read from any value of that
    /// type.
    void addPaths(QSet<QString>& paths, const QString& path, const Type& type, bool everything)
    {
        constexpr int mostPaths = 4096;
        paths << path;
        m_reads.samplesCubeMap |= type.name == "samplerCube";
        if (type.base != BaseType::Struct || paths.size() > mostPaths || path.count('.') > bracketDepthLimit)
            return;
        for (const Struct::Member& member : m_unit.structOf(type).members)
            if (everything || m_members.contains({type.structure, member.name}))
                addPaths(paths, path + '.' + member.name, member.type, everything);
    }

    /// Returns whether the statement always jumps, so that what follows it cannot run.
    bool visit(Index index)
    {
        const Node& node = m_unit.node(index);
        switch (node.kind) {
        case NodeKind::Block:
            return visitSequence(node.children);
        case NodeKind::If:
        case NodeKind::Ternary:
            return visitBranches(node);
        case NodeKind::Switch:
            visitSwitch(node);
            return false;
        case NodeKind::Name:
            visitName(node);
            break;
        case NodeKind::Member:
            m_members.insert(
                {m_unit.node(node.children[0]).type.structure, m_unit.token(node.token).text.toString()});
            break;
        case NodeKind::Call:
            for (const Symbol* definition : m_definitions.values(m_unit.token(node.token).text.toString()))
                if (definition->parameters.size() == node.children.size())
                    reach(definition->value);
            break;
        case NodeKind::Jump:
            m_reads.discards |= m_unit.token(node.token).is(u"discard");
            break;
        default:
            break;
        }
        for (const Index child : node.children)
            visit(child);
        return node.kind == NodeKind::Jump;
    }

    void visitName(const Node& node)
    {
        if (node.symbol < 0)
            return;
        const Symbol& symbol = m_unit.symbol(node.symbol);
        if (isFromOutside(symbol))
            m_used.insert(&symbol);
        else if (symbol.global)
            reach(symbol.value);
    }

    bool visitSequence(std::span<const Index> statements)
    {
        return std::ranges::any_of(statements, [this](Index statement) { return visit(statement); });
    }

    bool visitBranches(const Node& node)
    {
        visit(node.children[0]);
        const Constant condition = m_evaluator.evaluate(node.children[0]);
        if (!condition.empty())
            return visit(node.children[condition[0] != 0 ? 1 : 2]);
        const bool yesJumps = visit(node.children[1]);
        return visit(node.children[2]) && yesJumps;
    }

    void visitSwitch(const Node& node)
    {
        visit(node.children[0]);
        const Constant selector = m_evaluator.evaluate(node.children[0]);
        const std::span<const Index> body = m_unit.node(node.children[1]).children;
        std::optional<size_t> entry;
        for (size_t i = 0; i < body.size(); ++i) {
            const Node& label = m_unit.node(body[i]);
            if (label.kind != NodeKind::Case)
                continue;
            const Constant value =
                label.children.empty() ? Constant() : m_evaluator.evaluate(label.children[0]);
            if (selector.empty() || (value.empty() && !label.children.empty())) {
                for (const Index statement : body)
                    visit(statement);
                return;
            }
            if (value == selector || (label.children.empty() && !entry))
                entry = i;
        }
        if (entry)
            visitSequence(body.subspan(*entry));
    }

    const Unit& m_unit;
    Evaluator m_evaluator;
    QMultiHash<QString, const Symbol*> m_definitions;
    std::set<Index> m_reached;
    std::vector<Index> m_pending;
    std::set<const Symbol*> m_used;
    std::set<std::pair<int, QString>> m_members;
    Reads m_reads;
};

} // namespace

Reads findReads(const Unit& unit, const UniformValues& fixed)
{
    return ReadFinder(unit, fixed).run();
}

} // namespace lambent::glsl
