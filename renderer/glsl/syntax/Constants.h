#pragma once

#include "base/UniformValue.h"
#include "syntax/Unit.h"

#include <QHash>

namespace lambent::glsl {

/// A value's components in GL's order; empty if it is not known.
using Constant = std::vector<double>;

/// Works out expressions made of literals, constants, constructors and operators.
class Evaluator {
public:
    /// The uniforms in `fixed` count as constants. Both arguments must outlive this.
    explicit Evaluator(const Unit& unit, const UniformValues* fixed = nullptr) : m_unit(unit), m_fixed(fixed) {}

    Constant evaluate(Index index);

private:
    Constant evaluateNode(const Node& node);
    Constant valueOfSymbol(Index index);
    Constant construct(const Node& node);
    Constant combine(const Node& node);

    const Unit& m_unit;
    const UniformValues* m_fixed;
    QHash<Index, Constant> m_symbols;
    int m_depth = 0;
};

} // namespace lambent::glsl
