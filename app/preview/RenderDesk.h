#pragma once

#include "preview/RenderMessages.h"

#include <QElapsedTimer>

#include <condition_variable>
#include <mutex>

namespace lambent {

/// What a RenderThread shares with its workers. Everything is under the mutex.
struct RenderDesk {
    std::mutex mutex;
    std::condition_variable wake;
    std::function<void()> announceResults;

    int workerInCharge = 0; ///< Any other stops as soon as the driver lets it.
    bool stopping = false;
    std::optional<FrameRequest> waiting;
    RenderResults results;
    std::vector<std::shared_ptr<Canvas>> canvases;

    // Of the worker in charge.
    std::shared_ptr<const FrameRequest> taken;
    std::shared_ptr<const FrameRequest> proven; ///< What a successor is to fall back on.
    bool busy = false;                          ///< It has more to draw, now or shortly.
    bool compiling = false;
    double done = 0;
    QElapsedTimer sinceStart; ///< Times the present request. It is invalid while the worker waits.
    QElapsedTimer sinceSignOfLife;
};

} // namespace lambent
