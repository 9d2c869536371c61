#pragma once

#include <QImage>

#include <glm/glm.hpp>

#include <functional>

// An image is RGBA8888 or RGBA64, as stored, or RGBA32FPx4, linear. Its first row is the top.

namespace lambent {

inline constexpr int imageSideLimit = 16384;

/// PNG, JPEG, WebP, BMP, TGA, Radiance HDR or OpenEXR; messages name `path`. Throws Failure.
QImage decodeImage(const QByteArray& bytes, const QString& path);

/// Throws Failure.
QImage readImage(const QString& path);

/// Throws Failure.
QByteArray encodePng(const QImage& image);

bool isHdr(const QImage& image);

/// Whether any texel is not opaque.
bool usesAlpha(const QImage& image);

/// Calls `change` with each texel, as stored and from 0 to 1. The picture keeps its format.
QImage repainted(const QImage& image, const std::function<glm::vec4(glm::vec4)>& change);

/// A 16-bit picture with its sRGB encoding undone, since OpenGL does that only for 8 bits. Any other is
/// returned as it is.
QImage withDeepColorDecoded(QImage image);

/// `name` must be one of generatedTextures(). All of them tile.
QImage generateTexture(const QString& name);

} // namespace lambent
