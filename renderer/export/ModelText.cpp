#include "export/ModelText.h"

#include "base/Paths.h"
#include "scene/SceneFile.h"

#include <QFileInfo>
#include <QJsonArray>
#include <QJsonDocument>
#include <QRegularExpression>
#include <QUrl>
#include <QtEndian>

namespace lambent {
namespace {

/// Matches the beginning of an absolute path on any system.
constexpr auto pathRoot = R"((?:file:/+|[A-Za-z]:[\\/]|\\\\|/(?![/>\s])))";

/// What a model is to say in place of `reference`. The importer looks beside the model for a bare file name.
QString relocated(const QString& reference, const Renamings& renamings)
{
    static const QRegularExpression absolute(QString("^") + pathRoot);
    const QString plain = QString(reference).replace('\\', '/');
    if (const auto renamed = renamings.find(plain); renamed != renamings.end())
        return renamed->second;
    return reference.contains(absolute) ? plain.section('/', -1) : reference;
}

QJsonValue relocated(const QJsonValue& json, const QString& key, const Renamings& renamings)
{
    if (json.isArray()) {
        QJsonArray list;
        for (const auto& item : json.toArray())
            list.append(relocated(item, key, renamings));
        return list;
    }
    if (json.isObject()) {
        QJsonObject object = json.toObject();
        for (auto entry = object.begin(); entry != object.end(); ++entry)
            *entry = relocated(*entry, entry.key(), renamings);
        return object;
    }
    // A "pointer" begins with a slash too, and names a part of the model.
    if (!json.isString() || key == "pointer" || json.toString().startsWith("data:"))
        return json;
    const QString text = key == "uri" ? QUrl::fromPercentEncoding(json.toString().toUtf8()) : json.toString();
    const QString moved = relocated(text, renamings);
    return moved == text  ? json
           : key == "uri" ? QString::fromLatin1(QUrl::toPercentEncoding(moved, "/"))
                          : moved;
}

QByteArray relocatedGltf(const QByteArray& bytes, const Renamings& renamings)
{
    const QJsonObject before = QJsonDocument::fromJson(decodeText(bytes).text.toUtf8()).object();
    const QJsonObject after = relocated(before, {}, renamings).toObject();
    return after == before ? bytes : QJsonDocument(after).toJson(QJsonDocument::Compact);
}

/// A GLB is a header of 12 bytes that ends in the file's length, and then chunks with their length and type in
/// 8 bytes. The first chunk is the JSON, padded with spaces to a multiple of 4.
QByteArray relocatedGlb(QByteArray bytes, const Renamings& renamings)
{
    constexpr int fileLengthAt = 8;
    constexpr int chunkLengthAt = 12;
    constexpr int jsonAt = 20;
    if (bytes.mid(jsonAt - 4, 4) != "JSON")
        return bytes;
    const qsizetype length = std::min<qsizetype>(qFromLittleEndian<quint32>(bytes.constData() + chunkLengthAt),
                                                 bytes.size() - jsonAt);
    QByteArray json = relocatedGltf(bytes.mid(jsonAt, length), renamings);
    json.append((4 - json.size() % 4) % 4, ' ');
    bytes.replace(jsonAt, length, json);
    qToLittleEndian(static_cast<quint32>(bytes.size()), bytes.data() + fileLengthAt);
    qToLittleEndian(static_cast<quint32>(json.size()), bytes.data() + chunkLengthAt);
    return bytes;
}

/// A binary FBX is full of offsets, so each string, an S and its length in 4 bytes, has to keep its length.
QByteArray relocatedBinaryFbx(QByteArray bytes, const Renamings& renamings)
{
    constexpr quint32 longestPath = 4096;
    const auto isControl = [](char byte) { return static_cast<uchar>(byte) < ' '; };
    for (qsizetype at = bytes.indexOf('S'); at >= 0 && at + 5 < bytes.size(); at = bytes.indexOf('S', at + 1)) {
        const auto length = qFromLittleEndian<quint32>(bytes.constData() + at + 1);
        const QByteArray text = length <= longestPath ? bytes.mid(at + 5, length) : QByteArray();
        if (text.size() < 4 || std::ranges::any_of(text, isControl))
            continue;
        const QString reference = QString::fromUtf8(text);
        QByteArray moved = relocated(reference, renamings).toUtf8();
        if (moved.size() + 2 > text.size())
            moved = relocated(reference, {}).toUtf8();
        if (moved != reference.toUtf8() && moved.size() + 2 <= text.size())
            bytes.replace(at + 5, text.size(), '.' + moved.rightJustified(text.size() - 1, '/'));
    }
    return bytes;
}

/// An STL or a PLY may tell in its header where it came from. Binary data may follow, so nothing may move.
QByteArray withBlankedHeader(QByteArray bytes, qsizetype headerSize)
{
    static const QRegularExpression folders(QString(R"((?<![\w:/.]))") + pathRoot + R"([^\n\0]*[\\/])");
    for (const auto& match : folders.globalMatch(QString::fromLatin1(bytes.left(headerSize))))
        bytes.replace(match.capturedStart(), match.capturedLength(), QByteArray(match.capturedLength(), ' '));
    return bytes;
}

QByteArray withNewNames(QByteArray bytes, const Renamings& renamings)
{
    // The longest first, since one may end in another.
    std::vector<std::pair<QString, QString>> ordered(renamings.begin(), renamings.end());
    std::ranges::sort(ordered, std::greater(), [](const auto& one) { return one.first.size(); });
    for (const auto& [before, after] : ordered) {
        bytes.replace(before.toUtf8(), after.toUtf8());
        bytes.replace(before.toUtf8().replace('/', '\\'), after.toUtf8());
        bytes.replace(QUrl::toPercentEncoding(before, "/"), QUrl::toPercentEncoding(after, "/"));
    }
    return bytes;
}

QByteArray relocatedWavefront(const QByteArray& bytes, const Renamings& renamings)
{
    static const QRegularExpression inReference(
        R"(^(\s*(?:mtllib|map_\w+|bump|norm|disp|decal|refl)\s(?:.*?\s)??)(?:[A-Za-z]:[\\/]|/|\\\\)(?:.*[\\/])?)",
        QRegularExpression::MultilineOption | QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression inComment(R"((#.*?)(?<![\w:/])(?:[A-Za-z]:[\\/]|/)(?:[^\\/\n]+[\\/])+)");
    return QString::fromLatin1(withNewNames(bytes, renamings))
        .replace(inReference, "\\1")
        .replace(inComment, "\\1")
        .toLatin1();
}

/// Collada and the text form of FBX have their paths in quotes or between tags.
QByteArray relocatedMarkup(const QByteArray& bytes, const Renamings& renamings)
{
    static const QRegularExpression folders(QString(R"((?<=[">]))") + pathRoot + R"((?:[^"<>\n]*[\\/])?)");
    return QString::fromLatin1(withNewNames(bytes, renamings)).remove(folders).toLatin1();
}

} // namespace

QByteArray withoutFolders(const QString& path, const Renamings& renamings)
{
    constexpr int stlHeaderSize = 80;
    const QByteArray bytes = readFile(path, sceneSizeLimit);
    const QString suffix = QFileInfo(path).suffix().toLower();
    if (suffix == "obj" || suffix == "mtl")
        return relocatedWavefront(bytes, renamings);
    if (suffix == "gltf")
        return relocatedGltf(bytes, renamings);
    if (suffix == "glb")
        return relocatedGlb(bytes, renamings);
    if (suffix == "fbx" && bytes.startsWith("Kaydara FBX Binary"))
        return relocatedBinaryFbx(bytes, renamings);
    if (suffix == "fbx" || suffix == "dae")
        return relocatedMarkup(bytes, renamings);
    if (suffix == "ply" || suffix == "stl")
        return withBlankedHeader(bytes, suffix == "stl" ? stlHeaderSize
                                                        : std::max<qsizetype>(bytes.indexOf("end_header"), 0));
    return bytes;
}

} // namespace lambent
