#include "instrument/Instrumentation.h"
#include "instrument/Lookups.h"
#include "instrument/StageSource.h"

namespace lambent::glsl {

Instrumentation countCost(const StageSource& source, Cost cost)
{
    const bool countsLoops = cost == Cost::Iterations;
    Instrumentation counting{
        .sites = {{Site::Kind::Given, countsLoops ? "Loop iterations" : "Texture reads", {BaseType::Float}}},
        .head = "float lambentCost = 0.0;",
        .tail = "vec4 lambentShow(vec4 color) { return vec4(vec3(lambentCost), 1.0); }"};
    if (countsLoops) {
        for (const Outline::Loop& loop : source.outline.loops)
            counting.after[loop.beforeBody] = "if (++lambentCost < 0.0) {} else";
        return counting;
    }
    for (const Node& node : source.unit.nodes) {
        if (isLookup(source.unit, node)) {
            counting.before[node.first] += "(++lambentCost, ";
            counting.after[node.last] += ')';
        }
    }
    return counting;
}

} // namespace lambent::glsl
