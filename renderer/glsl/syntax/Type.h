#pragma once

#include <QStringList>

#include <optional>
#include <span>

namespace lambent::glsl {

/// The numeric ones are in the order of implicit conversion.
enum class BaseType { Unknown, Void, Opaque, Struct, Bool, Int, Uint, Float, Double };

struct Type {
    static constexpr int unsized = -1;

    BaseType base = BaseType::Unknown;
    int rows = 1; ///< A vector's components.
    int columns = 1;
    int arraySize = 0;  ///< 0 if it is not an array.
    int structure = -1; ///< Index into Unit::structs.
    QString name;       ///< Only a struct, or an opaque type such as sampler2D, has one.

    bool isNumeric() const { return base >= BaseType::Bool; }
    bool isWhole() const { return isNumeric() && base < BaseType::Float; }
    int components() const { return rows * columns; }
    /// What indexing yields.
    Type element() const;

    bool operator==(const Type&) const = default;
};

std::optional<Type> builtInType(QStringView name);
QString toString(const Type& type);
/// "a vec3", "an int"
QString withArticle(const Type& type);
/// The names of the types that most shaders use.
QStringList everydayTypes();
bool isSwizzle(QStringView letters, int components);

Type binaryResult(QStringView binaryOperator, const Type& left, const Type& right);
/// Unknown for a name that is not a built-in function or variable.
Type builtInFunctionResult(QStringView name, std::span<const Type> arguments);
Type builtInVariableType(QStringView name);

} // namespace lambent::glsl
