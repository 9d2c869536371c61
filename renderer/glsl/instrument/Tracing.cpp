#include "dialects/Translation.h"
#include "instrument/Instrumentation.h"
#include "instrument/Lookups.h"
#include "instrument/StageSource.h"
#include "instrument/UnusedFunctions.h"
#include "syntax/Operators.h"
#include "syntax/Sources.h"

namespace lambent::glsl {
namespace {

using enum Site::Kind;

/// What must hold for the result to be undefined. A rounding error's worth is let pass.
QString faultOf(QStringView function)
{
    static const QHash<QStringView, QString> conditions{
        {u"pow", "LEAST(x) < -1e-4 || (MOST(abs(x)) == 0.0 && LEAST(y) <= 0.0)"},
        {u"normalize", "MOST(abs(x)) == 0.0"},
        {u"sqrt", "LEAST(x) < -1e-4"},
        {u"inversesqrt", "LEAST(x) <= 0.0"},
        {u"log", "LEAST(x) <= 0.0"},
        {u"log2", "LEAST(x) <= 0.0"},
        {u"acos", "MOST(abs(x)) > 1.0001"},
        {u"asin", "MOST(abs(x)) > 1.0001"}};
    return conditions.value(function).replace("LEAST", "lambentLeast").replace("MOST", "lambentMost");
}

QString noterOf(const Type& type)
{
    // The components that it has no use for keep what they have, which costs nothing.
    const auto padded = [rows = type.rows](const QString& value) {
        return QString("lambentRecord(site, vec4(%1%2));")
            .arg(value, rows < 4 ? ", lambentValue." + QString("xyzw").mid(rows) : QString());
    };
    QString body;
    if (type.columns > 1)
        for (int column = 0; column < type.columns; ++column)
            body += padded(QString("x[%1]").arg(column));
    else if (!type.isWhole() || type.base == BaseType::Bool)
        body = padded("x");
    else if (type.rows == 1)
        body = "lambentRecord(site, vec4(x >> 16, uint(x) & 65535u, 0, 0));";
    else
        body = padded("x >> 16") + padded(QString("uvec%1(x) & 65535u").arg(type.rows));
    return QString("%1 lambentNote_%1(int site, %1 x) { %2 return x; }").arg(toString(type), body);
}

class Tracer {
public:
    Tracer(const StageSource& source, Tracing tracing)
        : m_source(source), m_unit(source.unit), m_all(tracing == Tracing::Values)
    {
    }

    Instrumentation run()
    {
        m_out.unusedFunctions = findUnusedFunctions(m_unit, m_source.supply);
        for (Index i = 0; i < std::ssize(m_unit.symbols); ++i)
            if (const Symbol& symbol = m_unit.symbol(i);
                symbol.kind == SymbolKind::Function && symbol.value >= 0 && !m_out.unusedFunctions.contains(i))
                function(i);
        m_out.isPartial = !hasRoom();
        // A site that never runs tells that its lines did not.
        for (const Index unused : m_out.unusedFunctions) {
            const Symbol& symbol = m_unit.symbol(unused);
            m_scope = -1;
            if (m_all)
                addSite(Statement, {}, {}, symbol.token, m_unit.node(symbol.value).last);
        }
        for (Index i = 0; i < std::ssize(m_unit.stream.tokens); ++i)
            if (m_unit.token(i).is(u"discard"))
                m_out.before[i] += "if (lambentKeeps) lambentOver = true; else ";

        const bool computes = m_source.stage == Stage::Compute;
        m_out.head = readSource({}, computes ? ":/shaders/internal/trace-compute.glsl"
                                             : ":/shaders/internal/trace-head.glsl");
        for (const auto& [name, definition] : m_helpers)
            m_out.head += definition;
        if (computes) {
            m_out.tail = "vec4 lambentShow(vec4 color) { return vec4(lambentEvents); }";
            return std::move(m_out);
        }
        m_out.tail = readSource({}, m_source.stage == Stage::Fragment ? ":/shaders/internal/trace-fragment.glsl"
                                                                      : ":/shaders/internal/trace-vertex.glsl");
        // Mesa garbles the inputs of a shader that reads gl_PrimitiveID behind a stage that does not set it.
        if (m_source.stage == Stage::Fragment)
            m_out.tail.prepend(QString("int lambentTriangle() { return %1; }")
                                   .arg(m_source.stageBefore == Stage::Vertex ? "gl_PrimitiveID" : "0"));
        return std::move(m_out);
    }

private:
    bool hasRoom() const
    {
        constexpr size_t mostSites = 12'000;
        return m_out.sites.size() < mostSites;
    }

    QStringView spellingOf(const Node& node) const
    {
        return node.token >= 0 ? m_unit.token(node.token).text : QStringView();
    }

    QString textOf(const Node& node) const
    {
        QString text;
        for (Index token = node.first; token <= node.last; ++token)
            text += m_unit.token(token).text;
        return asWritten(text);
    }

    int addSite(Site::Kind kind, const QString& name, const Type& type, Index token, Index last = -1)
    {
        const Location location = m_unit.locate(token);
        m_out.sites.push_back({kind, name, type, location,
                               last >= 0 ? std::max(m_unit.token(last).line, location.line) : location.line,
                               m_scope});
        return static_cast<int>(m_out.sites.size()) - 1;
    }

    bool wants(const Type& type, Index token) const
    {
        const Token& at = m_unit.token(token);
        return type.isNumeric() && type.arraySize == 0 && hasRoom() &&
               !isDialectPath(m_unit.stream.files.at(at.file)) &&
               (m_all || (type == Type{BaseType::Float, 3} && m_unit.stream.isUsers(at)));
    }

    /// The start of a call that notes its last argument and returns it.
    QString opening(int site)
    {
        const Type& type = m_out.sites[static_cast<size_t>(site)].type;
        m_helpers["1" + toString(type)] = noterOf(type);
        return QString("lambentNote_%1(%2, ").arg(toString(type)).arg(site);
    }

    void wrap(Index index, const QString& start, const std::function<void()>& inner)
    {
        const Node& node = m_unit.node(index);
        m_out.before[node.first] += start + '(';
        inner();
        m_out.after[node.last] += "))";
    }

    /// A variable or a part of one.
    struct Variable {
        QString name;
        QString driverName = name;

        Variable operator+(const QString& part) const { return {name + part, driverName + part}; }
    };

    /// Calls that note each number in a variable, with commas between them.
    QStringList notesOf(Site::Kind kind, const Variable& variable, const Type& type, Index token, int depth = 0)
    {
        constexpr int mostLeaves = 12;
        QStringList notes;
        if (wants(type, token))
            return {opening(addSite(kind, asWritten(variable.name), type, token)) + variable.driverName + ')'};
        if (!m_all || depth > 2)
            return notes;
        for (int i = 0; i < type.arraySize && type.arraySize <= mostLeaves; ++i)
            notes << notesOf(kind, variable + QString("[%1]").arg(i), type.element(), token, depth + 1);
        if (type.base == BaseType::Struct && type.arraySize == 0)
            for (const Struct::Member& member : m_unit.structOf(type).members)
                if (notes.size() < 2 * mostLeaves)
                    notes << notesOf(kind, variable + ('.' + member.name), member.type, token, depth + 1);
        return notes;
    }

    static QString asStatement(const QStringList& notes)
    {
        return notes.isEmpty() ? QString() : ' ' + notes.join(", ") + ';';
    }

    QString beginIteration(Index token)
    {
        if (!m_all)
            return "false";
        m_scope = addSite(Iteration, asWritten(m_unit.token(token).text.toString()), {}, token);
        return QString("lambentMark(%1)").arg(m_scope);
    }

    void function(Index index)
    {
        const Symbol& symbol = m_unit.symbol(index);
        const Node& body = m_unit.node(symbol.value);
        if (body.kind != NodeKind::Block)
            return;
        m_scope = -1;
        m_result = symbol.type;
        QStringList notes{beginIteration(symbol.token)};
        for (Index i = index + 1;
             i < std::ssize(m_unit.symbols) && m_unit.symbol(i).kind == SymbolKind::Parameter; ++i)
            if (const Symbol& parameter = m_unit.symbol(i);
                m_all && parameter.storage != Storage::Out && parameter.type.isNumeric())
                notes << notesOf(Given, {parameter.name}, parameter.type, parameter.token);
        for (const Symbol& global :
             symbol.name == "main" ? std::span(m_unit.symbols) : std::span<const Symbol>()) {
            const bool initialized =
                global.value >= 0 && (global.storage == Storage::None || global.storage == Storage::Const);
            if (global.global && global.kind == SymbolKind::Variable && global.name != "gl_FragCoord" &&
                global.token < body.token &&
                (global.storage == Storage::In ||
                 (initialized && m_unit.stream.isUsers(m_unit.token(global.token)))))
                notes << notesOf(global.storage == Storage::None ? Assignment : Given,
                                 {global.name, m_source.driverNameOf(global)}, global.type, global.token);
        }
        m_out.after[body.token] += asStatement(notes);
        statement(symbol.value, false);
    }

    /// As a part of the statement, so that it can stand under any `if`.
    void precede(const Node& node, const QString& expression)
    {
        m_out.before[node.first] += QString("if (%1, false) {} else ").arg(expression);
    }

    /// Whether the statement is an assignment whose own event tells all that a mark before it would.
    bool marksItself(Index index) const
    {
        const Node& node = m_unit.node(index);
        return node.kind == NodeKind::Binary && isAssignment(spellingOf(node)) &&
               wants(node.type, node.token) && m_unit.token(node.first).line == m_unit.token(node.token).line &&
               !calls(index);
    }

    void statement(Index index, bool inBlock)
    {
        const Node& node = m_unit.node(index);
        if (node.kind == NodeKind::Empty || node.kind == NodeKind::Case)
            return;
        if (node.kind == NodeKind::Block) {
            for (const Index child : node.children)
                m_unit.node(child).kind == NodeKind::Declare
                    ? declare(m_unit.node(child), inBlock ? node.last : -1, Assignment)
                    : statement(child, true);
            return;
        }
        const bool simple = node.kind < NodeKind::Block || node.kind == NodeKind::Jump;
        if (m_all && hasRoom() && !m_unit.token(node.first).isAdded && !marksItself(index)) {
            const QString mark =
                QString("lambentMark(%1)").arg(addSite(Statement, {}, {}, node.first, simple ? node.last : -1));
            // A driver's compiler takes time and memory for the product of branches and variables.
            if (inBlock)
                m_out.before[node.first] += mark + "; ";
            else
                precede(node, mark);
        }
        switch (node.kind) {
        case NodeKind::If:
            expression(node.children[0]);
            statement(node.children[1], false);
            return statement(node.children[2], false);
        case NodeKind::Switch:
            expression(node.children[0]);
            return statement(node.children[1], false);
        case NodeKind::For:
        case NodeKind::While:
        case NodeKind::Do:
            return loop(node);
        case NodeKind::Jump:
            if (!node.children.empty() && m_all && wants(m_result, node.token))
                wrap(node.children[0], opening(addSite(Given, "return", m_result, node.token)),
                     [&] { expression(node.children[0]); });
            else if (!node.children.empty())
                expression(node.children[0]);
            return;
        default:
            expression(index, Assignment, true);
        }
    }

    void loop(const Node& node)
    {
        const bool counts = node.kind == NodeKind::For;
        const Index bodyIndex = node.kind == NodeKind::Do ? node.children[0] : node.children.back();
        std::vector<const Node*> counters;
        for (const Index part : node.children) {
            if (part == bodyIndex)
                continue;
            if (m_unit.node(part).kind != NodeKind::Block)
                expression(part, counts ? Counter : Assignment);
            else
                for (const Index declaration : m_unit.node(part).children)
                    declare(*counters.emplace_back(&m_unit.node(declaration)), -1, Counter);
        }
        const Node& body = m_unit.node(bodyIndex);
        const int outer = m_scope;
        if (body.kind != NodeKind::Empty) {
            QStringList notes{beginIteration(node.token)};
            for (const Node* counter : counters)
                if (m_all && counts && counter->token < m_unit.node(node.children[0]).last)
                    notes << notesOf(Given, {m_unit.symbol(counter->symbol).name}, counter->type,
                                     counter->token);
            if (spellingOf(body) == u"{")
                m_out.after[body.token] += asStatement(notes);
            else if (body.kind != NodeKind::Block)
                precede(body, notes.join(", "));
        }
        statement(bodyIndex, false);
        m_scope = outer;
    }

    /// Whether Lambent, and not the user, has given the declaration its value.
    bool isZeroed(const Node& declaration) const
    {
        return m_unit.token(std::max(m_unit.node(declaration.children[0]).first - 1, declaration.token + 1))
            .isAdded;
    }

    /// `end` is the declaration's semicolon, if statements may follow it.
    void declare(const Node& node, Index end, Site::Kind kind)
    {
        if (node.children.empty() || isZeroed(node))
            return;
        const Symbol& symbol = m_unit.symbol(node.symbol);
        const Node& value = m_unit.node(node.children[0]);
        const bool plain =
            symbol.storage != Storage::Const && spellingOf(value) != u"{" && value.kind != NodeKind::Empty;
        // A call here must not be taken for one that the loop or call before it has made.
        const bool marks = m_all && plain && node.type.arraySize == 0 && hasRoom() && calls(node.children[0]);
        if (marks)
            m_out.before[value.first] +=
                QString("(lambentMark(%1), ").arg(addSite(Statement, {}, {}, node.token, node.last));
        noteDeclared(node, plain, end, kind);
        if (marks)
            m_out.after[value.last] += ')';
    }

    bool calls(Index index) const
    {
        const Node& node = m_unit.node(index);
        return (node.kind == NodeKind::Call && node.symbol >= 0) ||
               std::ranges::any_of(node.children, [this](Index child) { return calls(child); });
    }

    void noteDeclared(const Node& node, bool plain, Index end, Site::Kind kind)
    {
        const Symbol& symbol = m_unit.symbol(node.symbol);
        if (plain && wants(node.type, node.token)) {
            wrap(node.children[0],
                 opening(addSite(kind, asWritten(symbol.name), node.type, node.token, node.last)),
                 [&] { expression(node.children[0]); });
            return;
        }
        if (plain)
            expression(node.children[0]);
        if (end >= 0 && m_unit.token(end).is(u";"))
            m_out.after[end] += asStatement(notesOf(kind, {symbol.name}, node.type, node.token));
    }

    void expression(Index index, Site::Kind kind = Assignment, bool standsAlone = false)
    {
        const Node& node = m_unit.node(index);
        const QStringView spelling = spellingOf(node);
        const auto children = [&] {
            for (const Index child : node.children)
                expression(child, kind);
        };
        const bool steps = node.kind == NodeKind::Unary && (spelling == u"++" || spelling == u"--");
        if (node.kind == NodeKind::Call && node.symbol < 0 && !m_all)
            return builtIn(index);
        if (isLookup(m_unit, node))
            return lookup(node);
        if (node.kind == NodeKind::Call && spelling == u"imageStore" && m_source.stage == Stage::Compute)
            return store(node);
        if ((!steps && !(node.kind == NodeKind::Binary && isAssignment(spelling))) ||
            m_unit.token(node.token).isAdded)
            return children();

        const Node& target = m_unit.node(node.children[0]);
        const bool postfix = steps && node.token > target.first;
        if (target.kind == NodeKind::Name && standsAlone && !wants(node.type, node.token)) {
            children();
            for (const QString& note : notesOf(kind, {spellingOf(target).toString()}, node.type, node.token))
                m_out.after[node.last] += ", " + note;
        } else if (!wants(node.type, node.token)) {
            children();
        } else if (const QString start =
                       opening(addSite(kind, textOf(target), node.type, node.token, node.last));
                   postfix) {
            // The expression is worth the old value, and the variable has the new one.
            const QString type = toString(node.type);
            const QString helper = QString("lambentStep%1_%2").arg(spelling == u"++" ? "Up" : "Down", type);
            m_helpers["2" + helper] =
                QString(
                    "%1 %2(int site, %1 old) { %1 now = old; now%3; lambentNote_%1(site, now); return old; }")
                    .arg(type, helper, spelling);
            wrap(index, helper + start.mid(start.indexOf('(')), children);
        } else {
            wrap(index, start, children);
        }
    }

    void lookup(const Node& call)
    {
        const Node& place = m_unit.node(call.children[1]);
        const Symbol* uniform = uniformBehind(m_unit, m_unit.node(call.children[0]));
        const bool noted = uniform && uniform->type.name.contains("2D") && wants(place.type, call.token) &&
                           place.type.rows > 1 && m_unit.stream.isUsers(m_unit.token(uniform->token));
        for (const Index argument : call.children) {
            if (!noted || argument != call.children[1]) {
                expression(argument);
                continue;
            }
            const int site = addSite(Lookup, asWritten(uniform->name), place.type, call.token);
            m_out.sites.back().operand = spellingOf(call).contains(u"Proj")        ? Site::Projective
                                         : spellingOf(call).startsWith(u"texture") ? Site::Fractions
                                                                                   : Site::Texels;
            wrap(argument, opening(site), [&] { expression(argument); });
        }
    }

    /// So that the invocation that has written a texel can be found.
    void store(const Node& call)
    {
        const bool plain = call.children.size() == 3 && m_unit.node(call.children[0]).type.name == "image2D";
        for (size_t i = 0; i < call.children.size(); ++i) {
            const auto inner = [&] { expression(call.children[i]); };
            plain&& i > 0 ? wrap(call.children[i], i == 1 ? "lambentStoreAt(" : "lambentStore(", inner)
                          : inner();
        }
    }

    void builtIn(Index index)
    {
        const Node& node = m_unit.node(index);
        const QString name = spellingOf(node).toString();
        const auto isFloats = [this](Index argument) {
            const Type& type = m_unit.node(argument).type;
            return type.base == BaseType::Float && type.columns == 1 && type.arraySize == 0;
        };
        const bool known = !node.children.empty() && isFloats(node.children[0]) && hasRoom();
        const size_t arity = name == "pow" || name == "dot" ? 2 : 1;
        if (known && node.children.size() == arity && !faultOf(name).isEmpty() &&
            m_unit.stream.isUsers(m_unit.token(node.token))) {
            for (const char* type : {"float", "vec2", "vec3", "vec4"})
                m_helpers["2" + name + type] =
                    QString("%1 lambent_checked_%2(int site, %1 x%3) { if (%4) lambentBlame(site); return "
                            "%2(x%5); }")
                        .arg(type, name, arity == 2 ? QString(", %1 y").arg(type) : "", faultOf(name),
                             arity == 2 ? ", y" : "");
            m_out.instead[node.token] = "lambent_checked_" + name;
            m_out.after[node.token + 1] += QString::number(addSite(Fault, name, {}, node.token)) + ',';
        }
        const bool watched =
            known && node.children.size() == arity &&
            (name == "dot" ? m_unit.node(node.children[0]).type.rows >= 3 : name == "pow" || name == "sqrt");
        std::vector<int> sites;
        for (int i = 0; watched && i < std::ssize(node.children); ++i) {
            Site& site = m_out.sites[static_cast<size_t>(
                sites.emplace_back(addSite(Operand, name, m_unit.node(node.children[0]).type, node.token)))];
            site.node = index;
            site.operand = i;
        }
        for (size_t i = 0; i < node.children.size(); ++i)
            watched ? wrap(node.children[i], opening(sites[i]), [&] { expression(node.children[i]); })
                    : expression(node.children[i]);
    }

    const StageSource& m_source;
    const Unit& m_unit;
    bool m_all;
    Instrumentation m_out;
    std::map<QString, QString> m_helpers;
    int m_scope = -1;
    Type m_result;
};

} // namespace

std::vector<double> Site::numbersIn(std::span<const glm::vec4> shown) const
{
    std::vector<double> numbers;
    const bool halves = type.isWhole() && type.base != BaseType::Bool;
    for (int i = 0; type.isNumeric() && i < type.components(); ++i) {
        if (!halves)
            numbers.push_back(shown[static_cast<size_t>(i / type.rows)][i % type.rows]);
        else
            numbers.push_back(65536.0 * shown[0][i] + (type.rows == 1 ? shown[0].y : shown[1][i]));
    }
    return numbers;
}

Instrumentation traceStage(const StageSource& source, Tracing tracing)
{
    return Tracer(source, tracing).run();
}

} // namespace lambent::glsl
