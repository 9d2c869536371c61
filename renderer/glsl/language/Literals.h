#pragma once

#include <QString>

#include <optional>
#include <vector>

// Numbers and colors in one line of text. Columns count from 1.

namespace lambent::language {

struct NumberLiteral {
    int column = 0; ///< Where it begins, with its sign if it has one of its own.
    QString text;
    double value = 0;

    int end() const { return column + static_cast<int>(text.size()); }
    bool hasSign() const { return text.startsWith('-'); }
    bool isWhole() const;
    /// What one press of a key should add: a unit of the last place that is written.
    double step() const;
    /// Another number in this one's style, with as many places as `step` needs. `trims` takes off the zeros
    /// that this one would not have had.
    NumberLiteral with(double number, double step, bool trims) const;
};

/// `above` is the line before it, which tells a sign from a subtraction.
std::vector<NumberLiteral> findNumbers(const QString& line, const QString& above = {});

/// A vec3 or vec4 that is made of plain numbers.
struct ColorLiteral {
    int column = 0;
    int end = 0;
    QString type;
    std::vector<NumberLiteral> numbers; ///< One for a gray.
    bool looksLikeColor = false;        ///< Its numbers and the names around it suggest one.
};

std::vector<ColorLiteral> findColors(const QString& line);

} // namespace lambent::language
