#pragma once

#include "base/UniformValue.h"

#include <QJsonObject>
#include <QStringList>

#include <glm/glm.hpp>

#include <functional>
#include <optional>
#include <variant>

namespace lambent {

enum class PropertyKind {
    Toggle,  ///< bool
    Integer, ///< int
    Number,  ///< float
    Vector,  ///< vec3
    Color,   ///< vec3
    Choice,  ///< int, an index into `choices`
    Text,    ///< QString
    Texts,   ///< QStringList
    File,    ///< QString: one of `choices`, which name what is built in, or a path
};

/// Holds std::monostate where an optional property is absent.
using PropertyValue = std::variant<std::monostate, bool, int, float, glm::vec3, QString, QStringList>;

struct Range {
    float low = -1e9F;
    float high = 1e9F;
};

struct PropertyInfo {
    QString key;
    PropertyKind kind = PropertyKind::Number;
    QString label;
    QString help;
    Range limits;             ///< What a file may hold.
    Range slider;             ///< What is usually wanted.
    bool logarithmic = false; ///< Whether the slider favors its low end.
    int wholeNumbers = 0;     ///< If this is set, a vector has only so many components, and they are whole.
    QStringList choices;
    QString fileFilter;
    /// The uniforms that this feeds, such as "lights.radius". Empty if it matters whatever the shader reads.
    QStringList feeds;
    bool hidesIfUnread = false; ///< Otherwise its field is only dimmed while no shader reads those.
    bool applies = true;        ///< False for the cone of a point light, and the like.
    /// An optional property has this value when it is first switched on.
    PropertyValue initial;
    /// If this is set, files leave the property out while it has this value.
    PropertyValue usual;
};

/// One field of one scene, which must outlive this and keep its lists unchanged meanwhile.
struct Property {
    PropertyInfo info;
    std::function<PropertyValue()> get;
    std::function<void(const PropertyValue&)> set;
};

/// A JSON object or array of the scene file.
struct Section {
    enum class Form { Object, List, Map };

    QString key;
    Form form = Form::Object;
    std::vector<Property> properties;
    std::vector<Section> children;
    QJsonObject* unknown = nullptr;
    UniformValues* uniforms = nullptr; ///< Set for a section that holds a program.
    bool isLeftOut = false;            ///< Files do not get it.

    // Lists and maps only.
    int capacity = 0;
    bool isLeftOutIfEmpty = false;
    std::function<void()> clear;
    std::function<Section(const QString& key)> append;

    /// Follows a dotted path such as "lights.0"; null if it leads nowhere.
    const Section* section(QStringView path) const;
    const Property* property(QStringView path) const;
};

} // namespace lambent
