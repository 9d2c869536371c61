#include "syntax/Type.h"

#include "syntax/Operators.h"

#include <QHash>
#include <QStringList>

namespace lambent::glsl {
namespace {

using enum BaseType;

struct Spelling {
    BaseType base;
    const char* scalar;
    const char* prefix;
};
constexpr std::array spellings{Spelling{Bool, "bool", "b"}, Spelling{Int, "int", "i"},
                               Spelling{Uint, "uint", "u"}, Spelling{Float, "float", ""},
                               Spelling{Double, "double", "d"}};

QHash<QString, Type> makeTypeTable()
{
    QHash<QString, Type> table{{"void", {Void}}, {"atomic_uint", {.base = Opaque, .name = "atomic_uint"}}};
    for (const auto& [base, scalar, prefix] : spellings) {
        table[scalar] = {base};
        for (int rows = 2; rows <= 4; ++rows) {
            table[QString("%1vec%2").arg(prefix).arg(rows)] = {base, rows};
            if (base < Float)
                continue;
            table[QString("%1mat%2").arg(prefix).arg(rows)] = {base, rows, rows};
            for (int columns = 2; columns <= 4; ++columns)
                table[QString("%1mat%2x%3").arg(prefix).arg(columns).arg(rows)] = {base, rows, columns};
        }
    }
    const QStringList shapes =
        QString("1D 2D 3D Cube 2DRect 1DArray 2DArray CubeArray Buffer 2DMS 2DMSArray").split(' ');
    for (const QString& shape : shapes)
        for (const char* form :
             {"sampler%1", "isampler%1", "usampler%1", "sampler%1Shadow", "image%1", "iimage%1", "uimage%1"})
            table[QString(form).arg(shape)] = {.base = Opaque, .name = QString(form).arg(shape)};
    return table;
}

/// Maps each of several space-separated names to the key of their row.
QHash<QString, QString> invert(std::initializer_list<std::pair<const char*, const char*>> rows)
{
    QHash<QString, QString> table;
    for (const auto& [key, names] : rows)
        for (const QString& name : QString(names).split(' '))
            table[name] = key;
    return table;
}

Type widest(std::span<const Type> types)
{
    Type result{types.empty() ? Unknown : Int};
    for (const Type& type : types) {
        if (!type.isNumeric())
            return {};
        result = {std::max(result.base, type.base), std::max(result.rows, type.rows),
                  std::max(result.columns, type.columns)};
    }
    return result;
}

} // namespace

Type Type::element() const
{
    Type result = *this;
    if (arraySize != 0)
        result.arraySize = 0;
    else if (columns > 1)
        result.columns = 1;
    else
        result.rows = 1;
    return result;
}

std::optional<Type> builtInType(QStringView name)
{
    static const QHash<QString, Type> table = makeTypeTable();
    const auto found = table.constFind(QString::fromRawData(name.data(), name.size()));
    return found != table.constEnd() ? std::optional(*found) : std::nullopt;
}

QString toString(const Type& type)
{
    QString text = type.base == Void ? "void" : type.name;
    for (const auto& [base, scalar, prefix] : spellings) {
        if (base != type.base)
            continue;
        if (type.columns > 1)
            text = QString("%1mat%2").arg(prefix).arg(type.columns) +
                   (type.rows == type.columns ? QString() : QString("x%1").arg(type.rows));
        else
            text = type.rows > 1 ? QString("%1vec%2").arg(prefix).arg(type.rows) : scalar;
    }
    if (type.arraySize != 0)
        text += '[' + (type.arraySize > 0 ? QString::number(type.arraySize) : QString()) + ']';
    return text;
}

QString withArticle(const Type& type)
{
    const QString name = toString(type);
    return (QStringView(u"aeio").contains(name.left(1), Qt::CaseInsensitive) ? "an " : "a ") + name;
}

QStringList everydayTypes()
{
    return QString("float vec3 vec2 vec4 int bool void mat2 mat3 mat4 uint ivec2 ivec3 ivec4 uvec2 uvec3 uvec4 "
                   "bvec2 bvec3 bvec4 "
                   "sampler2D samplerCube sampler3D sampler2DShadow")
        .split(' ');
}

bool isSwizzle(QStringView letters, int components)
{
    return letters.size() <= 4 &&
           std::ranges::any_of(std::array{u"xyzw", u"rgba", u"stpq"}, [&](const char16_t* set) {
               return std::ranges::all_of(
                   letters, [&](QChar letter) { return QStringView(set, components).contains(letter); });
           });
}

Type binaryResult(QStringView binaryOperator, const Type& left, const Type& right)
{
    if (yieldsBool(binaryOperator))
        return {Bool};
    Type result = widest(std::array{left, right});
    if (binaryOperator == u"*" && result.columns > 1 && left.rows > 1 && right.rows > 1)
        return left.columns == 1 ? Type{result.base, right.columns}
                                 : Type{result.base, left.rows, right.columns};
    return result;
}

Type builtInFunctionResult(QStringView name, std::span<const Type> arguments)
{
    static const QHash<QString, QString> results = invert(
        {{"float", "length distance dot determinant"},
         {"bool", "any all"},
         {"void", "EmitVertex EndPrimitive barrier imageStore"},
         {"ivec2", "imageSize"},
         {"size", "textureSize"},
         {"first", "atomicAdd atomicMin atomicMax atomicAnd atomicOr atomicXor atomicExchange"},
         {"widest", "abs sign min max clamp"},
         {"widest float",
          "radians degrees sin cos tan asin acos atan sinh cosh tanh asinh acosh atanh pow exp log exp2 log2 "
          "sqrt "
          "inversesqrt floor trunc round roundEven ceil fract mod modf mix step smoothstep fma cross normalize "
          "faceforward reflect refract matrixCompMult inverse dFdx dFdy fwidth"},
         {"comparison", "lessThan lessThanEqual greaterThan greaterThanEqual equal notEqual not isnan isinf"},
         {"texel",
          "texture textureLod textureProj textureGrad textureOffset textureLodOffset textureGather texelFetch "
          "texture2D texture2DLod texture2DProj textureCube textureCubeLod imageLoad texelFetchOffset"},
         {"transposed", "transpose"}});
    const QString result = results.value(name.toString());
    if (const auto fixed = builtInType(result))
        return *fixed;
    if (result.isEmpty() || arguments.empty())
        return {};
    const Type& first = arguments.front();
    if (result == "texel") {
        if (first.name.endsWith("Shadow"))
            return {Float};
        return {first.name.startsWith('i') ? Int : first.name.startsWith('u') ? Uint : Float, 4};
    }
    if (result == "size")
        return first.name == "sampler2D" || first.name == "sampler2DShadow" ? Type{Int, 2} : Type();
    if (result == "first")
        return first;
    if (result == "comparison")
        return {Bool, first.rows};
    if (result == "transposed")
        return {first.base, first.columns, first.rows};
    Type type = widest(arguments);
    if (result == "widest float" && type.isWhole())
        type.base = Float;
    return type;
}

Type builtInVariableType(QStringView name)
{
    static const QHash<QString, QString> types =
        invert({{"vec4", "gl_Position gl_FragCoord gl_FragColor"},
                {"vec3", "gl_TessCoord"},
                {"vec2", "gl_PointCoord"},
                {"float", "gl_FragDepth gl_PointSize"},
                {"bool", "gl_FrontFacing"},
                {"uvec3",
                 "gl_GlobalInvocationID gl_LocalInvocationID gl_WorkGroupID gl_NumWorkGroups gl_WorkGroupSize"},
                {"uint", "gl_LocalInvocationIndex"},
                {"int", "gl_VertexID gl_InstanceID gl_PrimitiveID gl_InvocationID"}});
    return builtInType(types.value(name.toString())).value_or(Type());
}

} // namespace lambent::glsl
