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
#include "base/Color.h"

#include <QRegularExpression>
#include <QScopeGuard>

#include <stb_image.h>
#include <tinyexr.h>
#include <webp/decode.h>

#include <memory>
#include <span>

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
        throw Failure(path, "this is not a PNG, JPEG, WebP, BMP, TGA, HDR or OpenEXR picture", "image");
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

/// stb knows only the usual order of a Radiance picture's rows and columns.
QImage decodeRadiance(QByteArray bytes, const QString& path)
{
    static const QRegularExpression size(R"(\n\n([-+])Y \d+ ([-+])X \d+\n)");
    const QRegularExpressionMatch match = size.match(QString::fromLatin1(bytes.left(1 << 16)));
    const bool isUpward = match.captured(1) == "+";
    const bool isLeftward = match.captured(2) == "-";
    if (!isUpward && !isLeftward)
        return decodeWithStb(bytes, path);
    bytes[match.capturedStart(1)] = '-';
    bytes[match.capturedStart(2)] = '+';
    return decodeWithStb(bytes, path).mirrored(isLeftward, isUpward);
}

/// Qt's own reader comes with plugins for several more formats, and every launch would load them all.
QImage decodeWebp(const QByteArray& bytes, const QString& path)
{
    const auto* data = reinterpret_cast<const uchar*>(bytes.constData());
    const auto length = static_cast<size_t>(bytes.size());
    QSize size(0, 0);
    WebPGetInfo(data, length, &size.rwidth(), &size.rheight());
    requireSize(size, path);
    QImage image(size, QImage::Format_RGBA8888);
    if (image.isNull() ||
        !WebPDecodeRGBAInto(data, length, image.bits(), static_cast<size_t>(image.sizeInBytes()),
                            static_cast<int>(image.bytesPerLine())))
        throw Failure(path, "the WebP picture is damaged, cut off or animated", "image");
    return image;
}

QImage decodeExr(const QByteArray& bytes, const QString& path)
{
    const auto* data = reinterpret_cast<const uchar*>(bytes.constData());
    const auto length = static_cast<size_t>(bytes.size());
    const char* message = nullptr;
    const auto require = [&](int status) {
        const std::unique_ptr<const char, decltype(&FreeEXRErrorMessage)> reason(
            std::exchange(message, nullptr), FreeEXRErrorMessage);
        if (status != TINYEXR_SUCCESS)
            throw Failure(path,
                          QString("the OpenEXR picture cannot be read: ") +
                              QString(reason ? reason.get() : "it is damaged or cut off").simplified(),
                          "image");
    };
    EXRVersion version;
    EXRHeader header;
    InitEXRHeader(&header);
    const auto freeHeader = qScopeGuard([&header] { FreeEXRHeader(&header); });
    require(ParseEXRVersionFromMemory(&version, data, length));
    require(ParseEXRHeaderFromMemory(&header, &version, data, length, &message));
    const auto side = [](qint64 low, qint64 high) {
        return static_cast<int>(std::clamp<qint64>(high - low + 1, 0, std::numeric_limits<int>::max()));
    };
    requireSize({side(header.data_window.min_x, header.data_window.max_x),
                 side(header.data_window.min_y, header.data_window.max_y)},
                path);

    float* pixels = nullptr;
    int width = 0;
    int height = 0;
    require(LoadEXRFromMemory(&pixels, &width, &height, data, length, &message));
    const std::unique_ptr<float, decltype(&std::free)> owner(pixels, std::free);
    // One such texel would spread through every mipmap, and over a whole environment.
    for (float& value : std::span(pixels, 4 * static_cast<size_t>(width) * static_cast<size_t>(height)))
        value = std::isnan(value) ? 0 : std::isinf(value) ? std::copysign(65'504.0F, value) : value;
    return QImage(reinterpret_cast<const uchar*>(pixels), width, height, QImage::Format_RGBA32FPx4).copy();
}

} // namespace

QImage decodeImage(const QByteArray& bytes, const QString& path)
{
    if (bytes.startsWith("RIFF") && bytes.mid(8, 4) == "WEBP")
        return decodeWebp(bytes, path);
    if (bytes.startsWith("#?"))
        return decodeRadiance(bytes, path);
    if (bytes.startsWith("v/1\x01"))
        return decodeExr(bytes, path);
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
    const bool isDeep = image.depth() == 64 || image.format() == QImage::Format_Grayscale16;
    return image.convertToFormat(isDeep ? QImage::Format_RGBA64 : QImage::Format_RGBA8888);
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

bool usesAlpha(const QImage& image)
{
    const QImage bytes = image.convertToFormat(QImage::Format_RGBA8888);
    const std::span all(bytes.constBits(), static_cast<size_t>(bytes.sizeInBytes()));
    uchar least = 255;
    for (size_t at = 3; at < all.size(); at += 4)
        least = std::min(least, all[at]);
    return least < 255;
}

QImage repainted(const QImage& image, const std::function<glm::vec4(glm::vec4)>& change)
{
    QImage result(image.size(), image.format());
    // Row by row, since a whole large picture would take four times its memory as floats.
    for (int y = 0; y < result.height(); ++y) {
        QImage row = image.copy(0, y, image.width(), 1).convertToFormat(QImage::Format_RGBA32FPx4);
        for (glm::vec4& texel :
             std::span(reinterpret_cast<glm::vec4*>(row.bits()), static_cast<size_t>(row.width())))
            texel = isHdr(image) ? change(texel) : glm::clamp(change(texel), 0.0F, 1.0F);
        std::copy_n(row.convertToFormat(image.format()).constBits(), result.bytesPerLine(), result.scanLine(y));
    }
    return result;
}

bool isHdr(const QImage& image)
{
    return image.format() == QImage::Format_RGBA32FPx4;
}

QImage withDeepColorDecoded(QImage image)
{
    if (image.format() != QImage::Format_RGBA64)
        return image;
    constexpr float most = 65'535;
    std::vector<quint16> linear(1 << 16);
    for (size_t level = 0; level < linear.size(); ++level)
        linear[level] =
            static_cast<quint16>(std::lround(most * decodeSrgb(glm::vec3(static_cast<float>(level) / most)).r));
    for (QRgba64& pixel : std::span(reinterpret_cast<QRgba64*>(image.bits()),
                                    static_cast<size_t>(image.sizeInBytes()) / sizeof(QRgba64)))
        pixel = qRgba64(linear[pixel.red()], linear[pixel.green()], linear[pixel.blue()], pixel.alpha());
    return image;
}

} // namespace lambent
