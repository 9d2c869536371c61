#pragma once

#include "export/Bundle.h"

namespace lambent {

enum class ExportKind { Picture, Mp4, Gif, Packed, WebPage, Glsl };

/// The suffix of each kind, in the order of ExportKind.
inline constexpr std::array exportSuffixes{"png", "mp4", "gif", "lambent", "html", "glsl"};

std::optional<ExportKind> exportKindOf(const QString& path);

struct ExportOptions {
    static constexpr int mostGifFramesPerSecond = 50; // Players slow down a quicker one.
    static constexpr int mostFramesPerSecond = 120;
    static constexpr int longestSeconds = 600;

    ExportKind kind = ExportKind::Picture;
    QSize size{1280, 720};
    double time = 0; ///< Of a picture, or of a video's first frame.
    double duration = 4;
    int framesPerSecond = 25;
    bool turntable = false;
};

/// The files that an export of that kind takes.
Bundle bundleFor(ExportKind kind, const Snapshot& snapshot, const Consent& consent,
                 const Rubric* rubric = nullptr);

/// Throws Failure if `output` is a file of the scene, or one of `others`, under any name.
void refuseToReplaceSource(const QString& output, const Snapshot& snapshot, QStringList others);

/// The bytes of the file. An exercise is packed with `rubric`. `progress` is told the share that is done, and
/// may throw, to give up. Throws Failure.
QByteArray exportScene(Renderer& renderer, const Snapshot& snapshot, const ExportOptions& options,
                       Consent consent, std::optional<Rubric> rubric,
                       const std::function<void(double)>& progress);

} // namespace lambent
