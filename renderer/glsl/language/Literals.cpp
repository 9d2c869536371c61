#include "language/Literals.h"

#include "base/ColorNames.h"
#include "syntax/Lexer.h"
#include "syntax/Operators.h"

#include <QRegularExpression>

#include <cmath>
#include <span>

namespace lambent::language {

using namespace glsl;

namespace {

constexpr int mostPlaces = 9;

/// "-1.50e-3f" in its parts.
struct Spelling {
    explicit Spelling(const QString& text)
    {
        const QString digits = text.mid(text.startsWith('-') ? 1 : 0);
        isHex = digits.startsWith("0x", Qt::CaseInsensitive);
        qsizetype end = digits.size();
        while (QStringView(isHex ? u"uU" : u"uUfFlL").contains(digits[end - 1]))
            --end;
        const qsizetype exponent = isHex ? -1 : digits.indexOf('e', 0, Qt::CaseInsensitive);
        mantissa = digits.left(exponent < 0 ? end : exponent);
        tail = digits.mid(mantissa.size());
        scale = exponent < 0 ? 1 : std::pow(10.0, digits.left(end).mid(exponent + 1).toInt());
        places = mantissa.contains('.') ? static_cast<int>(mantissa.section('.', 1).size()) : 0;
    }

    QString mantissa;
    QString tail; ///< The exponent and the suffix.
    double scale = 1;
    int places = 0;
    bool isHex = false;
};

/// Whether a minus after it subtracts.
bool endsOperand(const Token& token)
{
    return token.kind == TokenKind::Number || token.is(u")") || token.is(u"]") || token.is(u"++") ||
           token.is(u"--") ||
           (token.kind == TokenKind::Identifier && !token.is(u"return") && !token.is(u"case"));
}

bool isDirective(std::span<const Token> line, QStringView name)
{
    return line.size() > 2 && line[0].is(u"#") && line[1].is(name);
}

std::optional<NumberLiteral> numberAt(std::span<const Token> line, size_t index, bool followsOperand)
{
    const Token& token = line[index];
    const std::optional<double> value =
        token.kind == TokenKind::Number ? literalValue(token.text) : std::nullopt;
    if (!value)
        return std::nullopt;
    const bool afterMinus = index > 0 && line[index - 1].is(u"-") && !token.spaceBefore;
    const bool beginsMacro = index == 4 && isDirective(line, u"define");
    if (afterMinus && (beginsMacro || !(index > 1 ? endsOperand(line[index - 2]) : followsOperand)))
        return NumberLiteral{token.column - 1, '-' + token.text.toString(), -*value};
    return NumberLiteral{token.column, token.text.toString(), *value};
}

/// What the value at that token is given to: the function whose argument it is, and the variable of its line.
std::pair<QString, QString> namesAround(std::span<const Token> line, size_t index)
{
    QString function;
    for (int depth = 0; index-- > 1 && !line[index].is(u";");) {
        depth += line[index].is(u")") ? 1 : 0;
        if (line[index].is(u"(") && depth-- == 0) {
            function = function.isEmpty() && line[index - 1].kind == TokenKind::Identifier
                           ? line[index - 1].text.toString()
                           : function;
            depth = 0;
        }
        if (isAssignment(line[index].text))
            return {function,
                    line[index > 2 && line[index - 2].is(u".") && line[index - 1].text.size() <= 4 ? index - 3
                                                                                                   : index - 1]
                        .text.toString()};
    }
    return {function, isDirective(line, u"define") ? line[2].text.toString() : QString()};
}

bool looksLikeColor(const ColorLiteral& color, const QString& function, const QString& variable)
{
    static const QRegularExpression measures(
        "^(normalize|dot|cross|length|distance|reflect|pow|step|smoothstep|fract|mod|sin|cos|sd.*)$");
    const auto all = [&](auto holds) {
        return std::ranges::all_of(color.numbers, holds, &NumberLiteral::value);
    };
    if (function.contains(measures) || !all([](double value) { return value >= 0; }))
        return false;
    const bool isGray = color.numbers.size() == 1;
    if (suggestsColor(variable) || suggestsColor(function))
        return !isGray || color.numbers[0].value > 0; // A sum begins at zero.
    return !isGray && hintOfName(variable) != NameHint::Geometry &&
           all([](double value) { return value <= 1; }) &&
           (function == "mix" || !all([](double value) { return value == 0 || value == 1; }));
}

} // namespace

bool NumberLiteral::isWhole() const
{
    return !isFloatLiteral(text.mid(hasSign() ? 1 : 0));
}

double NumberLiteral::step() const
{
    const Spelling spelling(text);
    const double mantissa = std::abs(value) / spelling.scale;
    if (isWhole() || (mantissa >= 10 && mantissa == std::floor(mantissa)))
        return spelling.scale * (isWhole() ? 1 : std::pow(10.0, std::floor(std::log10(mantissa)) - 1));
    return spelling.scale * std::pow(10.0, -std::clamp(spelling.places, 1, mostPlaces));
}

NumberLiteral NumberLiteral::with(double number, double step, bool trims) const
{
    const Spelling own(text);
    QString digits;
    if (isWhole()) {
        const bool isUnsigned = own.isHex || !own.tail.isEmpty();
        number = isUnsigned ? std::clamp<double>(std::round(number), 0, std::numeric_limits<quint32>::max())
                            : std::clamp<double>(std::round(number), -std::numeric_limits<int>::max(),
                                                 std::numeric_limits<int>::max());
        digits = QString::number(static_cast<qint64>(std::abs(number)), own.isHex ? 16 : 10);
        if (own.isHex)
            digits = own.mantissa.left(2) +
                     (own.mantissa.mid(2) == own.mantissa.mid(2).toUpper() ? digits.toUpper() : digits)
                         .rightJustified(own.mantissa.size() - 2, '0');
    } else {
        const int needed = static_cast<int>(std::ceil(-std::log10(step / own.scale) - 1e-9));
        const int places = std::max(own.places, std::min(needed, mostPlaces));
        digits = QString::number(std::abs(number) / own.scale, 'f', places);
        for (int place = places; trims && place > own.places && digits.endsWith('0'); --place)
            digits.chop(1);
        if (own.mantissa.contains('.') != digits.contains('.') && digits.section('.', 1).isEmpty())
            digits = own.mantissa.contains('.') ? digits + '.' : digits.chopped(1);
        if (own.mantissa.startsWith('.') && digits.startsWith("0."))
            digits.remove(0, 1);
    }
    digits += own.tail;
    const double size = literalValue(digits).value_or(0);
    return number < 0 && size > 0 ? NumberLiteral{column, '-' + digits, -size}
                                  : NumberLiteral{column, digits, size};
}

std::vector<NumberLiteral> findNumbers(const QString& line, const QString& above)
{
    TokenStream stream;
    const std::vector<Token> tokens = lex(line, 0, stream);
    const std::vector<Token> before = lex(above, 0, stream);
    std::vector<NumberLiteral> found;
    if (isDirective(tokens, u"version") || isDirective(tokens, u"include"))
        return found;
    for (size_t index = 0; index < tokens.size(); ++index)
        if (auto number = numberAt(tokens, index, !before.empty() && endsOperand(before.back())))
            found.push_back(std::move(*number));
    return found;
}

std::vector<ColorLiteral> findColors(const QString& line)
{
    TokenStream stream;
    const std::vector<Token> tokens = lex(line, 0, stream);
    std::vector<ColorLiteral> found;
    for (size_t first = 0; first + 3 < tokens.size(); ++first) {
        if (!(tokens[first].is(u"vec3") || tokens[first].is(u"vec4")) || !tokens[first + 1].is(u"("))
            continue;
        ColorLiteral color{.column = tokens[first].column, .type = tokens[first].text.toString()};
        size_t after = first + 1;
        while (after + 2 < tokens.size() && (color.numbers.empty() || tokens[after].is(u",")) &&
               tokens[after + 1].kind == TokenKind::Number) {
            color.numbers.push_back(numberAt(tokens, after + 1, false).value_or(NumberLiteral{.value = -1}));
            after += 2;
        }
        const size_t size = color.type == "vec3" ? 3 : 4;
        const bool isGray = size == 3 && color.numbers.size() == 1;
        if (!tokens[after].is(u")") || (color.numbers.size() != size && !isGray) ||
            std::ranges::any_of(color.numbers, &QString::isEmpty, &NumberLiteral::text))
            continue;
        color.end = tokens[after].column + 1;
        const auto [function, variable] = namesAround(tokens, first);
        color.looksLikeColor = looksLikeColor(color, function, variable);
        found.push_back(std::move(color));
    }
    return found;
}

} // namespace lambent::language
