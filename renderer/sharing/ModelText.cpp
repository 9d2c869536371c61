#include "sharing/ModelText.h"

#include "base/Files.h"
#include "scene/SceneFile.h"

#include <QFileInfo>
#include <QRegularExpression>
#include <QUrl>

namespace lambent {
namespace {

/// What is left names another machine's folders. The importer looks beside the model for such a file.
QByteArray withoutForeignFolders(const QByteArray& wavefront)
{
    static const QRegularExpression inReference(
        R"(^(\s*(?:mtllib|map_\w+|bump|norm|disp|decal|refl)\s(?:.*?\s)??)(?:[A-Za-z]:[\\/]|/|\\\\)(?:.*[\\/])?)",
        QRegularExpression::MultilineOption | QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression inComment(R"((#.*?)(?<![\w:/])(?:[A-Za-z]:[\\/]|/)(?:[^\\/\n]+[\\/])+)");
    return QString::fromLatin1(wavefront).replace(inReference, "\\1").replace(inComment, "\\1").toLatin1();
}

} // namespace

QByteArray withoutFolders(const QString& path, const Renamings& renamings)
{
    QByteArray bytes = readFile(path, sceneSizeLimit);
    const QString suffix = QFileInfo(path).suffix().toLower();
    if (!QStringList{"obj", "mtl", "gltf", "dae"}.contains(suffix))
        return bytes;
    // The longest first, since one may end in another.
    std::vector<std::pair<QString, QString>> ordered(renamings.begin(), renamings.end());
    std::ranges::sort(ordered, std::greater(), [](const auto& one) { return one.first.size(); });
    for (const auto& [before, after] : ordered) {

        bytes.replace(before.toUtf8(), after.toUtf8());
        bytes.replace(before.toUtf8().replace('/', '\\'), after.toUtf8());
        bytes.replace(QUrl::toPercentEncoding(before, "/"), QUrl::toPercentEncoding(after, "/"));
    }
    return suffix == "obj" || suffix == "mtl" ? withoutForeignFolders(bytes) : bytes;
}

} // namespace lambent
