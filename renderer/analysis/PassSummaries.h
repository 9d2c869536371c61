#pragma once

#include "passes/Renderer.h"

namespace lambent {

/// What one pass has done in a frame.
struct PassSummary {
    struct Picture {
        QString target;
        QSize size;
        QImage thumbnail;
    };

    QString name;
    double seconds = 0;
    std::vector<Picture> pictures;
    QStringList buffers; ///< The blocks that it writes.
};

/// `canvas` has the context's picture. Throws Failure.
std::vector<PassSummary> summarizePasses(Renderer& renderer, const FrameContext& context, const Canvas& canvas);

} // namespace lambent
