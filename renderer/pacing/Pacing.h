#pragma once

#include <cstddef>
#include <functional>
#include <optional>

namespace lambent {

/// Seconds for each pixel, of waiting for the driver. Whatever else draws has to wait as long.
struct PixelCost {
    double mean = 0;
    double dense = 0; ///< The cost in the slices that took most of the time.
};

/// What drawing a program has been found to take. Each picture starts from it, and corrects it.
struct Pace {
    static constexpr int firstAllowance = 16;

    PixelCost cost;
    double vertexSeconds = 0; ///< Every slice takes these again.
    size_t trianglesAtOnce = 1 << 17;
    /// The loops' iterations for now. They rise toward the scene's budget only as far as is needed, so that a
    /// loop that turns endless costs little more than the picture did before.
    int pixelAllowance = firstAllowance;
    int vertexAllowance = firstAllowance;
    /// The software renderer does most of its compiling at the first draw. Set for a program's first picture,
    /// this adds up the seconds.
    std::optional<double> compileSeconds;
};

/// How a picture is cut into calls to the driver. The defaults are for when nobody else is waiting, and stay
/// well below the two seconds after which a GPU is reset.
struct Slicing {
    double sliceSeconds = 0.2;
    double wholeSeconds = 0.2; ///< A picture that is expected to take less is drawn at once.
    /// Called between slices with the share that is done. It may throw, to give the picture up.
    std::function<void(double)> pause = [](double) {};
    /// This is called like `pause`, between the frames that targets are stepped through to reach a time. If it
    /// throws, the frames so far are kept.
    std::function<void(double)> catchUp = [](double) {};
};

} // namespace lambent
