#include "instrument/Workload.h"

#include "syntax/Accesses.h"
#include "syntax/Constants.h"

#include <cmath>

namespace lambent::glsl {
namespace {

constexpr double unbounded = std::numeric_limits<double>::infinity();

/// How often a place in a function is reached, for each time that the function is.
struct Times {
    double most = 1;
    double usual = 1;
};

/// Reads `for (int i = 0; i < 4; ++i)` and its like.
class Counters {
public:
    struct Counter {
        Index symbol = -1;
        Times iterations{unbounded, 1};
    };

    explicit Counters(const Unit& unit) : m_unit(unit), m_evaluator(unit) {}

    /// Holds if nothing but the loop's step changes the counter.
    Counter of(const Node& loop)
    {
        const auto [symbol, step] = stepOf(m_unit.node(loop.children[2]));
        if (symbol < 0 || m_unit.symbol(symbol).global || !step || *step == 0 ||
            (*step < 0 && m_unit.symbol(symbol).type.base == BaseType::Uint))
            return {};
        const auto start = startOf(m_unit.node(loop.children[0]), symbol);
        const Index limit = limitOf(m_unit.node(loop.children[1]), symbol, *step > 0);
        const auto end = isLightCount(limit) && *step > 0 ? mostLights : number(limit);
        // Farther out, a counter of low precision may stop moving, and a whole one may overflow.
        const auto isNear = [size = std::abs(*step)](std::optional<double> value) {
            return value && std::abs(*value) <= 1000 * size && size > 1e-4 && size < 1e4;
        };
        if (!isNear(start) || !isNear(end))
            return {};
        const double iterations = std::max(std::floor((*end - *start) / *step), 0.0) + 1;
        return {symbol, {iterations, isLightCount(limit) ? 1 : iterations}};
    }

private:
    bool is(const Node& node, NodeKind kind, QStringView spelling) const
    {
        return node.kind == kind && m_unit.token(node.token).is(spelling);
    }

    Index variableAt(Index index) const
    {
        return index >= 0 && m_unit.node(index).kind == NodeKind::Name ? m_unit.node(index).symbol : -1;
    }

    bool isLightCount(Index index) const
    {
        const Symbol* symbol = variableAt(index) >= 0 ? &m_unit.symbol(variableAt(index)) : nullptr;
        return symbol && symbol->storage == Storage::Uniform && !symbol->inBlock &&
               symbol->name == "lightCount" && symbol->type == Type{BaseType::Int};
    }

    std::optional<double> number(Index index)
    {
        const Constant value = m_evaluator.evaluate(index);
        return value.size() == 1 ? std::optional(value[0]) : std::nullopt;
    }

    std::pair<Index, std::optional<double>> stepOf(const Node& step)
    {
        if (is(step, NodeKind::Unary, u"++") || is(step, NodeKind::Unary, u"--"))
            return {variableAt(step.children[0]), is(step, NodeKind::Unary, u"++") ? 1 : -1};
        if (!is(step, NodeKind::Binary, u"+=") && !is(step, NodeKind::Binary, u"-="))
            return {-1, {}};
        const auto size = number(step.children[1]);
        return {variableAt(step.children[0]), size && is(step, NodeKind::Binary, u"-=") ? -*size : size};
    }

    std::optional<double> startOf(const Node& start, Index counter)
    {
        if (is(start, NodeKind::Binary, u"=") && variableAt(start.children[0]) == counter)
            return number(start.children[1]);
        const bool declaresIt = start.kind == NodeKind::Block && start.children.size() == 1 &&
                                m_unit.node(start.children[0]).symbol == counter;
        return declaresIt ? number(m_unit.symbol(counter).value) : std::nullopt;
    }

    Index limitOf(const Node& condition, Index counter, bool rising) const
    {
        if (is(condition, NodeKind::Binary, u"&&")) {
            const Index left = limitOf(m_unit.node(condition.children[0]), counter, rising);
            return left >= 0 ? left : limitOf(m_unit.node(condition.children[1]), counter, rising);
        }
        const bool compares = is(condition, NodeKind::Binary, rising ? u"<" : u">") ||
                              is(condition, NodeKind::Binary, rising ? u"<=" : u">=");
        return compares && variableAt(condition.children[0]) == counter ? condition.children[1] : -1;
    }

    const Unit& m_unit;
    Evaluator m_evaluator;
};

class WorkloadFinder {
public:
    explicit WorkloadFinder(const Unit& unit) : m_unit(unit), m_accesses(findAccesses(unit)), m_counters(unit)
    {
        for (const Symbol& symbol : unit.symbols) {
            if (symbol.kind == SymbolKind::Function && symbol.value >= 0) {
                m_byName[symbol.name].push_back(m_functions.size());
                m_functions.push_back({&symbol});
            }
        }
    }

    Workload run()
    {
        if (!m_byName.contains(u"main"))
            return {};
        // Depth first, without recursion: a chain of calls can be as long as the text.
        const size_t entry = m_byName[u"main"].front();
        for (std::vector<size_t> pending{entry}; !pending.empty();) {
            Function& function = m_functions[pending.back()];
            if (!std::exchange(function.reached, true)) {
                open(function, pending);
                continue;
            }
            pending.pop_back();
            for (const Call& call : std::exchange(function.calls, {}))
                add(function.total, call);
            function.finished = function.total;
        }
        return m_functions[entry].finished;
    }

private:
    struct Call {
        const Node* node;
        Times times;
    };
    struct Function {
        const Symbol* symbol;
        bool reached = false;
        std::vector<Call> calls;
        Workload total;
        Workload finished; ///< Nothing until then, which ends recursion. The driver refuses that anyway.
    };

    void open(Function& function, std::vector<size_t>& pending)
    {
        const bool isEntry = pending.size() == 1;
        countIterations(function.symbol->value);
        tally(function.symbol->value, {}, function);
        for (const Symbol& symbol : isEntry ? std::span(m_unit.symbols) : std::span<const Symbol>())
            if (symbol.global && symbol.kind == SymbolKind::Variable && symbol.storage == Storage::None &&
                symbol.value >= 0)
                tally(symbol.value, {}, function); // Initializers run before main().
        for (const Call& call : function.calls)
            for (const size_t callee : calleesOf(*call.node))
                if (!m_functions[callee].reached)
                    pending.push_back(callee);
    }

    void countIterations(Index index)
    {
        const Node& node = m_unit.node(index);
        if (node.kind == NodeKind::Name && m_accesses[static_cast<size_t>(index)] != Access::Read)
            ++m_writes[node.symbol];
        const bool isFor = node.kind == NodeKind::For;
        if (isFor)
            countIterations(node.children[0]);
        const Counters::Counter counter = isFor ? m_counters.of(node) : Counters::Counter();
        const int writesBefore = m_writes.value(counter.symbol);
        for (const Index child : std::span(node.children).subspan(isFor ? 1 : 0))
            countIterations(child);
        if (isFor || node.kind == NodeKind::While || node.kind == NodeKind::Do)
            m_iterations[index] =
                m_writes.value(counter.symbol) == writesBefore + 1 ? counter.iterations : Times{unbounded, 1};
    }

    void tally(Index index, Times times, Function& function)
    {
        const Node& node = m_unit.node(index);
        if (const auto loop = m_iterations.constFind(index); loop != m_iterations.constEnd()) {
            times = {times.most * loop->most, times.usual * loop->usual};
            function.total.iterations += times.most;
        }
        if (!node.children.empty() && node.kind != NodeKind::Block) {
            function.total.operations += times.usual;
            ++function.total.inlinedSize;
        }
        if (node.kind == NodeKind::Call)
            function.calls.push_back({&node, times});
        for (const Index child : node.children)
            tally(child, times, function);
    }

    /// The overload whose types fit exactly; failing that, all that might be meant.
    std::vector<size_t> calleesOf(const Node& call) const
    {
        const auto typeOf = [this](Index argument) { return m_unit.node(argument).type; };
        std::vector<size_t> callees;
        for (const size_t candidate : m_byName.value(m_unit.token(call.token).text)) {
            const std::vector<Type>& parameters = m_functions[candidate].symbol->parameters;
            if (std::ranges::equal(parameters, call.children, {}, {}, typeOf))
                return {candidate};
            if (parameters.size() == call.children.size())
                callees.push_back(candidate);
        }
        return callees;
    }

    void add(Workload& total, const Call& call) const
    {
        Workload most{.operations = 1, .inlinedSize = 1};
        for (const size_t callee : calleesOf(*call.node)) {
            const Workload& one = m_functions[callee].finished;
            most = {std::max(most.iterations, one.iterations), std::max(most.operations, one.operations),
                    std::max(most.inlinedSize, one.inlinedSize)};
        }
        total.iterations += most.iterations > 0 ? call.times.most * most.iterations : 0;
        total.operations += call.times.usual * most.operations;
        total.inlinedSize += most.inlinedSize;
    }

    const Unit& m_unit;
    std::vector<Access> m_accesses;
    Counters m_counters;
    std::vector<Function> m_functions;
    QHash<QStringView, QList<size_t>> m_byName;
    QHash<Index, int> m_writes;       ///< So far, by symbol.
    QHash<Index, Times> m_iterations; ///< By the loop's node.
};

} // namespace

Workload findWorkload(const Unit& unit)
{
    Workload workload = WorkloadFinder(unit).run();
    // What the parser skipped may hold a loop, and a subroutine's call does not name what it runs.
    const auto hidesCalls = [](const Token& token) { return token.is(u"subroutine"); };
    if (!unit.stumbles.empty() || std::ranges::any_of(unit.stream.tokens, hidesCalls))
        workload.iterations = unbounded;
    return workload;
}

} // namespace lambent::glsl
