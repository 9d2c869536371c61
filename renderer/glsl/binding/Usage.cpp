#include "binding/Usage.h"

#include "binding/Algebra.h"
#include "syntax/Operators.h"
#include "syntax/StageInterface.h"

#include <QScopedValueRollback>

namespace lambent::binding {
namespace {

using namespace glsl;

using Variables = QHash<Index, Value>;

/// Walks one stage from main(), into every call, and once through every loop and branch.
class Walker {
public:
    Walker(const StageSource& stage, const Inputs& inputs, Algebra& algebra, Flow& flow)
        : m_stage(stage.stage), m_unit(stage.unit), m_algebra(algebra), m_flow(flow)
    {
        for (size_t i = 0; i < inputs.size(); ++i)
            if (inputs[i].kind == InputKind::Uniform || inputs[i].stage == m_stage)
                m_inputs[inputs[i].kind != InputKind::Uniform][inputs[i].path] = i;
        for (const Symbol& symbol : m_unit.symbols)
            if (symbol.kind == SymbolKind::Function && symbol.value >= 0)
                m_definitions.insert(symbol.name, &symbol);
    }

    /// `handedOn` gives the value of an input that the stage before feeds.
    void run(const std::function<const Value*(const Symbol&)>& handedOn)
    {
        for (Index i = 0; i < std::ssize(m_unit.symbols); ++i) {
            const Symbol& symbol = m_unit.symbol(i);
            if (!symbol.global || symbol.kind != SymbolKind::Variable)
                continue;
            if (const Value* value = symbol.storage == Storage::In ? handedOn(symbol) : nullptr)
                m_variables[i] = *value;
            if (symbol.storage == Storage::Uniform || symbol.storage == Storage::In)
                fillFromInputs(m_variables[i], symbol.name, symbol.type, symbol.storage == Storage::In, 0);
            else if (symbol.value >= 0)
                m_variables.insert(i, evaluate(symbol.value));
        }
        if (const Symbol* main = m_definitions.value("main"))
            evaluate(main->value);
        const Value position = m_variables.value(clipPosition);
        m_flow.spaces.note(position.space, m_flow.spaces.add(Space::Clip), SpaceSolver::Evidence::Transformed);
        keepAlive(position);
        if (m_stage == Stage::Fragment)
            for (const Index output : outputsOf(m_unit))
                keepAlive(m_variables.value(output));
    }

    const Variables& variables() const { return m_variables; }

private:
    // Keys of variables that have no symbol.
    static constexpr Index clipPosition = -2;
    static constexpr Index unnamedParameter = -3;
    // Past these, what has been seen so far has to do.
    static constexpr int mostSteps = 60'000;
    static constexpr int deepest = 200;

    void fillFromInputs(Value& value, const QString& path, const Type& type, bool varying, int depth)
    {
        if (const auto found = m_inputs[varying].constFind(path); found != m_inputs[varying].constEnd()) {
            value = m_algebra.valueOfInput(*found);
        } else if (type.base == BaseType::Struct && depth < includeDepthLimit && ++m_steps < mostSteps / 8) {
            const auto& members = m_unit.structOf(type).members;
            value.parts.resize(members.size());
            for (size_t i = 0; i < members.size(); ++i)
                fillFromInputs(value.parts[i], path + '.' + members[i].name, members[i].type, varying,
                               depth + 1);
        }
    }

    void keepAlive(const Value& value)
    {
        for (size_t i = 0; i < std::min(m_flow.usages.size(), Value::mostSources); ++i)
            m_flow.usages[i].isLive |= value.sources[i];
    }

    QStringView spellingOf(const Node& node) const { return m_unit.token(node.token).text; }
    const Type& typeOf(Index node) const { return m_unit.node(node).type; }

    Value evaluate(Index index, int sign = 1)
    {
        const QScopedValueRollback depth(m_depth, m_depth + 1);
        if (++m_steps > mostSteps || m_depth > deepest) {
            for (Usage& usage : m_flow.usages)
                usage.isLive = true;
            return {};
        }
        const Node& node = m_unit.node(index);
        switch (node.kind) {
        case NodeKind::Literal:
            return {.constant =
                        node.type.base == BaseType::Bool ? std::nullopt : literalValue(spellingOf(node))};
        case NodeKind::Name:
            return m_variables.value(spellingOf(node) == u"gl_Position" ? clipPosition : node.symbol);
        case NodeKind::Member:
            return member(node);
        case NodeKind::Subscript:
            return element(node);
        case NodeKind::Call:
            return call(node, sign);
        case NodeKind::Construct:
            return m_algebra.construct(node.type, evaluateAll(node.children),
                                       node.children.empty() ? Type() : typeOf(node.children[0]));
        case NodeKind::Unary:
            return unary(node);
        case NodeKind::Binary:
            return binary(node);
        case NodeKind::Ternary:
        case NodeKind::If:
            return branch(node);
        default:
            execute(node);
            return {};
        }
    }

    std::vector<Value> evaluateAll(std::span<const Index> nodes)
    {
        std::vector<Value> values;
        values.reserve(nodes.size());
        for (const Index node : nodes)
            values.push_back(evaluate(node));
        return values;
    }

    void execute(const Node& node)
    {
        if (node.kind == NodeKind::Declare) {
            m_variables.insert(node.symbol, node.children.empty() ? Value() : evaluate(node.children[0]));
        } else if (node.kind == NodeKind::Jump && !node.children.empty()) {
            const Value returned = evaluate(node.children[0]);
            m_returned = m_returned ? m_algebra.either(*m_returned, returned) : returned;
        } else if (node.kind == NodeKind::Block) {
            for (const Index statement : node.children)
                evaluate(statement);
        } else if (node.kind == NodeKind::Switch) {
            walkSwitch(node);
        } else { // A loop.
            perhaps([&] {
                for (const Index child : node.children)
                    if (const Value value = evaluate(child); typeOf(child).isWhole())
                        keepAlive(value);
            });
        }
    }

    /// What `walk` assigns may also have kept its old value.
    void perhaps(const std::function<void()>& walk)
    {
        m_overwritten.emplace_back();
        walk();
        const Variables old = std::move(m_overwritten.back());
        m_overwritten.pop_back();
        for (auto it = old.begin(); it != old.end(); ++it) {
            if (!m_overwritten.empty() && !m_overwritten.back().contains(it.key()))
                m_overwritten.back().insert(it.key(), *it);
            m_variables.insert(it.key(), m_algebra.either(*it, m_variables.value(it.key())));
        }
    }

    Value branch(const Node& node)
    {
        const Value condition = evaluate(node.children[0]);
        keepAlive(condition);
        const Algebra::Counts before = m_algebra.counts();
        Value yes;
        Value no;
        perhaps([&] { yes = evaluate(node.children[1]); });
        const Node& test = m_unit.node(node.children[0]);
        if (test.kind == NodeKind::Binary && (spellingOf(test) == u"==" || spellingOf(test) == u"!=") &&
            typeOf(test.children[0]).rows == 1)
            noteTypeTest(test.children[0], test.children[1], before, spellingOf(test) == u"!=");
        perhaps([&] { no = evaluate(node.children[2]); });
        return m_algebra.either(std::move(yes), no);
    }

    /// What has been done with the light since `before` tells which kind `type == code` stands for.
    void noteTypeTest(Index type, Index code, Algebra::Counts before, bool negated)
    {
        const bool placed = m_algebra.counts().places > before.places;
        const bool aimed = m_algebra.counts().cones > before.cones;
        const Value tested = evaluate(type);
        const std::optional<double> number = evaluate(code).constant;
        if (tested.terms.size() != 1 || tested.terms.begin()->first < 0 || !number || (negated && !placed))
            return;
        auto& codes = m_flow.usages[static_cast<size_t>(tested.terms.begin()->first)].typeCodes;
        auto& slot = codes[negated ? 1 : aimed ? 2 : placed ? 0 : 1];
        if (aimed && !negated && codes[0] == number)
            codes[0].reset();
        if (!slot && std::ranges::count(codes, number) == 0)
            slot = number;
    }

    void walkSwitch(const Node& node)
    {
        keepAlive(evaluate(node.children[0]));
        const std::vector<Index>& body = m_unit.node(node.children[1]).children;
        const auto isLabel = [this](Index statement) { return m_unit.node(statement).kind == NodeKind::Case; };
        for (auto label = std::ranges::find_if(body, isLabel); label != body.end();) {
            const auto next = std::find_if(label + 1, body.end(), isLabel);
            const Algebra::Counts before = m_algebra.counts();
            perhaps([&] { evaluateAll({label + 1, next}); });
            if (!m_unit.node(*label).children.empty() && next != label + 1)
                noteTypeTest(node.children[0], m_unit.node(*label).children[0], before, false);
            label = next;
        }
    }

    /// -1 unless the node picks a member of a struct.
    int memberIndex(const Node& node) const
    {
        const Type& owner = typeOf(node.children[0]);
        if (node.kind != NodeKind::Member || owner.base != BaseType::Struct)
            return -1;
        const auto& members = m_unit.structOf(owner).members;
        const auto found = std::ranges::find(members, spellingOf(node), &Struct::Member::name);
        return found == members.end() ? -1 : static_cast<int>(found - members.begin());
    }

    Value member(const Node& node)
    {
        Value owner = evaluate(node.children[0]);
        const int index = memberIndex(node);
        if (index < 0)
            return m_algebra.swizzled(owner, spellingOf(node));
        return index < std::ssize(owner.parts) ? std::move(owner.parts[static_cast<size_t>(index)]) : Value();
    }

    Value element(const Node& node)
    {
        const Type& owner = typeOf(node.children[0]);
        Value whole = evaluate(node.children[0]);
        const Value index = evaluate(node.children[1]);
        keepAlive(index);
        if (owner.arraySize != 0)
            return whole;
        if (owner.columns > 1)
            return {.sources = whole.sources, .space = whole.resultSpace};
        return m_algebra.swizzled(whole, index.constant == 3.0 ? u"w" : index.constant == 0.0 ? u"x" : u"y");
    }

    Value unary(const Node& node)
    {
        const bool negates = spellingOf(node) == u"-";
        Value operand = evaluate(node.children[0], negates ? -1 : 1);
        if (negates)
            return m_algebra.negated(std::move(operand));
        if (spellingOf(node) != u"+")
            assign(node.children[0], operand = {.sources = operand.sources});
        return operand;
    }

    Value binary(const Node& node)
    {
        const QStringView operation = spellingOf(node);
        const bool assigns = isAssignment(operation);
        const Value left = operation == u"=" ? Value() : evaluate(node.children[0]);
        Value result = evaluate(node.children[1]);
        if (operation != u"=" && operation != u",")
            result = m_algebra.binary(operation.chopped(assigns ? 1 : 0), left, typeOf(node.children[0]),
                                      result, typeOf(node.children[1]));
        if (assigns)
            assign(node.children[0], result);
        return result;
    }

    void assign(Index target, const Value& value)
    {
        const Node& node = m_unit.node(target);
        const bool picks = node.kind == NodeKind::Member || node.kind == NodeKind::Subscript;
        if ((picks || node.kind == NodeKind::Name) && spellingOf(node) == u"gl_Position") {
            m_variables.insert(clipPosition, value);
            return;
        }
        if (node.kind == NodeKind::Name) {
            if (!m_overwritten.empty() && !m_overwritten.back().contains(node.symbol))
                m_overwritten.back().insert(node.symbol, m_variables.value(node.symbol));
            if (node.symbol >= 0)
                m_variables.insert(node.symbol, value);
        } else if (picks) {
            const Type& ownerType = typeOf(node.children[0]);
            Value owner = evaluate(node.children[0]);
            if (const int index = memberIndex(node); index >= 0) {
                owner.parts.resize(m_unit.structOf(ownerType).members.size());
                owner.parts[static_cast<size_t>(index)] = value;
                owner.parts[static_cast<size_t>(index)].parts.clear();
            } else if (ownerType.arraySize != 0) {
                owner = m_algebra.either(value, owner);
            } else if (node.type.rows >= std::min(ownerType.rows, 3) && ownerType.columns == 1) {
                owner = value;
            }
            owner.sources |= value.sources;
            owner.constant.reset();
            assign(node.children[0], owner);
        }
    }

    Value call(const Node& node, int sign)
    {
        const std::vector<Value> arguments = evaluateAll(node.children);
        if (node.symbol < 0)
            return m_algebra.builtIn(spellingOf(node), arguments, sign);
        const Symbol& declared = m_unit.symbol(node.symbol);
        // A shader's own inverse() is no easier to follow than the built-in one's arithmetic would be.
        if (declared.type.columns > 1 && arguments.size() == 1)
            for (const QStringView known : {u"inverse", u"transpose"})
                if (declared.name.contains(known, Qt::CaseInsensitive))
                    return m_algebra.builtIn(known, arguments, 1);
        for (const Symbol* function : m_definitions.values(declared.name))
            if (function->parameters == declared.parameters)
                return enter(*function, node, arguments);
        return {};
    }

    Value enter(const Symbol& function, const Node& call, std::span<const Value> arguments)
    {
        const auto first = static_cast<Index>(&function - m_unit.symbols.data()) + 1;
        const auto parameterAt = [&](size_t i) {
            const Index index = first + static_cast<Index>(i);
            return index < std::ssize(m_unit.symbols) && m_unit.symbol(index).kind == SymbolKind::Parameter
                       ? index
                       : unnamedParameter;
        };
        for (size_t i = 0; i < arguments.size(); ++i)
            m_variables.insert(parameterAt(i), arguments[i]);
        std::optional<Value> outer = std::exchange(m_returned, std::nullopt);
        evaluate(function.value);
        Value result = std::exchange(m_returned, std::move(outer)).value_or(Value());
        for (const size_t i : function.resultParameters)
            if (i < arguments.size())
                assign(call.children[i], m_variables.value(parameterAt(i)));
        return result;
    }

    Stage m_stage;
    const Unit& m_unit;
    Algebra& m_algebra;
    Flow& m_flow;
    std::array<QHash<QString, size_t>, 2> m_inputs; ///< By path: the uniforms, and the others.
    QMultiHash<QString, const Symbol*> m_definitions;
    Variables m_variables;
    std::vector<Variables> m_overwritten; ///< For each open branch, the values from before it.
    std::optional<Value> m_returned;
    int m_steps = 0;
    int m_depth = 0;
};

} // namespace

Flow traceFlow(const ProgramSource& program)
{
    Flow flow{std::vector<Usage>(program.inputs.size())};
    Algebra algebra(program.inputs, flow);
    const StageSource* previous = nullptr;
    Variables handedOn;
    for (const auto& stage : program.stages.items) {
        if (!stage)
            continue;
        Walker walker(*stage, program.inputs, algebra, flow);
        walker.run([&](const Symbol& input) -> const Value* {
            const Index output = previous ? outputFor(previous->unit, previous->stage, stage->unit, input) : -1;
            return output >= 0 ? &handedOn[output] : nullptr;
        });
        if (stage->stage == Stage::Fragment)
            break;
        previous = &*stage;
        handedOn = walker.variables();
    }
    for (const Index index : outputsOf(previous->unit)) {
        const Symbol& output = previous->unit.symbol(index);
        const auto meaning = algebra.meshPartOf(handedOn[index]);
        if (meaning && !output.inBlock && output.type.base == BaseType::Float && output.type.arraySize == 0 &&
            output.type.rows > 1)
            flow.offers.push_back({output.name, output.type, *meaning, handedOn[index].space});
    }
    return flow;
}

} // namespace lambent::binding
