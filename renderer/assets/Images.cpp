#include "assets/Images.h"

#include "base/Diagnostic.h"
#include "base/Files.h"

#include <QBuffer>
#include <QImageReader>

// Not every distribution builds stb as a library.
#define STB_IMAGE_IMPLEMENTATION
#define STBI_ONLY_HDR
#define STBI_ONLY_TGA
#define STBI_NO_STDIO
#include <stb_image.h>

#include <memory>

namespace lambent {
namespace {

constexpr qint64 fileSizeLimit = 2000 * megabyte;

void requireSize(QSize size, const QString& path)
{
    if (size.width() > imageSideLimit || size.height() > imageSideLimit)
        throw Failure(path,
                      QString("the picture is %1 by %2, and the limit is %3 pixels a side")
                          .arg(size.width())
                          .arg(size.height())
                          .arg(imageSideLimit),
                      "limit");
}

/// For HDR and TGA, which Qt does not read.
QImage decodeWithStb(const QByteArray& bytes, const QString& path)
{
    const auto* data = reinterpret_cast<const stbi_uc*>(bytes.constData());
    const auto length = static_cast<int>(bytes.size());
    int width = 0;
    int height = 0;
    if (!stbi_info_from_memory(data, length, &width, &height, nullptr))
        throw Failure(path, "this is not a PNG, JPEG, BMP, TGA or HDR picture", "image");
    requireSize({width, height}, path);

    const bool hdr = stbi_is_hdr_from_memory(data, length) != 0;
    const std::unique_ptr<uchar, decltype(&stbi_image_free)> pixels(
        hdr ? reinterpret_cast<uchar*>(stbi_loadf_from_memory(data, length, &width, &height, nullptr, 4))
            : stbi_load_from_memory(data, length, &width, &height, nullptr, 4),
        stbi_image_free);
    if (!pixels)
        throw Failure(path, QString("the picture is damaged: ") + stbi_failure_reason(), "image");
    return QImage(pixels.get(), width, height, hdr ? QImage::Format_RGBA32FPx4 : QImage::Format_RGBA8888)
        .copy();
}

} // namespace

QImage decodeImage(const QByteArray& bytes, const QString& path)
{
    QBuffer buffer;
    buffer.setData(bytes);
    const QByteArray format =
        buffer.open(QIODevice::ReadOnly) ? QImageReader::imageFormat(&buffer) : QByteArray();
    if (format != "png" && format != "jpeg" && format != "bmp")
        return decodeWithStb(bytes, path);

    static const bool unlimited =
        (QImageReader::setAllocationLimit(0), true); // The limit on sides takes its place.
    Q_UNUSED(unlimited)
    QImageReader reader(&buffer, format);
    reader.setAutoTransform(true);
    requireSize(reader.size(), path);
    const QImage image = reader.read();
    if (image.isNull())
        throw Failure(path, "the picture is damaged or cut off: " + reader.errorString(), "image");
    return image.convertToFormat(QImage::Format_RGBA8888);
}

QImage readImage(const QString& path)
{
    return decodeImage(readFile(path, fileSizeLimit), path);
}

QByteArray encodePng(const QImage& image)
{
    QBuffer png;
    if (!image.save(&png, "PNG"))
        throw Failure({}, "the picture could not be encoded", "file");
    return png.data();
}

bool isHdr(const QImage& image)
{
    return image.format() == QImage::Format_RGBA32FPx4;
}

} // namespace lambent
