#include "dialects/Translation.h"
#include "instrument/Instrumentation.h"
#include "instrument/StageSource.h"
#include "syntax/Accesses.h"
#include "syntax/Operators.h"

namespace lambent::glsl {
namespace {

bool isShowable(const Type& type)
{
    return type.isNumeric() && type.columns == 1 && type.arraySize == 0;
}

/// A token that spells the name, and how to get at the value there.
struct Mention {
    Index token = -1;
    Type type;
    Index wrapped = -1; ///< A node that has the value,
    Index after = -1;   ///< or else a token after which a statement can name the variable.
};

class MentionFinder {
public:
    explicit MentionFinder(const Unit& unit) : m_unit(unit), m_accesses(findAccesses(unit)) {}

    std::vector<Mention> run()
    {
        const auto main = std::ranges::find_if(
            m_unit.symbols, [](const Symbol& symbol) { return symbol.name == "main" && symbol.value >= 0; });
        const Symbol* function = nullptr;
        for (const Symbol& symbol : m_unit.symbols) {
            function = symbol.kind == SymbolKind::Function ? &symbol : function;
            if (symbol.kind == SymbolKind::Function && symbol.value >= 0)
                visit(symbol.value, -1);
            else if (symbol.kind == SymbolKind::Parameter && function && function->value >= 0 &&
                     symbol.storage != Storage::Out)
                m_found.push_back({symbol.token, symbol.type, -1, m_unit.node(function->value).token});
            else if (symbol.global && symbol.storage != Storage::Out && main != m_unit.symbols.end() &&
                     symbol.token < main->token)
                m_found.push_back({symbol.token, symbol.type, -1, m_unit.node(main->value).token});
        }
        return std::move(m_found);
    }

private:
    /// `assignment` is the one whose target this is a part of.
    void visit(Index index, Index assignment)
    {
        const Node& node = m_unit.node(index);
        if (node.kind == NodeKind::Case ||
            (node.kind == NodeKind::Declare && m_unit.symbol(node.symbol).storage == Storage::Const))
            return;
        const bool names = node.kind == NodeKind::Name || node.kind == NodeKind::Member;
        Index root = index;
        while (m_unit.node(root).kind == NodeKind::Member || m_unit.node(root).kind == NodeKind::Subscript)
            root = m_unit.node(root).children[0];
        if (names && assignment >= 0)
            m_found.push_back({node.token, m_unit.node(assignment).type, assignment});
        else if (names && m_accesses[static_cast<size_t>(root)] == Access::Read)
            m_found.push_back({node.token, node.type, index});
        else if (node.kind == NodeKind::Declare && !node.children.empty() &&
                 !m_unit.token(m_unit.node(node.children[0]).first).is(u"{"))
            m_found.push_back({node.token, node.type, node.children[0]});

        const bool assigns = node.kind == NodeKind::Binary && isAssignment(m_unit.token(node.token).text);
        const bool picks = node.kind == NodeKind::Member || node.kind == NodeKind::Subscript;
        for (size_t i = 0; i < node.children.size(); ++i)
            visit(node.children[i], i > 0 ? -1 : assigns ? index : picks ? assignment : -1);
    }

    const Unit& m_unit;
    std::vector<Access> m_accesses;
    std::vector<Mention> m_found;
};

} // namespace

std::optional<Instrumentation> showVariable(const StageSource& source, const QString& name,
                                            const Location& near)
{
    const Unit& unit = source.unit;
    std::vector<Mention> mentions = MentionFinder(unit).run();
    std::erase_if(mentions, [&](const Mention& mention) {
        return !isShowable(mention.type) || (mention.wrapped >= 0 && unit.node(mention.wrapped).first < 0) ||
               unit.locate(mention.token).file != near.file ||
               asWritten(unit.token(mention.token).text.toString()) != name;
    });
    const auto nearest = std::ranges::min_element(mentions, {}, [&](const Mention& mention) {
        const Token& token = unit.token(mention.token);
        return std::pair(std::abs(token.line - near.line), std::abs(token.column - near.column));
    });
    if (nearest == mentions.end())
        return std::nullopt;

    const Type& type = nearest->type;
    Instrumentation shown{{{Site::Kind::Given, name, type, unit.locate(nearest->token)}}};
    constexpr std::array asThree{"vec3(x)", "vec3(x, 0)", "vec3(x)", "vec3(x)"};
    shown.head =
        QString("bool lambentReached = false; vec3 lambentValue = vec3(%1);"
                "%2 lambentSee(%2 x) { lambentValue = lambentReached ? lambentValue : %3; lambentReached = "
                "true; return x; }")
            .arg(QString::number(notReached), toString(type), asThree[static_cast<size_t>(type.rows - 1)]);
    shown.tail = "vec4 lambentShow(vec4 color) { return vec4(lambentValue, 1.0); }";
    if (nearest->wrapped >= 0) {
        shown.before[unit.node(nearest->wrapped).first] = "lambentSee((";
        shown.after[unit.node(nearest->wrapped).last] = "))";
    } else {
        const Symbol& variable = *std::ranges::find(unit.symbols, nearest->token, &Symbol::token);
        shown.after[nearest->after] = QString("lambentSee(%1);").arg(source.driverNameOf(variable));
    }
    return shown;
}

} // namespace lambent::glsl
