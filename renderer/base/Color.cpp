#include "base/Color.h"

#include <algorithm>

namespace lambent {

glm::vec3 encodeSrgb(glm::vec3 linear)
{
    const glm::vec3 curve = 1.055F * glm::pow(glm::max(linear, 0.0F), glm::vec3(1 / 2.4F)) - 0.055F;
    return glm::mix(curve, 12.92F * linear, glm::lessThanEqual(linear, glm::vec3(0.0031308F)));
}

glm::vec3 decodeSrgb(glm::vec3 encoded)
{
    const glm::vec3 curve = glm::pow((glm::max(encoded, 0.0F) + 0.055F) / 1.055F, glm::vec3(2.4F));
    return glm::mix(curve, encoded / 12.92F, glm::lessThanEqual(encoded, glm::vec3(0.04045F)));
}

QColor shownColor(glm::vec3 stored, bool srgb)
{
    const glm::vec3 shown = glm::clamp(srgb ? encodeSrgb(stored) : stored, 0.0F, 1.0F);
    return QColor::fromRgbF(shown.r, shown.g, shown.b);
}

glm::vec3 storedColor(const QColor& shown, bool srgb)
{
    const glm::vec3 encoded(shown.redF(), shown.greenF(), shown.blueF());
    return srgb ? decodeSrgb(encoded) : encoded;
}

float strengthOf(glm::vec3 stored)
{
    return std::max({stored.r, stored.g, stored.b, 1.0F});
}

glm::vec3 blackBodyColor(float kelvin)
{
    // Krystek's 1985 fit of the Planckian locus in CIE 1960 (u, v), good from 1,000 to 15,000 K.
    const double t = std::clamp(kelvin, 1000.0F, 15000.0F);
    const double u = (0.860117757 + 1.54118254e-4 * t + 1.28641212e-7 * t * t) /
                     (1 + 8.42420235e-4 * t + 7.08145163e-7 * t * t);
    const double v = (0.317398726 + 4.22806245e-5 * t + 4.20481691e-8 * t * t) /
                     (1 - 2.89741816e-5 * t + 1.61456053e-7 * t * t);
    const double x = 3 * u / (2 * u - 8 * v + 4);
    const double y = 2 * v / (2 * u - 8 * v + 4);

    const glm::dvec3 xyz(x / y, 1, (1 - x - y) / y);
    const glm::dvec3 rgb(glm::dot({3.2406, -1.5372, -0.4986}, xyz), glm::dot({-0.9689, 1.8758, 0.0415}, xyz),
                         glm::dot({0.0557, -0.2040, 1.0570}, xyz));
    return glm::max(rgb, 0.0) / std::max({rgb.r, rgb.g, rgb.b});
}

} // namespace lambent
