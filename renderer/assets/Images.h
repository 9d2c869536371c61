#pragma once

#include <QImage>

// An image is either RGBA8888, as stored, or RGBA32FPx4, linear. Its first row is the top.

namespace lambent {

inline constexpr int imageSideLimit = 16384;

/// PNG, JPEG, BMP, TGA or Radiance HDR; messages name `path`. Throws Failure.
QImage decodeImage(const QByteArray& bytes, const QString& path);

/// Throws Failure.
QImage readImage(const QString& path);

/// Throws Failure.
QByteArray encodePng(const QImage& image);

bool isHdr(const QImage& image);

/// `name` must be one of generatedTextures(). All of them tile.
QImage generateTexture(const QString& name);

} // namespace lambent
