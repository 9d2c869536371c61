#include "syntax/Operators.h"

#include <QHash>

#include <cmath>

namespace lambent::glsl {
namespace {

bool fitsInt(double number)
{
    return std::abs(number) <= std::numeric_limits<quint32>::max();
}

std::optional<double> applyToBits(QStringView spelling, double left, double right)
{
    if (!fitsInt(left) || !fitsInt(right))
        return std::nullopt;
    const auto a = static_cast<qint64>(left);
    const auto b = static_cast<qint64>(right);
    std::optional<qint64> result;
    if (spelling == u"/" && b != 0)
        result = a / b;
    else if (spelling == u"%" && b != 0)
        result = a % b;
    else if (spelling == u"&")
        result = a & b;
    else if (spelling == u"|")
        result = a | b;
    else if (spelling == u"^")
        result = a ^ b;
    else if (spelling == u"<<" && b >= 0 && b < 32)
        result = a << b;
    else if (spelling == u">>" && b >= 0 && b < 32)
        result = a >> b;
    return result ? std::optional(static_cast<double>(*result)) : std::nullopt;
}

bool compare(QStringView spelling, double left, double right)
{
    if (spelling == u"&&")
        return left != 0 && right != 0;
    if (spelling == u"||")
        return left != 0 || right != 0;
    if (spelling == u"^^")
        return (left != 0) != (right != 0);
    if (left == right)
        return spelling == u"==" || spelling == u"<=" || spelling == u">=";
    return spelling == u"!=" || spelling.startsWith(left < right ? u'<' : u'>');
}

} // namespace

int precedenceOf(QStringView binaryOperator)
{
    static const QHash<QStringView, int> table{{u"||", 1}, {u"^^", 2}, {u"&&", 3}, {u"|", 4},  {u"^", 5},
                                               {u"&", 6},  {u"==", 7}, {u"!=", 7}, {u"<", 8},  {u">", 8},
                                               {u"<=", 8}, {u">=", 8}, {u"<<", 9}, {u">>", 9}, {u"+", 10},
                                               {u"-", 10}, {u"*", 11}, {u"/", 11}, {u"%", 11}};
    return table.value(binaryOperator);
}

bool isAssignment(QStringView spelling)
{
    return spelling.endsWith(u'=') && precedenceOf(spelling) == 0;
}

bool yieldsBool(QStringView binaryOperator)
{
    const int precedence = precedenceOf(binaryOperator);
    return (precedence > 0 && precedence <= precedenceOf(u"&&")) || precedence == precedenceOf(u"==") ||
           precedence == precedenceOf(u"<");
}

std::optional<double> applyBinary(QStringView spelling, double left, double right, bool whole)
{
    if (yieldsBool(spelling))
        return compare(spelling, left, right) ? 1 : 0;
    if (spelling == u"+")
        return left + right;
    if (spelling == u"-")
        return left - right;
    if (spelling == u"*")
        return left * right;
    if (whole)
        return applyToBits(spelling, left, right);
    return spelling == u"/" && right != 0 ? std::optional(left / right) : std::nullopt;
}

std::optional<double> applyUnary(QStringView spelling, double operand)
{
    if (spelling == u"+")
        return operand;
    if (spelling == u"-")
        return -operand;
    if (spelling == u"!")
        return operand == 0 ? 1 : 0;
    return spelling == u"~" ? std::optional(-operand - 1) : std::nullopt;
}

bool isFloatLiteral(QStringView literal)
{
    return !literal.startsWith(u"0x", Qt::CaseInsensitive) &&
           (literal.contains(u'.') || literal.contains(u'e', Qt::CaseInsensitive) ||
            literal.endsWith(u'f', Qt::CaseInsensitive));
}

std::optional<double> literalValue(QStringView literal)
{
    const bool real = isFloatLiteral(literal);
    while (!literal.isEmpty() && QStringView(real ? u"fFlL" : u"uU").contains(literal.back()))
        literal.chop(1);
    bool valid = false;
    const double value = real ? literal.toDouble(&valid) : static_cast<double>(literal.toLongLong(&valid, 0));
    return valid ? std::optional(value) : std::nullopt;
}

} // namespace lambent::glsl
