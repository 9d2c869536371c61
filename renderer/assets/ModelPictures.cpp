#include "assets/ModelPictures.h"

#include "assets/Images.h"
#include "assets/MapNames.h"

#include <QDir>

namespace lambent {
namespace {

/// Spells each part of the path as the disk does, as far as the disk has it.
QString inCaseOnDisk(const QString& path)
{
    if (QFileInfo::exists(path) || folderOf(path) == path)
        return path;
    const QDir folder(inCaseOnDisk(folderOf(path)));
    const QString name = fileNameOf(path);
    for (const QString& entry : folder.entryList(QDir::AllEntries | QDir::NoDotAndDotDot))
        if (entry.compare(name, Qt::CaseInsensitive) == 0)
            return folder.filePath(entry);
    return path;
}

} // namespace

QString locateBeside(const QString& folder, const QString& written)
{
    constexpr qsizetype longestPath = 4096;
    const QString plain = written.left(longestPath).replace('\\', '/');
    for (const QString& name : {plain, fileNameOf(plain)})
        if (const QString path = inCaseOnDisk(resolvePath(folder, name)); QFileInfo::exists(path))
            return path;
    return resolvePath(folder, plain);
}

PartTexture ModelPictures::fromFile(const QString& written, Wrap wrap)
{
    return from(written, wrap, [&] {
        m_asset.files << locateBeside(folderOf(m_path), written);
        return readImage(m_asset.files.last());
    });
}

PartTexture ModelPictures::from(const QString& name, Wrap wrap, const std::function<QImage()>& decode)
{
    if (!m_read.contains(name)) {
        PartTexture& texture = m_read[name];
        try {
            texture.image = decode();
            texture.average = averageOf(texture.image);
        } catch (const Failure& failure) {
            m_asset.diagnostics.push_back(warning(
                {m_path}, QString("the texture %1 is left out: %2").arg(name, failure.diagnostic().text),
                "missing-texture"));
        }
    }
    return {m_read[name].image, fileNameOf(QString(name).replace('\\', '/')), wrap, m_read[name].average};
}

glm::vec3 ModelPictures::averageOf(const QImage& image)
{
    const QColor color =
        image.scaled(32, 32).scaled(1, 1, Qt::IgnoreAspectRatio, Qt::SmoothTransformation).pixelColor(0, 0);
    return {color.redF(), color.greenF(), color.blueF()};
}

PartTexture ModelPictures::inSlot(MapSlot slot, PartTexture map)
{
    map.channel = channelFor(slot, infoOf(slot).channel == 3 && usesAlpha(map.image));
    return map;
}

bool ModelPictures::holdsNormals(const PartTexture& bump)
{
    return glm::distance(bump.average, {0.5F, 0.5F, 1}) < 0.25F;
}

} // namespace lambent
