#pragma once

#include <QImage>

#include <functional>

namespace lambent {

struct VideoFormat {
    bool isGif = false; ///< Otherwise an MP4.
    QSize size;
    int framesPerSecond = 25;
    int frames = 0;
};

/// Throws Failure, with what to install, unless ffmpeg is there.
QString findFfmpeg();

/// The file's bytes. `frameAt` gives RGBX8888 pictures. `pause` is called while ffmpeg is waited for; both may
/// throw, to give up. Throws Failure.
QByteArray encodeVideo(const VideoFormat& format, const std::function<QImage(int)>& frameAt,
                       const std::function<void()>& pause);

} // namespace lambent
