#include "hints/Portability.h"

#include "syntax/Accesses.h"

#include <QHash>
#include <QSet>

namespace lambent::glsl {
namespace {

constexpr size_t mostWarnings = 20;

/// What the core profile has in place of a name; empty if it has that name.
QStringView successorOf(QStringView name)
{
    static const QHash<QStringView, QStringView> successors{
        {u"texture1D", u"texture"},       {u"texture2D", u"texture"},         {u"texture3D", u"texture"},
        {u"textureCube", u"texture"},     {u"texture2DProj", u"textureProj"}, {u"texture2DLod", u"textureLod"},
        {u"texture3DLod", u"textureLod"}, {u"textureCubeLod", u"textureLod"}};
    return successors.value(name);
}

/// Follows each function in the order in which it runs, and notes variables whose first use is a read.
class FirstUses {
public:
    explicit FirstUses(const Unit& unit) : m_unit(unit), m_accesses(findAccesses(unit))
    {
        for (Index i = 0; i < std::ssize(unit.nodes); ++i)
            if (unit.node(i).kind == NodeKind::Name && accessAt(i) == Access::Write)
                m_written << unit.node(i).symbol;
    }

    /// Name nodes.
    std::vector<Index> run()
    {
        for (const Symbol& symbol : m_unit.symbols)
            if (symbol.kind == SymbolKind::Function && symbol.value >= 0)
                visit(symbol.value, {});
        return std::move(m_reads);
    }

private:
    struct Place {
        Index loop = -1;    ///< The token of the innermost one around it.
        Index outside = -1; ///< What was declared before this token may hold a value from an earlier iteration.
        Index branch = -1;  ///< The innermost node of which it is a part that may not run.
    };

    Access accessAt(Index node) const { return m_accesses[static_cast<size_t>(node)]; }

    void visit(Index index, Place place)
    {
        const Node& node = m_unit.node(index);
        const QStringView spelling = node.token >= 0 ? m_unit.token(node.token).text : QStringView();
        if (node.kind == NodeKind::Name) {
            use(index, place);
        } else if (node.kind == NodeKind::Binary && spelling == u"=") {
            visit(node.children[1], place);
            visit(node.children[0], place);
        } else if (node.kind == NodeKind::For) {
            visit(node.children[0], place);
            for (const size_t part : {1U, 3U, 2U})
                visit(node.children[part], {node.token, place.outside});
        } else if (node.kind != NodeKind::Member || spelling != u"length") {
            if (node.kind == NodeKind::While || node.kind == NodeKind::Do)
                place.loop = node.token;
            const bool branches = node.kind == NodeKind::If || node.kind == NodeKind::Ternary ||
                                  node.kind == NodeKind::Switch || spelling == u"&&" || spelling == u"||";
            for (const Index child : node.children) {
                visit(child, place);
                place.outside = branches ? place.loop : place.outside;
                place.branch = branches ? index : place.branch;
            }
            if (node.kind == NodeKind::Jump) // What follows may be skipped where they are not set.
                m_setOnlyIf.clear();
        }
    }

    void use(Index index, Place place)
    {
        const Node& node = m_unit.node(index);
        if (const Index condition = m_setOnlyIf.value(node.symbol, -1);
            condition >= 0 && node.token > m_unit.node(condition).last) {
            m_setOnlyIf.remove(node.symbol);
            if (accessAt(index) == Access::Read && !branchesAfter(m_unit.symbol(node.symbol), place))
                m_reads.push_back(index);
        }
        if (node.symbol < 0 || m_used.contains(node.symbol))
            return;
        m_used << node.symbol;
        const Symbol& symbol = m_unit.symbol(node.symbol);
        const bool startsEmpty = symbol.value < 0 && !symbol.inBlock &&
                                 (symbol.storage == Storage::Out ||
                                  (symbol.storage == Storage::None && symbol.kind == SymbolKind::Variable));
        // Another function may have set a global, and a branch may wait for the second iteration of a loop.
        const bool maySetFirst =
            m_written.contains(node.symbol) && (symbol.global || symbol.token < place.outside);
        if (startsEmpty && accessAt(index) != Access::Write && !maySetFirst)
            m_reads.push_back(index);
        else if (startsEmpty && !symbol.global && place.loop < symbol.token && branchesAfter(symbol, place) &&
                 isLoneIf(place.branch))
            m_setOnlyIf[node.symbol] = place.branch;
    }

    bool branchesAfter(const Symbol& declared, Place place) const
    {
        return place.branch >= 0 && m_unit.node(place.branch).token > declared.token;
    }

    bool isLoneIf(Index branch) const
    {
        const Node& node = m_unit.node(branch);
        return node.kind == NodeKind::If && m_unit.node(node.children[2]).kind == NodeKind::Empty;
    }

    const Unit& m_unit;
    QHash<Index, Index> m_setOnlyIf; ///< Variables, by the `if` without an `else` that has first set them.
    std::vector<Access> m_accesses;
    QSet<Index> m_written;
    QSet<Index> m_used;
    std::vector<Index> m_reads;
};

} // namespace

Diagnostics findUnportable(const Unit& unit)
{
    const auto isCompatible = [](const Token& token) {
        return token.kind == TokenKind::Directive && token.text.endsWith(u" compatibility");
    };
    const bool core = (unit.stream.version >= 150 || unit.stream.usesLibrary()) &&
                      std::ranges::none_of(unit.stream.tokens, isCompatible);
    Diagnostics found;
    for (const Node& node : unit.nodes) {
        if (found.size() == mostWarnings)
            break;
        const QStringView name = node.token >= 0 ? unit.token(node.token).text : QStringView();
        if (node.kind == NodeKind::Ternary && node.type.base == BaseType::Opaque &&
            node.type.name.contains("sampler")) {
            found.push_back(warning(unit.locate(node.token),
                                    "many drivers refuse to choose between samplers with ?:. Read both, and "
                                    "choose between the colors",
                                    "portability"));
        } else if (core && node.kind == NodeKind::Call && node.symbol < 0 && !successorOf(name).isEmpty()) {
            Diagnostic& removed = found.emplace_back(warning(
                unit.locate(node.token),
                QString("%1 is not part of this version's core profile, and many drivers refuse it. Use %2")
                    .arg(name, successorOf(name)),
                "portability"));
            if (!unit.token(node.token).fromMacro)
                removed.fix = {name.toString(), successorOf(name).toString()};
        } else if (core && node.kind == NodeKind::Name && (name == u"gl_FragColor" || name == u"gl_FragData")) {
            found.push_back(warning(unit.locate(node.token),
                                    QString("%1 is not part of this version's core profile, and many drivers "
                                            "refuse it. Declare an output: out vec4 fragColor;")
                                        .arg(name),
                                    "portability"));
        }
    }
    return found;
}

Diagnostics findUninitialized(const Unit& unit)
{
    Diagnostics found;
    if (!unit.stumbles.empty()) // What was skipped may have set anything.
        return found;
    for (const Index read : FirstUses(unit).run()) {
        const Index token = unit.node(read).token;
        if (found.size() < mostWarnings)
            found.push_back(
                warning(unit.locate(token),
                        QString("'%1' is read before it is set. It may be zero here, but it is black "
                                "or garbage on other drivers: give it a value first")
                            .arg(unit.token(token).text),
                        "uninitialized"));
    }
    return found;
}

} // namespace lambent::glsl
