#include "scene/ProgramPlaces.h"
#include "scene/SceneDescription.h"
#include "scene/SceneFile.h"

#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>

// QJsonDocument sorts keys and gives every number a line of its own, so the layout is done here.

namespace lambent {
namespace {

QString block(const QStringList& entries, char open, char close)
{
    if (entries.isEmpty())
        return QString(open) + close;
    return open + QString('\n' + entries.join(",\n")).replace('\n', "\n  ") + '\n' + close;
}

QString entry(const QString& key, const QString& value)
{
    return jsonText(key) + ": " + value;
}

/// Empty for what is left out of the file.
QString valueText(const Property& property, const QString& folder)
{
    const PropertyValue value = property.get();
    if (value == property.info.usual)
        return {};
    if (const auto* flag = std::get_if<bool>(&value))
        return jsonText(*flag);
    if (const auto* whole = std::get_if<int>(&value))
        return property.info.kind == PropertyKind::Choice ? jsonText(property.info.choices[*whole])
                                                          : jsonText(*whole);
    if (const auto* number = std::get_if<float>(&value))
        return shortestText(*number);
    if (const auto* v = std::get_if<glm::vec3>(&value); v && property.info.wholeNumbers == 2)
        return QString("[%1, %2]").arg(shortestText(v->x), shortestText(v->y));
    if (const auto* v = std::get_if<glm::vec3>(&value))
        return QString("[%1, %2, %3]").arg(shortestText(v->x), shortestText(v->y), shortestText(v->z));
    if (const auto* texts = std::get_if<QStringList>(&value))
        return texts->isEmpty() ? QString() : jsonText(QJsonArray::fromStringList(*texts));
    const auto* text = std::get_if<QString>(&value);
    if (!text || text->isEmpty())
        return {};
    if (property.info.kind != PropertyKind::File || property.info.choices.contains(*text) || folder.isEmpty() ||
        isBuiltInPath(*text))
        return jsonText(*text);
    const QString relative = QDir(folder).relativeFilePath(*text);
    return jsonText(property.info.choices.contains(relative) ? "./" + relative : relative);
}

QString uniformText(const UniformValue& value)
{
    QStringList parts;
    for (const double number : value.numbers)
        parts << (value.isBool ? jsonText(number != 0) : jsonText(number));
    return parts.size() == 1 ? parts.first() : '[' + parts.join(", ") + ']';
}

QStringList entriesOf(const Section& section, const QString& folder)
{
    QStringList entries;
    for (const Property& property : section.properties)
        if (const QString text = valueText(property, folder); !text.isEmpty())
            entries << entry(property.info.key, text);
    for (const Section& child : section.children) {
        if (child.isLeftOut)
            continue;
        const QStringList inner = entriesOf(child, folder);
        if (section.form == Section::Form::List)
            entries << block(inner, '{', '}');
        else if (child.form == Section::Form::List && !(inner.isEmpty() && child.isLeftOutIfEmpty))
            entries << entry(child.key, block(inner, '[', ']'));
        else if (!inner.isEmpty())
            entries << entry(child.key, block(inner, '{', '}'));
    }
    if (section.unknown)
        for (auto it = section.unknown->constBegin(); it != section.unknown->constEnd(); ++it)
            entries << entry(it.key(), jsonText(*it));
    QStringList uniforms;
    for (const auto& [name, value] : section.uniforms ? *section.uniforms : UniformValues())
        uniforms << entry(name, uniformText(value));
    if (!uniforms.isEmpty() || (section.uniforms && section.key.isEmpty()))
        entries << entry("uniforms", block(uniforms, '{', '}'));
    return entries;
}

} // namespace

QString jsonText(const QJsonValue& value)
{
    return QString::fromUtf8(QJsonDocument(QJsonArray{value}).toJson(QJsonDocument::Compact)).mid(1).chopped(1);
}

QString shortestText(float number)
{
    for (int digits = 1;; ++digits) {
        const double rounded = QString::number(number, 'g', digits).toDouble();
        if (static_cast<float>(rounded) == number || digits == std::numeric_limits<float>::max_digits10)
            return jsonText(rounded);
    }
}

QByteArray sceneToText(const Scene& scene, const QString& folder, const PackedFiles& files)
{
    Scene copy = scene;
    QStringList entries =
        QStringList{entry("lambent", jsonText(needsSecondVersion(scene) ? sceneFormatVersion : 1))}
        << entriesOf(describe(copy), folder);
    QStringList packed;
    for (const auto& [name, bytes] : files)
        packed << entry(name, jsonText(packedValueOf(bytes)));
    if (!packed.isEmpty())
        entries << entry(packedFilesKey, block(packed, '{', '}'));
    return (block(entries, '{', '}') + '\n').toUtf8();
}

QString writeUnpacked(const QByteArray& packed, const QString& folder, const QString& stem)
{
    QJsonObject json = QJsonDocument::fromJson(packed).object();
    PackedFiles files = readPackedFiles(json.take(packedFilesKey), folder);
    QString name = stem + '.' + sceneSuffix;
    while (files.contains(name))
        name.prepend('_');
    Diagnostics ignored;
    files[name] = sceneToText(sceneFromJson(json, folder, name, ignored), folder);
    unpack(files, folder);
    return folder + '/' + name;
}

QJsonObject sceneToJson(const Scene& scene)
{
    return QJsonDocument::fromJson(sceneToText(scene, {})).object();
}

} // namespace lambent
