#include "scene/Assignment.h"

#include "scene/ProgramPlaces.h"
#include "scene/SceneDescription.h"
#include "scene/SceneFile.h"

#include <QJsonArray>
#include <QJsonDocument>

namespace lambent {
namespace {

constexpr auto origin = "--set";

QJsonValue parseValue(const Assignment& assignment, Scene scene)
{
    const Section root = describe(scene);
    const Property* property = root.property(assignment.path);
    const bool wantsText = property && std::holds_alternative<QString>(property->get());
    if (wantsText && !assignment.value.startsWith('"') && assignment.value != "null")
        return assignment.value; // Even if it looks like a number.
    QJsonParseError problem;
    const QJsonArray wrapped = QJsonDocument::fromJson('[' + assignment.value.toUtf8() + ']', &problem).array();
    if (wrapped.size() == 1)
        return wrapped.first();
    if (assignment.value.startsWith('[') || assignment.value.startsWith('{'))
        throw Failure(
            origin,
            QString("the value of \"%1\" is not valid JSON: %2").arg(assignment.path, problem.errorString()),
            "json");
    return assignment.value;
}

bool isIndex(const QString& key)
{
    bool number = false;
    key.toUInt(&number);
    return number;
}

/// A material's name may hold dots, as Blender's "Glass.001" does. It ends before one of its own keys.
QStringList withMaterialNameJoined(QStringList keys)
{
    const QStringList ownKeys{"material", "shaders", "state", "uniforms", "textures", "bindings"};
    const qsizetype name = keys.value(0) == "model" ? 2 : 3;
    while (keys.value(name - 1) == "materials" && !ownKeys.contains(keys.first()) && name + 1 < keys.size() &&
           !ownKeys.contains(keys[name + 1])) {
        const QString next = keys.takeAt(name + 1);
        keys[name] += '.' + next;
    }
    return keys;
}

/// The name of an input may hold dots itself, as "fog.color" does.
QStringList splitPath(const QString& path)
{
    QStringList keys = withMaterialNameJoined(path.split('.'));
    const auto holdsInputs = [](const QString& key) {
        return key == "uniforms" || key == "textures" || key == "bindings";
    };
    const qsizetype map = std::ranges::find_if(keys, holdsInputs) - keys.begin();
    if (map + 2 >= keys.size())
        return keys;
    Scene example;
    example.textures.try_emplace("x");
    example.bindings.try_emplace("x");
    const bool endsInName = keys[map] == "uniforms"
                                ? !isIndex(keys.last())
                                : !describe(example).property(QString(keys[map] + ".x." + keys.last()));
    const QStringList tail = endsInName ? QStringList() : QStringList{keys.takeLast()};
    return keys.first(map + 1) << keys.mid(map + 1).join('.') << tail;
}

/// A pass may be given by its name in place of its number.
QString withPassNumber(const QString& path, const Scene& scene)
{
    for (size_t index = 0; index < scene.passes.size(); ++index)
        if (const QString start = programNameOf(scene.passes[index]) + '.'; path.startsWith(start))
            return QString("passes.%1.").arg(index) + path.mid(start.size());
    return path;
}

QJsonValue replaced(const QJsonValue& json, const QStringList& keys, qsizetype depth, const QJsonValue& value)
{
    if (depth == keys.size())
        return value;
    const QString& key = keys[depth];
    const QString parent = keys.first(depth).join('.');
    if (json.isArray()) {
        QJsonArray list = json.toArray();
        const qsizetype index = key.toUInt();
        if (!isIndex(key) || index > list.size())
            throw Failure(origin,
                          QString("\"%1\" has no entry \"%2\": it has %3, counted from 0")
                              .arg(parent, key)
                              .arg(list.size()),
                          "scene");
        if (index == list.size())
            list.append(QJsonValue());
        list[index] = replaced(list[index], keys, depth + 1, value);
        return list;
    }
    if (!json.isObject() && !json.isUndefined() && !json.isNull())
        throw Failure(origin, QString("\"%1\" is a single value, so it has no \"%2\"").arg(parent, key),
                      "scene");
    QJsonObject object = json.toObject();
    object[key] = replaced(object.value(key), keys, depth + 1, value);
    return object;
}

} // namespace

std::optional<Assignment> parseAssignment(const QString& text)
{
    constexpr int deepest = 32;
    const qsizetype equals = text.indexOf('=');
    const QString path = text.left(equals).trimmed();
    if (equals < 0 || path.split('.').contains("") || path.count('.') > deepest)
        return std::nullopt;
    return Assignment{path, text.mid(equals + 1)};
}

Scene assign(const Scene& scene, const Assignment& assignment, const QString& folder, Diagnostics& warnings)
{
    const QString path = withPassNumber(assignment.path, scene);
    QJsonObject before = sceneToJson(scene);
    if (path.startsWith("floor.") && before.value("floor").isBool())
        before["floor"] = QJsonObject();
    const QJsonValue json = replaced(before, splitPath(path), 0, parseValue({path, assignment.value}, scene));
    Diagnostics found;
    Scene result = sceneFromJson(json.toObject(), folder, origin, found);
    // The scene's own unknown keys turn up again here; they have been reported.
    for (const Diagnostic& diagnostic : found)
        if (std::ranges::none_of(warnings, [&](const Diagnostic& d) { return d.text == diagnostic.text; }))
            warnings.push_back(diagnostic);
    return result;
}

} // namespace lambent
