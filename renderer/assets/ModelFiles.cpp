#include "assets/ModelFiles.h"

#include "assets/ModelHeaders.h"
#include "base/Diagnostic.h"
#include "base/Files.h"

#include <QDir>

#include <assimp/MemoryIOWrapper.h>

#include <memory>

namespace lambent {
namespace {

constexpr qint64 fileSizeLimit = 4096 * megabyte;

QString pathOf(const char* name)
{
    return QDir::cleanPath(QString::fromUtf8(name).replace('\\', '/'));
}

} // namespace

bool ModelFiles::Exists(const char* name) const
{
    return QFileInfo(pathOf(name)).isFile();
}

Assimp::IOStream* ModelFiles::Open(const char* name, const char* /*mode*/)
{
    try {
        const QByteArray& bytes = contentOf(pathOf(name));
        return std::make_unique<Assimp::MemoryIOStream>(reinterpret_cast<const uint8_t*>(bytes.constData()),
                                                        bytes.size())
            .release();
    } catch (const Failure&) {
        m_missing << pathOf(name);
        return nullptr;
    }
}

void ModelFiles::Close(Assimp::IOStream* stream)
{
    const std::unique_ptr<Assimp::IOStream> owner(stream);
}

const QByteArray& ModelFiles::contentOf(const QString& path)
{
    if (!m_contents.contains(path)) {
        m_reading(QFileInfo(path).size());
        QByteArray bytes = readFile(path, fileSizeLimit);
        const bool text =
            QStringList{"obj", "mtl", "gltf", "stl", "ply"}.contains(QFileInfo(path).suffix().toLower());
        if (text && QStringConverter::encodingForData(bytes))
            bytes = decodeText(bytes).text.toUtf8();
        m_contents[path] = mendedForAssimp(std::move(bytes), QFileInfo(path).suffix().toLower());
    }
    return m_contents[path];
}

QByteArray ModelFiles::take(const QString& path)
{
    contentOf(path);
    return std::move(m_contents.extract(path).mapped());
}

QStringList ModelFiles::opened() const
{
    QStringList paths;
    for (const auto& [path, bytes] : m_contents)
        paths << path;
    return paths;
}

} // namespace lambent
