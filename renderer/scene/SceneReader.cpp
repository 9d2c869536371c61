#include "base/Files.h"
#include "scene/KeyPlaces.h"
#include "scene/ProgramPlaces.h"
#include "scene/SceneDescription.h"
#include "scene/SceneFile.h"

#include <QFileInfo>
#include <QJsonArray>
#include <QJsonDocument>

namespace lambent {
namespace {

QString join(const QString& path, const QString& key)
{
    return path.isEmpty() ? key : path + '.' + key;
}

QString quoted(const QJsonValue& value)
{
    constexpr int longest = 40;
    const QString text = jsonText(value);
    return text.size() > longest ? text.left(longest) + "…" : text;
}

class SceneReader {
public:
    /// `text`, if there is any, is what the JSON was parsed from.
    SceneReader(QString folder, QString file, Diagnostics& warnings, QStringView text = {})
        : m_folder(std::move(folder)), m_file(std::move(file)), m_warnings(warnings),
          m_keys(findKeyPlaces(text, m_file))
    {
    }

    Scene read(QJsonObject json)
    {
        checkVersion(json.take("lambent"));
        for (const auto& [path, dropped, keptLine] : m_keys.duplicates)
            m_warnings.push_back(warning(dropped,
                                         QString("\"%1\" is given again on line %2, so this one is not used")
                                             .arg(path, QString::number(keptLine)),
                                         duplicateKeyCode));
        Scene scene;
        scene.floor = json["floor"].isObject();
        readSection(describe(scene), json, {});
        for (int number = 1; Pass & pass : scene.passes) {
            if (pass.name.isEmpty())
                pass.name = QString("pass%1").arg(number);
            ++number;
        }
        return scene;
    }

    const KeyLocations& places() const { return m_keys.places; }

private:
    Location locate(const QString& path) const { return m_keys.places.value(path, {m_file}); }

    [[noreturn]] void reject(const QString& path, const QString& expected, const QJsonValue& found) const
    {
        throw Failure(error(locate(path),
                            QString("\"%1\" must be %2, not %3").arg(path, expected, quoted(found)), "scene"));
    }

    void checkVersion(const QJsonValue& version) const
    {
        if (version.isUndefined())
            throw Failure(m_file, "this is not a Lambent scene: the key \"lambent\" is missing", "scene");
        if (version.toDouble() > sceneFormatVersion)
            throw Failure(m_file,
                          QString("the scene has format version %1, and this Lambent reads up to version %2")
                              .arg(quoted(version))
                              .arg(sceneFormatVersion),
                          "version");
        if (version.toInt() < 1)
            reject("lambent", "the format's version number", version);
    }

    void readSection(const Section& section, const QJsonValue& json, const QString& path)
    {
        if (json.isUndefined() || json.isNull())
            return;
        if (section.form == Section::Form::List ? !json.isArray() : !json.isObject())
            reject(path, section.form == Section::Form::List ? "a list in [ ]" : "an object in { }", json);
        if (section.form == Section::Form::Object)
            readObject(section, json.toObject(), path);
        else
            readItems(section, json, path);
    }

    void readObject(const Section& section, QJsonObject json, const QString& path)
    {
        for (const Property& property : section.properties) {
            const QString& key = property.info.key;
            if (json.value(key).isObject() && section.section(key)) // The floor can be a switch or an object.
                continue;
            if (const QJsonValue value = json.take(key); !value.isUndefined() && !value.isNull())
                property.set(readValue(property.info, value, join(path, key)));
        }
        if (section.uniforms)
            *section.uniforms = readUniforms(json.take("uniforms"), join(path, "uniforms"));
        for (const Section& child : section.children)
            readSection(child, json.take(child.key), join(path, child.key));

        constexpr size_t mostWarnings = 100;
        for (auto it = json.constBegin(); it != json.constEnd() && m_warnings.size() < mostWarnings; ++it)
            m_warnings.push_back(warning(locate(join(path, it.key())),
                                         QString("unknown key \"%1\"").arg(join(path, it.key())),
                                         "unknown-key"));
        *section.unknown = json;
    }

    void readItems(const Section& section, const QJsonValue& json, const QString& path)
    {
        const QJsonArray list = json.toArray();
        const QJsonObject map = json.toObject();
        if (const qsizetype count = list.size() + map.size(); count > section.capacity)
            throw Failure(error(locate(path),
                                QString("\"%1\" has %2 entries, and the limit is %3")
                                    .arg(path)
                                    .arg(count)
                                    .arg(section.capacity),
                                "limit"));
        section.clear();
        for (qsizetype i = 0; i < list.size(); ++i)
            readSection(section.append(QString::number(i)), list[i], join(path, QString::number(i)));
        for (auto it = map.begin(); it != map.end(); ++it) {
            // "textures": {"albedo": "wood.png"} is short for {"albedo": {"source": "wood.png"}}.
            const QJsonValue item = it->isString() ? QJsonValue(QJsonObject{{"source", *it}}) : QJsonValue(*it);
            readSection(section.append(it.key()), item, join(path, it.key()));
        }
    }

    float readNumber(const PropertyInfo& info, const QJsonValue& json, const QString& path) const
    {
        if (!json.isDouble())
            reject(path, "a number", json);
        const double number = std::clamp<double>(json.toDouble(), 2 * Range{}.low, 2 * Range{}.high);
        if (static_cast<float>(number) < info.limits.low)
            reject(path, QString("at least %1").arg(info.limits.low, 0, 'g', 7), json);
        if (static_cast<float>(number) > info.limits.high)
            reject(path, QString("at most %1").arg(info.limits.high, 0, 'g', 7), json);
        return static_cast<float>(number);
    }

    int readWhole(const PropertyInfo& info, const QJsonValue& json, const QString& path) const
    {
        if (json.toDouble() != std::floor(json.toDouble()))
            reject(path, "a whole number", json);
        return static_cast<int>(readNumber(info, json, path));
    }

    /// One number alone is the side of a square size, or the groups along x.
    glm::vec3 readExtent(const PropertyInfo& info, const QJsonValue& json, const QString& path) const
    {
        if (json.isDouble()) {
            const int number = readWhole(info, json, path);
            return glm::vec3(number, info.wholeNumbers == 2 ? number : 1, 1);
        }
        const QJsonArray parts = json.toArray();
        if (parts.isEmpty() || parts.size() > info.wholeNumbers)
            reject(path, QString("up to %1 whole numbers, such as [64, 64]").arg(info.wholeNumbers), json);
        glm::vec3 extent(1);
        for (int i = 0; i < parts.size(); ++i)
            extent[i] = static_cast<float>(readWhole(info, parts[i], join(path, QString::number(i))));
        return extent;
    }

    QStringList readTexts(const PropertyInfo& info, const QJsonValue& json, const QString& path) const
    {
        if (json.isString() && (info.key == "into" || info.key == "objects"))
            return {json.toString()};
        QStringList texts;
        for (const auto& one : json.toArray())
            if (one.isString())
                texts << one.toString();
            else if (info.key == "objects" && one.toInt(floorIndex - 1) >= floorIndex) // As objectIndex counts.
                texts << keyOfObject(one.toInt());
        if (!json.isArray() || texts.size() != json.toArray().size())
            reject(path, "a list of texts in quotes", json);
        return texts;
    }

    PropertyValue readValue(const PropertyInfo& info, const QJsonValue& json, const QString& path) const
    {
        switch (info.kind) {
        case PropertyKind::Toggle:
            if (!json.isBool())
                reject(path, "true or false", json);
            return json.toBool();
        case PropertyKind::Integer:
            return readWhole(info, json, path);
        case PropertyKind::Number:
            return readNumber(info, json, path);
        case PropertyKind::Vector:
        case PropertyKind::Color: {
            if (info.wholeNumbers > 0)
                return readExtent(info, json, path);
            const QJsonArray parts = json.toArray();
            if (parts.size() != 3)
                reject(path, "three numbers, such as [1, 0.5, 0]", json);
            glm::vec3 vector(0);
            for (int i = 0; i < 3; ++i)
                vector[i] = readNumber(info, parts[i], join(path, QString::number(i)));
            return vector;
        }
        case PropertyKind::Choice: {
            const auto index = static_cast<int>(
                std::ranges::find_if(info.choices,
                                     [&](const QString& choice) {
                                         return choice.compare(json.toString(), Qt::CaseInsensitive) == 0;
                                     }) -
                info.choices.begin());
            if (index == info.choices.size())
                reject(path, "one of " + info.choices.join(", "), json);
            return index;
        }
        case PropertyKind::Texts:
            return readTexts(info, json, path);
        case PropertyKind::Text:
        case PropertyKind::File:
            break;
        }
        if (!json.isString())
            reject(path, "text in quotes", json);
        return info.kind == PropertyKind::File ? readSource(info, json, path) : json.toString();
    }

    QString readSource(const PropertyInfo& info, const QJsonValue& json, const QString& path) const
    {
        QString name = json.toString();
        if (info.choices.contains(name) || (name.isEmpty() && info.choices.isEmpty()))
            return name;
        // A scene that was written on Windows may separate its folders with backslashes.
        const QString file = resolvePath(m_folder, name.replace('\\', '/'));
        if (!info.choices.isEmpty() && !name.contains('.') && !QFileInfo(file).isFile()) {
            QStringList names = info.choices;
            names.removeAll({});
            reject(path, "a file or one of " + names.join(", "), json);
        }
        return file;
    }

    UniformValues readUniforms(const QJsonValue& json, const QString& path) const
    {
        if (!json.isObject() && !json.isUndefined() && !json.isNull())
            reject(path, "an object in { }", json);
        UniformValues uniforms;
        const QJsonObject object = json.toObject();
        for (auto it = object.begin(); it != object.end(); ++it)
            if (!it->isNull())
                appendNumbers(uniforms[it.key()], *it, join(path, it.key()));
        return uniforms;
    }

    void appendNumbers(UniformValue& value, const QJsonValue& json, const QString& path) const
    {
        if (json.isArray()) {
            for (const auto& part : json.toArray())
                appendNumbers(value, part, path);
        } else if (json.isBool() || json.isDouble()) {
            value.isBool = json.isBool();
            value.numbers.push_back(json.isBool() ? static_cast<double>(json.toBool()) : json.toDouble());
        } else {
            reject(path, "a number, true, false or a list of those", json);
        }
    }

    QString m_folder;
    QString m_file;
    Diagnostics& m_warnings;
    KeyPlaces m_keys;
};

Location locationOf(const QString& file, const QByteArray& utf8, int offset)
{
    // The offset lies after the fault, and often after the line break too.
    QString before = QString::fromUtf8(utf8.left(offset));
    while (!before.isEmpty() && before.back().isSpace())
        before.chop(1);
    return {file, static_cast<int>(before.count('\n')) + 1,
            static_cast<int>(before.size() - before.lastIndexOf('\n') - 1)};
}

StoredScene parseScene(const QByteArray& bytes, const QString& path, const QString& unpackRoot,
                       Diagnostics& warnings)
{
    const TextFile file = decodeText(bytes);
    if (file.format.lossy)
        throw Failure(path, "the scene is not UTF-8 or UTF-16 text: save it as UTF-8", "encoding");
    const QByteArray utf8 = file.text.toUtf8();
    if (utf8.trimmed().isEmpty())
        throw Failure(path, "the scene file is empty", "json");
    QJsonParseError problem;
    const QJsonDocument document = QJsonDocument::fromJson(utf8, &problem);
    if (problem.error != QJsonParseError::NoError) {
        const bool atComment = utf8.mid(std::max(problem.offset - 1, 0), 1) == "/";
        throw Failure(
            error(locationOf(path, utf8, problem.offset),
                  "this is not valid JSON: " + (atComment ? "it cannot have comments" : problem.errorString()),
                  "json"));
    }
    QJsonObject json = document.object();
    const QJsonValue packed = json.take(packedFilesKey);
    const bool isPacked = !packed.isUndefined();
    if (isPacked && unpackRoot.isEmpty())
        throw Failure(path, "a packed scene cannot be used here", "scene");
    // Whatever is refused is refused before anything is written.
    const QString folder = isPacked ? unpackedFolderOf(path, unpackRoot) : folderOf(path);
    SceneReader reader(folder, path, warnings, file.text);
    const Scene scene = reader.read(json);
    return {scene, isPacked ? unpack(readPackedFiles(packed, path), folder) : Unpacked(), reader.places()};
}

} // namespace

Scene sceneFromJson(const QJsonObject& json, const QString& folder, const QString& file, Diagnostics& warnings)
{
    return SceneReader(folder, file, warnings).read(json);
}

Scene readScene(const QString& path, Diagnostics& warnings)
{
    return sceneFromText(readFile(path, sceneSizeLimit), path, warnings);
}

Scene sceneFromText(const QByteArray& bytes, const QString& path, Diagnostics& warnings)
{
    return parseScene(bytes, path, {}, warnings).scene;
}

StoredScene readStoredScene(const QString& path, const QString& unpackRoot, Diagnostics& warnings)
{
    return parseScene(readFile(path, sceneSizeLimit), path, unpackRoot, warnings);
}

} // namespace lambent
