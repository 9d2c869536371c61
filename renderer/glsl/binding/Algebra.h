#pragma once

#include "binding/Usage.h"

#include <bitset>

namespace lambent::binding {

/// What is known of a value without running the shader.
struct Value {
    /// Among the terms, these stand for what is no input.
    enum Mark : int { Cosine = -1, ConeCosine = -2, Angle = -3, ConeAngle = -4 };
    static constexpr size_t mostSources = 256;

    /// The inputs that it is a sum of, by index, with their factors as far as those are constant.
    std::map<int, double> terms;
    /// Every input that it depends on.
    std::bitset<mostSources> sources;
    std::optional<double> constant;

    SpaceSolver::Variable space = SpaceSolver::none;       ///< For a matrix, the space that it takes.
    SpaceSolver::Variable resultSpace = SpaceSolver::none; ///< The space that a matrix gives.
    bool isUnit = false;
    int lastMatrix = -1; ///< The input that moved it last.

    /// Of a cosine: the sign that each input had in the dot product with the normal.
    std::map<int, int> facings;
    bool isShifted = false; ///< Something has been added to it.

    int distancePower = 0;
    /// For a sum, this gives the power of the distance that each input is multiplied by.
    std::map<int, int> weights;

    /// A struct's members; for one component of a vector, that vector.
    std::vector<Value> parts;
};

/// Does arithmetic on values, and notes in the flow what that tells of the inputs.
class Algebra {
public:
    /// Both must outlive this.
    Algebra(const glsl::Inputs& inputs, Flow& flow) : m_inputs(inputs), m_flow(flow) {}

    Value valueOfInput(size_t index);
    /// Either of two, as after a branch. Where they disagree, `usual` counts.
    Value either(Value usual, const Value& other);
    Value negated(Value value);
    Value binary(QStringView operation, const Value& left, const glsl::Type& leftType, const Value& right,
                 const glsl::Type& rightType);
    Value swizzled(const Value& vector, QStringView components);
    Value construct(const glsl::Type& type, std::span<const Value> arguments, const glsl::Type& firstType);
    /// `sign` is -1 where the call's result is negated at once.
    Value builtIn(QStringView name, std::span<const Value> arguments, int sign);

    /// The one attribute that it is made from, as a position is still one after it has been displaced.
    std::optional<Meaning> meshPartOf(const Value& value) const;
    /// How often a light has been treated as having a place, and as having a cone.
    struct Counts {
        int places = 0;
        int cones = 0;
    };
    Counts counts() const { return m_counts; }

private:
    Meaning meaningOf(int term) const;
    Usage& usageOf(int term) { return m_flow.usages[static_cast<size_t>(term)]; }
    double factorOf(const Value& value, Meaning meaning) const;
    /// The terms that are uniforms, or varyings that stand in for them.
    std::vector<std::pair<int, double>> settingsIn(const Value& value) const;
    bool isNormal(const Value& value) const;

    Value sum(const Value& left, const Value& right, double sign, bool vectors);
    void noteOffset(const Value& point, const Value& other, double sign);
    Value product(const Value& left, const Value& right, bool leftLeads);
    Value quotient(const Value& left, const Value& right);
    Value transformed(const Value& matrix, const Value& vector, bool fromLeft);
    Value dot(const Value& left, const Value& right, int sign);
    void noteDot(const Value& subject, const Value& other, int sign, Value& result);
    /// Notes that this dot product is used as an amount of light, which tells which way its vectors point.
    void useCosine(const Value& value);
    void compare(const Value& left, const Value& right);
    Value power(const Value& base, const Value& exponent);
    Value ofOneArgument(QStringView name, Value value);

    const glsl::Inputs& m_inputs;
    Flow& m_flow;
    Counts m_counts;
};

} // namespace lambent::binding
