#include "scene/Packing.h"

#include "base/Diagnostic.h"
#include "base/Files.h"
#include "base/Paths.h"

#include <QDir>
#include <QJsonObject>

namespace lambent {

QJsonValue packedValueOf(const QByteArray& bytes)
{
    if (const QString text = QString::fromUtf8(bytes); !bytes.contains('\0') && text.toUtf8() == bytes)
        return text;
    return QJsonObject{{"base64", QString::fromLatin1(bytes.toBase64())}};
}

bool isPackableName(const QString& name)
{
    constexpr qsizetype longest = 400;
    const auto isForbidden = [](QChar character) {
        return character.unicode() < ' ' || character == '\\' || character == ':';
    };
    const auto leadsAway = [](const QString& part) { return QString(part).remove('.').remove(' ').isEmpty(); };
    return name.size() <= longest && std::ranges::none_of(name, isForbidden) &&
           std::ranges::none_of(name.split('/'), leadsAway);
}

PackedFiles readPackedFiles(const QJsonValue& json, const QString& scene)
{
    constexpr qsizetype mostFiles = 4096;
    const QJsonObject entries = json.toObject();
    if (!json.isObject() || entries.size() > mostFiles)
        throw Failure(scene, "\"files\" must be an object in { } with at most 4,096 entries", "scene");
    PackedFiles files;
    for (auto entry = entries.begin(); entry != entries.end(); ++entry) {
        if (!isPackableName(entry.key()))
            throw Failure(scene,
                          QString("the packed file \"%1\" must have a plain name inside the scene's folder")
                              .arg(entry.key().left(200)),
                          "scene");
        const QJsonValue encoded = entry->toObject().value("base64");
        const auto decoded = QByteArray::fromBase64Encoding(encoded.toString().toLatin1(),
                                                            QByteArray::AbortOnBase64DecodingErrors);
        if (!entry->isString() && !(encoded.isString() && decoded))
            throw Failure(scene, QString("the packed file \"%1\" is damaged").arg(entry.key()), "scene");
        files[entry.key()] = entry->isString() ? entry->toString().toUtf8() : *decoded;
    }
    return files;
}

QString unpackedFolderOf(const QString& scene, const QString& root)
{
    return QString("%1/%2%3/%4").arg(root, unpackedMark, keyOf(scene), fileNameOf(scene));
}

Unpacked unpack(const PackedFiles& files, const QString& folder)
{
    Unpacked unpacked{folder};
    for (const auto& [name, bytes] : files) {
        const QString path = folder + '/' + name;
        unpacked.paths << path;
        // An earlier scene of this name may have had a file where this one has a folder, or the reverse.
        for (QString above = folderOf(path); above.size() > folder.size(); above = folderOf(above))
            if (QFileInfo(above).isFile())
                QFile::remove(above);
        if (QFileInfo(path).isDir())
            QDir(path).removeRecursively();
        QDir().mkpath(folderOf(path));
        if (QFile old(path);
            old.size() != bytes.size() || !old.open(QIODevice::ReadOnly) || old.readAll() != bytes)
            writeFile(path, bytes);
    }
    return unpacked;
}

} // namespace lambent
