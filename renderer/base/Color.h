#pragma once

#include <QColor>

#include <glm/glm.hpp>

namespace lambent {

glm::vec3 encodeSrgb(glm::vec3 linear);
glm::vec3 decodeSrgb(glm::vec3 encoded);

// Colors are stored as the shader gets them, and shown as the display will make them look.
QColor shownColor(glm::vec3 stored, bool srgb);
glm::vec3 storedColor(const QColor& shown, bool srgb);

/// A light's color may go beyond 1, which no picker does. A picker edits the color divided by this factor.
float strengthOf(glm::vec3 stored);

/// The linear sRGB color of a black body, scaled so that its largest component is 1.
glm::vec3 blackBodyColor(float kelvin);

} // namespace lambent
