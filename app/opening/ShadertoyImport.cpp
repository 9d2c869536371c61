#include "opening/ShadertoyImport.h"

#include "scene/SceneDescription.h"
#include "scene/SceneFile.h"
#include "syntax/Preprocessor.h"

#include <QFileInfo>
#include <QJsonArray>
#include <QJsonDocument>

namespace lambent {
namespace {

/// The site's download, its API and the browser add-on each name some keys differently.
QString eitherOf(const QJsonObject& json, const char* key, const char* otherKey)
{
    return json[key].toString(json[otherKey].toString());
}

QString idOf(const QJsonValue& json)
{
    return json["id"].toVariant().toString();
}

class Importer {
public:
    Importer(Opening& opening, QString path)
        : m_opening(opening), m_scene(opening.scene), m_path(std::move(path))
    {
    }

    void run()
    {
        const QJsonObject sketch = readSketch();
        const QJsonValue info = sketch["info"];
        m_scene.title = info["name"].toString();
        const QString author = info["username"].toString();
        m_scene.description =
            ((author.isEmpty() ? QString() : "By " + author + ". ") + info["description"].toString()).trimmed();

        std::vector<std::pair<QString, QJsonObject>> passes;
        for (const auto& entry : sketch["renderpass"].toArray()) {
            const QJsonObject pass = entry.toObject();
            if (const auto prefix = addPass(pass))
                passes.emplace_back(*prefix, pass);
        }
        if (m_scene.shaders[Stage::Fragment].isEmpty())
            throw Failure(m_path, "this sketch has no Image pass", "shadertoy");
        for (const auto& [prefix, pass] : passes)
            for (const auto& input : pass["inputs"].toArray())
                addChannel(prefix, input.toObject());
    }

private:
    QJsonObject readSketch()
    {
        QJsonParseError problem;
        const QJsonDocument json =
            QJsonDocument::fromJson(decodeText(readFile(m_path, sceneSizeLimit)).text.toUtf8(), &problem);
        if (problem.error != QJsonParseError::NoError)
            throw Failure(m_path, "this is not valid JSON: " + problem.errorString(), "json");
        const QJsonArray several = json.isArray() ? json.array() : json["shaders"].toArray();
        if (several.size() > 1)
            leaveOut(QString("the file has %1 sketches, and only the first is opened").arg(several.size()));
        const QJsonObject first = several.isEmpty() ? json.object() : several.first().toObject();
        QJsonObject sketch = first["Shader"].toObject(first);
        if (!sketch["renderpass"].isArray())
            throw Failure(m_path,
                          first.contains("lambent")
                              ? "this is a Lambent scene: rename it to end in .lambent"
                              : "this is not a sketch from Shadertoy: it has no \"renderpass\"",
                          "shadertoy");
        return sketch;
    }

    void leaveOut(const QString& text) { merge(m_opening.warnings, {warning({m_path}, text, "not-imported")}); }

    /// Returns what goes before the names of its channels; nothing if it has none that matter.
    std::optional<QString> addPass(const QJsonObject& pass)
    {
        const QString type = pass["type"].toString();
        const QString name = pass["name"].toString();
        const auto& buffers = m_scene.sketch.buffers;
        auto buffer = static_cast<size_t>(name.isEmpty() ? -1 : name.back().unicode() - u'A');
        if (buffer >= bufferCount || !buffers[buffer].isEmpty()) // Old sketches leave their passes nameless.
            buffer = static_cast<size_t>(std::ranges::find(buffers, QString()) - buffers.begin());
        const auto keep = [&](QString& place, const QString& part) {
            place = unsavedSketchPath(part);
            m_opening.sources.texts[place] = pass["code"].toString().replace("\r\n", "\n");
        };
        if (type == "image") {
            keep(m_scene.shaders[Stage::Fragment], "image");
            return QString();
        }
        if (type == "buffer" && buffer < bufferCount) {
            keep(m_scene.sketch.buffers[buffer], bufferKey(buffer));
            m_buffers[idOf(pass["outputs"].toArray().at(0))] = buffer;
            return bufferKey(buffer) + '.';
        }
        if (type == "common")
            keep(m_scene.sketch.common, "common");
        else
            leaveOut(QString("the %1 pass is left out: Lambent draws only the image and buffers A to D")
                         .arg(type.left(20)));
        return std::nullopt;
    }

    /// Only by its name, in the file's own folder or in the site's layout under it.
    QString findMedia(const QString& address, const QString& tail = {}) const
    {
        const QFileInfo file(address);
        for (const char* folder : {"", "media/a/", "media/"})
            if (QString path = resolvePath(folderOf(m_path),
                                           folder + file.completeBaseName() + tail + '.' + file.suffix());
                QFileInfo(path).isFile())
                return path;
        return {};
    }

    void addChannel(const QString& prefix, const QJsonObject& input)
    {
        const int channel = input.contains("channel") ? input["channel"].toVariant().toInt() : -1;
        if (channel < 0 || channel > 3)
            return;
        const QString key = prefix + "iChannel" + QString::number(channel);
        const QString type = eitherOf(input, "type", "ctype");
        const QString address = eitherOf(input, "filepath", "src");
        const QJsonValue sampler = input["sampler"];
        Texture texture{.wrap = sampler["wrap"] == "clamp" ? Wrap::Clamp : Wrap::Repeat,
                        .filter = sampler["filter"] == "nearest"  ? Filter::Nearest
                                  : sampler["filter"] == "linear" ? Filter::Linear
                                                                  : Filter::Mipmap};
        if (type == "cubemap")
            return addCubeMap(key, address);
        if (type == "buffer") {
            // A buffer that the sketch does not have is black there too.
            texture.source = m_buffers.contains(idOf(input)) ? bufferKey(m_buffers[idOf(input)]) : blackTexture;
        } else if (type == "texture") {
            texture.source = findMedia(address);
            texture.flip = !sampler["vflip"].toVariant().toBool();
            if (sampler["srgb"].toVariant().toBool())
                leaveOut(key +
                         " reads its picture as it is stored, though the sketch asks to decode it from sRGB");
            if (texture.source.isEmpty()) {
                texture.source = "noise";
                leaveOut(QString("%1 reads noise, because its picture is not beside this file: %2")
                             .arg(key, fileNameOf(address)));
            }
        } else {
            texture.source = blackTexture;
            leaveOut(QString("%1 has a %2 input, which Lambent cannot provide").arg(key, type.left(20)));
            if (type == "volume")
                return;
        }
        m_scene.textures[key] = texture;
    }

    void addCubeMap(const QString& key, const QString& address)
    {
        Environment& environment = m_scene.environment;
        std::array<QString, 6> faces;
        for (size_t i = 0; i < faces.size(); ++i)
            faces[i] = findMedia(address, i == 0 ? QString() : QString("_%1").arg(i));
        if (std::ranges::count(faces, QString()) > 0) {
            leaveOut(QString("%1 reads the scene's environment, because the six faces of its cube map are not "
                             "beside this file: %2")
                         .arg(key, fileNameOf(address)));
        } else if (environment.source == sixFaces && environment.faces != faces) {
            leaveOut(key + " reads the first cube map, because a scene has only one");
        } else {
            environment.source = sixFaces;
            environment.faces = faces;
        }
    }

    Opening& m_opening;
    Scene& m_scene;
    QString m_path;
    QHash<QString, size_t> m_buffers; ///< By the id of their output.
};

/// Returns false for a setting that Lambent does not know.
bool applySetting(Texture& texture, const QString& name, const QString& value)
{
    static const QHash<QString, Wrap> wraps{
        {"repeat", Wrap::Repeat}, {"clamp", Wrap::Clamp}, {"mirror", Wrap::Mirror}};
    const QString word = value.toLower();
    const bool isFilter = word.startsWith("nearest") || word.startsWith("linear");
    // A texture has one filter. Enlarged pixels show more than shrunken ones do, so MagFilter has the last
    // word.
    if (name == "WrapMode" && wraps.contains(word))
        texture.wrap = wraps[word];
    else if (name == "MagFilter" && isFilter)
        texture.filter = word == "nearest" ? Filter::Nearest : texture.filter;
    else if (name == "MinFilter" && isFilter && texture.filter != Filter::Nearest)
        texture.filter = word.contains("mipmap") ? Filter::Mipmap : Filter::Linear;
    else
        return name == "MinFilter" && isFilter;
    return true;
}

void followChannels(Opening& opening, const glsl::TokenStream& stream, const QString& prefix,
                    const QString& ownSource)
{
    Scene& scene = opening.scene;
    auto& buffers = scene.sketch.buffers;
    for (const auto& [channel, lines] : stream.channels) {
        const QString& address = lines.source;
        if (address.isEmpty())
            continue;
        const QString name = QString(address).remove("file://");
        const QString path = resolvePath(folderOf(stream.files.first()), name);
        const QString suffix = QFileInfo(path).suffix().toLower();
        const bool exists = QFileInfo(path).isFile();
        const auto slot = std::ranges::find(buffers, std::ranges::count(buffers, path) > 0 ? path : QString());
        if (name == "self" || path == stream.files.first()) {
            scene.textures[prefix + channel] = textureOfBuffer(ownSource);
        } else if (exists && imageSuffixes().contains(suffix)) {
            scene.textures[prefix + channel].source = path;
        } else if (exists && shaderSuffixes().contains(suffix) && slot != buffers.end()) {
            const QString key = bufferKey(static_cast<size_t>(slot - buffers.begin()));
            scene.textures[prefix + channel] = textureOfBuffer(key);
            if (std::exchange(*slot, path).isEmpty())
                followChannels(opening, glsl::preprocess(path, {}), key + '.', key);
        } else {
            opening.warnings.push_back(
                warning({stream.files.first()},
                        QString("%1 is left empty: \"%2\" is not a picture or a shader on this computer")
                            .arg(channel, address),
                        "not-imported"));
            continue;
        }
        for (const auto& [setting, value] : lines.settings)
            if (!applySetting(scene.textures[prefix + channel], setting, value))
                opening.warnings.push_back(
                    warning({stream.files.first()},
                            QString("%1::%2 \"%3\" is not used").arg(channel, setting, value), "not-imported"));
    }
}

} // namespace

void importShadertoy(Opening& opening, const QString& path)
{
    const Camera camera = std::exchange(opening.scene, {}).camera;
    opening.scene.shaders = {};
    opening.scene.camera = camera;
    opening.scene.environment.source = "day";
    Importer(opening, path).run();
}

void followChannelLines(Opening& opening, const glsl::ProgramSource& image)
{
    followChannels(opening, image.stages[Stage::Fragment]->unit.stream, {}, previousFrameTexture);
}

Texture textureOfBuffer(const QString& source)
{
    return {.source = source, .wrap = Wrap::Clamp, .filter = Filter::Linear};
}

QString unsavedSketchPath(const QString& part)
{
    return QString("%1/%2.glsl").arg(newFolder, part);
}

} // namespace lambent
