#include "linking/Controls.h"

#include "base/ColorNames.h"
#include "syntax/Spelling.h"

#include <cmath>

namespace lambent::glsl {

bool annotate(Control& control, QStringView comment)
{
    QStringList words = comment.toString().simplified().split(' ');
    QStringList help;
    while (!words.isEmpty()) {
        const QString word = words.takeFirst();
        if (word == "@color") {
            control.color = true;
        } else if (word == "@range" && words.size() >= 2) {
            bool lowValid = false;
            bool highValid = false;
            const double low = words.takeFirst().toFloat(&lowValid);
            const double high = words.takeFirst().toFloat(&highValid);
            if (lowValid && highValid && low < high && std::isfinite(high - low))
                control.range = {low, high};
        } else if (word == "@choice") {
            for (const QString& choice : std::exchange(words, {}).join(' ').split('|', Qt::SkipEmptyParts))
                control.choices << choice.trimmed();
        } else if (word != "@texture") {
            help << word;
        }
    }
    control.help = help.join(' ');
    const bool annotated = control.color || control.range || !control.choices.isEmpty();
    const bool namedLikeColor = hintOfName(control.name) == NameHint::Color;
    const bool canBeColor =
        control.type.base == BaseType::Float && control.type.rows >= 3 && control.type.columns == 1;
    control.color = canBeColor && (control.color || (namedLikeColor && !control.range));
    if (control.type.components() != 1 || !control.type.isWhole())
        control.choices.clear();
    return annotated;
}

std::pair<double, double> sliderRangeOf(const Control& control)
{
    if (control.range)
        return *control.range;
    const double size = std::clamp(std::abs(control.initial[0]), 0.0, 1e7);
    const double reach = control.type.isWhole()                   ? std::max(4 * size, 10.0)
                         : (size > 0.05 && size < 1) || size == 0 ? 1
                                                                  : 4 * size;
    return {control.initial[0] < 0 ? -reach : 0, reach};
}

Diagnostics findMistypedAnnotations(const Unit& unit)
{
    static const QStringList known{"@range", "@color", "@choice", "@texture", "@allow"};
    Diagnostics found;
    for (const Symbol& symbol : unit.symbols) {
        const Token& token = unit.token(symbol.token);
        const auto comment = unit.stream.comments.find({token.file, token.line});
        if (symbol.storage != Storage::Uniform || comment == unit.stream.comments.end() ||
            !unit.isAt(symbol.firstToken, u"uniform"))
            continue;
        Control control;
        annotate(control, comment->second);
        for (const QString& word : comment->second.toString().simplified().split(' ')) {
            const QString meant =
                word.startsWith('@') && !known.contains(word) ? nearestName(word, known) : QString();
            // An #iUniform without limits has a range with no numbers.
            if (word == "@range" && !control.range && comment->second.trimmed() != word)
                found.push_back(warning(unit.locate(symbol.token),
                                        "@range needs two numbers, the lower first, as in @range 0 10",
                                        "annotation"));
            else if (!meant.isEmpty())
                found.push_back(warning(unit.locate(symbol.token),
                                        QString("there is no annotation %1").arg(word) + didYouMean(meant),
                                        "annotation"));
        }
    }
    return found;
}

std::vector<double> harmlessStart(const Control& control, double start)
{
    const Type& type = control.type;
    if (type.base == BaseType::Bool || !control.choices.isEmpty())
        start = 0;
    if (control.range)
        start = std::clamp(start, control.range->first, control.range->second);
    std::vector<double> numbers;
    for (int i = 0; i < type.components(); ++i)
        numbers.push_back(type.columns == 1 || i / type.rows == i % type.rows ? start : 0);
    return numbers;
}

std::optional<std::vector<double>> Control::valueIn(const UniformValues& values) const
{
    const ptrdiff_t size = type.components();
    if (const auto own = values.find(name); own != values.end() && std::ssize(own->second.numbers) == size)
        return own->second.numbers;
    if (!name.endsWith(']'))
        return std::nullopt;
    const qsizetype bracket = name.lastIndexOf('[');
    const ptrdiff_t begin = size * name.mid(bracket + 1).chopped(1).toInt();
    const auto array = values.find(name.left(bracket));
    if (array == values.end() || std::ssize(array->second.numbers) < begin + size)
        return std::nullopt;
    return std::vector(array->second.numbers.begin() + begin, array->second.numbers.begin() + begin + size);
}

} // namespace lambent::glsl
