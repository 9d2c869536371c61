#include "assets/ModelHeaders.h"

#include "assets/ModelImport.h"
#include "assets/ModelPictures.h"

#include <QFileInfo>
#include <QRegularExpression>
#include <QtEndian>

namespace lambent {
namespace {

constexpr qsizetype stlHeader = 84;
constexpr qsizetype stlTriangle = 50;

/// How many elements a PLY header announces, of the kinds that match the pattern.
size_t announced(const QByteArray& ply, const QString& kinds)
{
    const QRegularExpression element(QString(R"([\r\n]element\s+%1\s+(\d{1,18}))").arg(kinds));
    const QString header = QString::fromLatin1(ply.left(ply.indexOf("end_header")));
    size_t count = 0;
    for (const QRegularExpressionMatch& match : element.globalMatch(header))
        count += match.captured(1).toULongLong();
    return count;
}

/// Each element takes a line, or at the least a byte. assimp does not mind fewer.
bool isCutOffPly(const QByteArray& ply)
{
    const qsizetype headerEnd = ply.indexOf("end_header");
    if (headerEnd < 0)
        return true;
    const QByteArrayView body = QByteArrayView(ply).sliced(headerEnd).trimmed();
    const bool text = ply.left(headerEnd).contains("format ascii");
    return std::cmp_greater(announced(ply, R"(\w+)"),
                            text ? std::max(body.count('\n'), body.count('\r')) : body.size());
}

/// The triangles of a binary STL that holds all it claims, and otherwise 0.
qsizetype trianglesOfStl(const QByteArray& stl)
{
    if (stl.size() < stlHeader)
        return 0;
    // Read as a number, four letters of a text file claim at least 7 GB.
    const qsizetype claimed = qFromLittleEndian<quint32>(stl.constData() + stlHeader - sizeof(quint32));
    return stl.size() >= stlHeader + stlTriangle * claimed ? claimed : 0;
}

} // namespace

void checkHeader(const QByteArray& content, const QString& format, const QString& path)
{
    requireTriangles(format == "ply"   ? announced(content, "face")
                     : format == "stl" ? static_cast<size_t>(trianglesOfStl(content))
                                       : 0,
                     path);
    if (format == "ply" && isCutOffPly(content))
        throw Failure(path, "the file holds less than its header announces, so it has been cut off", "model");
}

QByteArray mendedForAssimp(QByteArray content, const QString& format)
{
    // It takes an STL for binary only if nothing follows the triangles.
    if (const qsizetype triangles = format == "stl" ? trianglesOfStl(content) : 0; triangles > 0)
        content.truncate(stlHeader + stlTriangle * triangles);
    // It skips a line feed that is the first byte of a binary PLY's data, so an element of one zero goes before
    // that.
    const QByteArrayView mark = "end_header\n";
    const qsizetype end = format == "ply" ? content.indexOf(mark) : -1;
    const qsizetype first =
        end > 0 && content.first(end).contains("format binary") ? content.first(end).indexOf("\nelement ") : -1;
    if (first > 0 && QByteArrayView(content).sliced(end + mark.size()).startsWith('\n'))
        content.insert(end + mark.size(), '\0').insert(first, "\nelement material 1\nproperty uchar padding");
    return content;
}

bool hasPbrMaterial(const QString& path)
{
    const auto has = [](const QString& name, std::initializer_list<QByteArrayView> words) {
        QFile file(name);
        const uchar* bytes =
            QFileInfo(name).isFile() && file.open(QIODevice::ReadOnly) ? file.map(0, file.size()) : nullptr;
        return bytes && std::ranges::any_of(words, [&](QByteArrayView word) {
                   return QByteArrayView(bytes, file.size()).contains(word);
               });
    };
    const QFileInfo info(path);
    const QString format = info.suffix().toLower();
    if (format == "obj")
        return has(locateBeside(info.path(), info.completeBaseName() + ".mtl"), {"\nPr ", "map_Pr "});
    return (format == "gltf" || format == "glb") && has(path, {R"("materials")"});
}

} // namespace lambent
