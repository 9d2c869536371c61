#include "dialects/Translation.h"
#include "hints/ErrorHints.h"
#include "syntax/BuiltIns.h"
#include "syntax/Operators.h"

namespace lambent::glsl {
namespace {

constexpr size_t mostHints = 100;

bool isKnown(const Type& type)
{
    return type.base != BaseType::Unknown && type.arraySize == 0;
}

QString listed(std::span<const Type> types)
{
    QStringList names;
    for (const Type& type : types)
        names << asWritten(toString(type));
    return '(' + names.join(", ") + ')';
}

/// What to write around a value to make it another type.
std::pair<QString, QString> conversion(const Type& from, const Type& to, bool needsBrackets)
{
    if (!from.isNumeric() || !to.isNumeric() || (from.columns > 1) != (to.columns > 1))
        return {};
    if (from.columns == 1 && from.rows > to.rows && from.base == to.base)
        return {needsBrackets ? "(" : "", (needsBrackets ? ")." : ".") + QString("xyzw").left(to.rows)};
    QString padding;
    for (int row = from.rows; from.columns == 1 && from.rows > 1 && row < to.rows; ++row)
        padding += row == 3 ? ", 1.0" : ", 0.0";
    return {toString(to) + '(', padding + ')'};
}

class TypeChecker {
public:
    explicit TypeChecker(const Unit& unit) : m_unit(unit)
    {
        for (const Symbol& symbol : unit.symbols)
            if (symbol.kind == SymbolKind::Function)
                m_functions.insert(symbol.name, &symbol);
    }

    /// Inner expressions come first, so a mistake is found before what it spoils.
    std::vector<ErrorHint> run()
    {
        for (const Node& node : m_unit.nodes)
            if (m_found.size() < mostHints)
                check(node);
        return m_found;
    }

private:
    const Type& typeOf(Index node) const { return m_unit.node(node).type; }
    void add(Index token, const QString& text) { m_found.push_back(hintAt(m_unit, token, text)); }

    void check(const Node& node)
    {
        if (node.kind == NodeKind::Declare && !node.children.empty())
            checkPut(node.children[0], node.type, '\'' + nameAt(m_unit, node.token) + "' is");
        else if (node.kind == NodeKind::Jump && !node.children.empty())
            checkReturn(node);
        else if (node.kind == NodeKind::Binary && isAssignment(m_unit.token(node.token).text))
            checkAssignment(node);
        else if (node.kind == NodeKind::Binary)
            checkOperands(node);
        else if (node.kind == NodeKind::Construct)
            checkConstructor(node);
        else if (node.kind == NodeKind::Call)
            checkCall(node);
        else if (node.kind == NodeKind::If || node.kind == NodeKind::While || node.kind == NodeKind::Ternary)
            checkCondition(m_unit.node(node.children[0]));
    }

    void checkPut(Index value, const Type& wanted, const QString& subject)
    {
        const Node& node = m_unit.node(value);
        if (!isKnown(node.type) || !isKnown(wanted) || converts(node.type, wanted))
            return;
        const bool isCompound = node.kind == NodeKind::Binary || node.kind == NodeKind::Ternary;
        const bool isList = isCompound && m_unit.isAt(node.token, u",") && m_unit.isAt(node.first, u"(");
        const auto [before, after] =
            isList ? std::pair(toString(wanted), QString()) : conversion(node.type, wanted, isCompound);
        ErrorHint hint = hintAt(
            m_unit, node.first,
            QString("%1 %2, but this value is %3").arg(subject, withArticle(wanted), withArticle(node.type)));
        if (wanted.components() == 1 && m_unit.isAt(node.token, u"*") && isCompound &&
            typeOf(node.children[0]) == typeOf(node.children[1])) {
            hint.diagnostic.text +=
                ". * multiplies each component; for one number from two vectors, write dot(a, b)";
        } else if (!(before + after).isEmpty()) {
            hint = withFix(hint, m_unit, node.first, node.last, before, after);
            constexpr int longestQuoted = 32;
            const auto& fix = hint.diagnostic.fix;
            hint.diagnostic.text +=
                ". Try " +
                (fix && fix->original.size() <= longestQuoted ? fix->replacement : before + "..." + after);
        }
        m_found.push_back(hint);
    }

    void checkReturn(const Node& jump)
    {
        const Symbol* function = nullptr;
        for (const Symbol* candidate : std::as_const(m_functions))
            if (candidate->token < jump.token && (!function || candidate->token > function->token))
                function = candidate;
        if (function && function->type.base == BaseType::Void)
            add(jump.token, QString("%1() is void, so it returns no value").arg(asWritten(function->name)));
        else if (function)
            checkPut(jump.children[0], function->type, asWritten(function->name) + "() returns");
    }

    void checkAssignment(const Node& node)
    {
        const Node* target = &m_unit.node(node.children[0]);
        const bool isWhole = target->kind == NodeKind::Name;
        while (target->kind == NodeKind::Member || target->kind == NodeKind::Subscript)
            target = &m_unit.node(target->children[0]);
        const QString name = nameAt(m_unit, target->token);
        const Symbol* symbol =
            target->kind == NodeKind::Name && target->symbol >= 0 ? &m_unit.symbol(target->symbol) : nullptr;
        const Storage storage = symbol ? symbol->storage : Storage::None;
        if (storage == Storage::Const || storage == Storage::Uniform ||
            (storage == Storage::In && symbol->global))
            add(target->token,
                QString("'%1' is %2, so it cannot be changed. Copy it into a variable of your own")
                    .arg(name, storage == Storage::Const ? "const"
                               : storage == Storage::In  ? "an input"
                                                         : "a uniform"));
        else if (m_unit.isAt(node.token, u"=") || typeOf(node.children[1]).rows > node.type.rows)
            checkPut(node.children[1], node.type, isWhole ? '\'' + name + "' is" : "the left side is");
        else
            checkOperands(node);
    }

    void checkOperands(const Node& node)
    {
        const Type& left = typeOf(node.children[0]);
        const Type& right = typeOf(node.children[1]);
        const QString operation = nameAt(m_unit, node.token);
        if (!isKnown(left) || !isKnown(right) || operation == ",")
            return;
        const QString pair = withArticle(left) + " and " + withArticle(right);
        const bool multiplies = operation.startsWith('*') && (left.columns > 1 || right.columns > 1);
        const bool sizesDiffer = multiplies ? (left.columns > 1 ? left.columns : left.rows) != right.rows
                                            : left.rows != right.rows || left.columns != right.columns;
        if (operation.startsWith('%') && !(left.isWhole() && right.isWhole()))
            add(node.token, "% takes whole numbers only. For floats, write mod(a, b)");
        else if (operation == "^" && !(left.isWhole() && right.isWhole()))
            add(node.token, "^ is not a power in GLSL. Write pow(a, b)");
        else if (QStringList{"<", ">", "<=", ">="}.contains(operation) && std::max(left.rows, right.rows) > 1)
            add(node.token,
                QString("%1 compares single numbers, but these are %2. Compare one component, or a length()")
                    .arg(operation, pair));
        else if (QStringList{"<", ">", "<=", ">="}.contains(operation) && left.base == BaseType::Bool)
            add(node.token, "comparisons cannot be chained. Write a < x && x < b");
        else if (sizesDiffer && (std::min(left.rows, right.rows) > 1 || yieldsBool(operation)))
            add(node.token, QString("%1 cannot join %2: their sizes differ. Shorten one, as with .xyz, or "
                                    "lengthen the other, as with vec4(v, 1.0)")
                                .arg(operation, pair));
        else if (!yieldsBool(operation) && (left.base <= BaseType::Bool || right.base <= BaseType::Bool))
            add(node.token, QString("%1 needs numbers, but these are %2").arg(operation, pair));
    }

    void checkConstructor(const Node& node)
    {
        int given = 0;
        bool hasSpare = false;
        for (const Index child : node.children) {
            if (!isKnown(typeOf(child)))
                return;
            hasSpare |= given >= node.type.components();
            given += typeOf(child).components();
        }
        const bool fills = node.children.size() == 1 && (given == 1 || typeOf(node.children[0]).columns > 1);
        if (node.type.isNumeric() && isKnown(node.type) && !fills &&
            (hasSpare || given < node.type.components()))
            add(node.token, QString("%1 is made of %2 numbers, but these are %3")
                                .arg(withArticle(node.type))
                                .arg(node.type.components())
                                .arg(given));
    }

    void checkCall(const Node& call)
    {
        std::vector<Type> arguments;
        for (const Index child : call.children)
            arguments.push_back(typeOf(child));
        if (!std::ranges::all_of(arguments, isKnown))
            return;
        const QString name = m_unit.token(call.token).text.toString();
        QStringList forms;
        for (const Symbol* function : m_functions.values(name)) {
            if (std::ranges::equal(arguments, function->parameters, converts))
                return;
            forms.prepend(listed(function->parameters));
        }
        for (const Symbol& function : builtIns().symbols) {
            if (function.kind != SymbolKind::Function || function.name != name)
                continue;
            // A stand-in takes any coordinate, so the everyday forms go first.
            const bool isEveryday =
                name == "texture" && arguments.size() == 2 && function.parameters[0] == arguments[0];
            if (isEveryday && !takes(function, arguments))
                return add(call.token, QString("%1 is read at %2, but this is %3")
                                           .arg(withArticle(arguments[0]), withArticle(function.parameters[1]),
                                                withArticle(arguments[1])));
            if (takes(function, arguments))
                return;
            if (forms.size() < 2 || !listed(function.parameters).contains('B'))
                forms << listed(function.parameters);
        }
        forms.removeDuplicates();
        const QString all = forms.mid(0, 3).join(" or ");
        if (!forms.isEmpty())
            add(call.token,
                QString("%1() takes %2, but is given %3").arg(asWritten(name), all, listed(arguments)) +
                    (all.contains("(T") ? ". Every T must be the same float or vector type" : ""));
    }

    void checkCondition(const Node& condition)
    {
        if (!isKnown(condition.type) || condition.type == Type{BaseType::Bool})
            return;
        const bool assigns = condition.kind == NodeKind::Binary && m_unit.isAt(condition.token, u"=");
        const ErrorHint hint =
            hintAt(m_unit, condition.token,
                   assigns ? "a single = assigns. To compare, write =="
                           : QString("a condition must be true or false, but this is %1. Compare "
                                     "it with something, as in x > 0.0")
                                 .arg(withArticle(condition.type)));
        if (assigns) // It outranks whatever is wrong with it as an assignment.
            std::erase_if(m_found, [&](const ErrorHint& one) {
                return one.token >= condition.first && one.token <= condition.last;
            });
        m_found.push_back(assigns ? withFix(hint, m_unit, condition.token, condition.token, {}, "=") : hint);
    }

    const Unit& m_unit;
    QMultiHash<QString, const Symbol*> m_functions;
    std::vector<ErrorHint> m_found;
};

} // namespace

std::vector<ErrorHint> findTypeHints(const Unit& unit)
{
    return TypeChecker(unit).run();
}

} // namespace lambent::glsl
