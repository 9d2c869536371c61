#pragma once

#include "base/UniformValue.h"

#include <QDateTime>
#include <QSize>
#include <QTimeZone>

#include <glm/glm.hpp>

#include <optional>

namespace lambent {

inline constexpr int framesPerSecond = 60;

/// The frame that shows at that time, counted from 0.
inline double frameAt(double seconds)
{
    return std::floor(std::max(seconds, 0.0) * framesPerSecond + 1e-4);
}

/// Places are fractions of the picture, from its bottom left.
struct Mouse {
    glm::vec2 hover{0.5F};
    std::optional<glm::vec2> pressedAt; ///< The last time, whether or not the button is still down.
    glm::vec2 draggedTo{0};
    int presses = 0;
    bool isDown = false;
    bool isNew = false; ///< The button has gone down since the frame before.

    bool operator==(const Mouse&) const = default;
};

struct View {
    QSize size; ///< In pixels.
    double time = 0;
    bool antialiased = true;
    /// The rows to draw, from the bottom; all of them if `rows` is 0.
    int firstRow = 0;
    int rows = 0;

    /// Only one pixel in this many is drawn, each way. Shaders are not told.
    int coarseness = 1;

    Mouse mouse;
    /// The date and time of day at which the scene's time is 0. It is fixed unless the window sets it, so that
    /// a command always draws the same.
    QDateTime start{QDate(2000, 1, 1), QTime(12, 0), QTimeZone::utc()};

    bool isJudgedLater = false; ///< See Slicer::Job.
    UniformValues uniforms;     ///< Further uniforms, which instrumented code reads.

    int coarsened(int pixels) const { return (pixels + coarseness - 1) / coarseness; }
    QSize drawnSize() const { return {coarsened(size.width()), coarsened(rows > 0 ? rows : size.height())}; }
};

} // namespace lambent
