#pragma once

#include <QStringView>

#include <optional>

namespace lambent::glsl {

/// How tightly a binary operator binds, from 1 for || up; 0 for any other token.
int precedenceOf(QStringView binaryOperator);

bool isAssignment(QStringView spelling);
bool yieldsBool(QStringView binaryOperator);

// Empty where the result is undefined, as for a division of whole numbers by zero.
std::optional<double> applyBinary(QStringView spelling, double left, double right, bool whole);
std::optional<double> applyUnary(QStringView spelling, double operand);

bool isFloatLiteral(QStringView literal);
std::optional<double> literalValue(QStringView literal);

} // namespace lambent::glsl
