#include "syntax/BuiltIns.h"

#include "syntax/Preprocessor.h"

#include <QDir>

namespace lambent::glsl {
namespace {

Unit readLibrary()
{
    QString everything = "#version 330\n";
    for (const QString& file : QDir(libraryFolder).entryList({"*.glsl"}))
        everything += "#include <lambent/" + file + ">\n";
    return parse(preprocess("all", oneSource("all", everything)));
}

std::map<QString, QString> readKeywords()
{
    std::map<QString, QString> table;
    for (const QString& line :
         readSource({}, ":/renderer/glsl/syntax/data/keywords.txt").split('\n', Qt::SkipEmptyParts))
        table[line.section(' ', 0, 0)] = line.section(' ', 1).trimmed();
    return table;
}

/// Every T, I, U and B of one call has the same number of components.
bool fitsStandIn(const Type& argument, const QString& standIn, int& size)
{
    if (standIn == "mat")
        return argument.columns > 1;
    if (standIn == "sampler")
        return argument.base == BaseType::Opaque;
    if (standIn == "coordinate")
        return argument.isNumeric() && argument.columns == 1;
    size = size == 0 ? argument.rows : size;
    const BaseType base = standIn == "T" ? BaseType::Double : standIn == "B" ? BaseType::Bool : BaseType::Uint;
    return converts(argument, {base, size});
}

} // namespace

const Unit& builtIns()
{
    static const Unit unit = parse(preprocess(":/renderer/glsl/syntax/data/built-ins.glsl", {}));
    return unit;
}

const Unit& wholeLibrary()
{
    static const Unit unit = readLibrary();
    return unit;
}

bool isAvailable(const Symbol& builtIn, Stage stage, int version)
{
    const Token& token = builtIns().token(builtIn.token);
    const auto comment = builtIns().stream.comments.find({token.file, token.line});
    QStringList stages =
        comment != builtIns().stream.comments.end() ? comment->second.toString().split(' ') : QStringList();
    const int since = stages.value(0).toInt();
    if (since > 0)
        stages.removeFirst();
    return since <= version && (stages.isEmpty() || stages.contains(infoOf(stage).suffix));
}

bool takes(const Symbol& builtIn, std::span<const Type> arguments)
{
    int size = 0;
    return std::ranges::equal(
        arguments, builtIn.parameters, [&size](const Type& argument, const Type& parameter) {
            if (argument.base == BaseType::Unknown)
                return true;
            return parameter.base == BaseType::Unknown ? fitsStandIn(argument, parameter.name, size)
                                                       : converts(argument, parameter);
        });
}

bool converts(const Type& from, const Type& to)
{
    const bool widens = from.base >= BaseType::Int && to.base > from.base && from.arraySize == 0;
    Type widened = from;
    widened.base = widens ? to.base : from.base;
    return widened == to;
}

const std::map<QString, QString>& keywords()
{
    static const std::map<QString, QString> table = readKeywords();
    return table;
}

bool isReserved(QStringView word)
{
    static const QStringList keptForLater =
        QString(
            "active asm attribute cast class common enum extern external filter fixed goto half inline input "
            "interface long namespace noinline output partition public short sizeof static superp template "
            "this "
            "typedef union unsigned using varying volatile")
            .split(' ');
    return keywords().contains(word.toString()) || builtInType(word) || keptForLater.contains(word);
}

} // namespace lambent::glsl
