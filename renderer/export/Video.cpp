#include "export/Video.h"

#include "base/Diagnostic.h"
#include "base/Files.h"

#include <QProcess>
#include <QStandardPaths>
#include <QTemporaryDir>

namespace lambent {
namespace {

constexpr int pollMilliseconds = 50;

class Ffmpeg {
public:
    Ffmpeg(const QTemporaryDir& folder, const QStringList& arguments, std::function<void()> pause)
        : m_pause(std::move(pause))
    {
        m_process.setWorkingDirectory(folder.path()); // So that it sees no name of the user's.
        m_process.start(findFfmpeg(), QStringList{"-loglevel", "error", "-nostdin", "-y"} + arguments);
        if (!m_process.waitForStarted(-1))
            throw Failure("ffmpeg", "it could not be started: " + m_process.errorString(), "ffmpeg");
    }

    ~Ffmpeg()
    {
        m_process.kill();
        m_process.waitForFinished(-1);
    }
    Q_DISABLE_COPY_MOVE(Ffmpeg)

    void write(const QImage& frame)
    {
        m_process.write(reinterpret_cast<const char*>(frame.constBits()), frame.sizeInBytes());
        while (m_process.bytesToWrite() > 0 && m_process.state() == QProcess::Running)
            if (!m_process.waitForBytesWritten(pollMilliseconds))
                m_pause();
        if (m_process.state() != QProcess::Running)
            fail();
    }

    void finish()
    {
        m_process.closeWriteChannel();
        while (m_process.state() == QProcess::Running && !m_process.waitForFinished(pollMilliseconds))
            m_pause();
        if (m_process.exitStatus() != QProcess::NormalExit || m_process.exitCode() != 0)
            fail();
    }

private:
    [[noreturn]] void fail()
    {
        throw Failure("ffmpeg",
                      "it failed: " +
                          QString::fromUtf8(m_process.readAllStandardError()).trimmed().section('\n', 0, 0),
                      "ffmpeg");
    }

    QProcess m_process;
    std::function<void()> m_pause;
};

} // namespace

QString findFfmpeg()
{
    QString path = QStandardPaths::findExecutable("ffmpeg");
    if (path.isEmpty())
        throw Failure(
            {},
            "MP4 and GIF need the program ffmpeg, which is not installed. On Debian: sudo apt install ffmpeg",
            "ffmpeg");
    return path;
}

QByteArray encodeVideo(const VideoFormat& format, const std::function<QImage(int)>& frameAt,
                       const std::function<void()>& pause)
{
    const QTemporaryDir folder;
    if (!folder.isValid())
        throw Failure({}, "there is no folder for temporary files: " + folder.errorString(), "file");
    const auto words = [](const QString& line) { return line.split(' '); };
    const QString input = QString("-f rawvideo -pix_fmt rgb0 -s %1x%2 -r %3 -i pipe:0 ")
                              .arg(format.size.width())
                              .arg(format.size.height())
                              .arg(format.framesPerSecond);
    // Players want even sides, and have to be told the colors. A GIF's palette needs every frame twice, so they
    // go to the disk first.
    Ffmpeg encoder(
        folder,
        words(input + (format.isGif ? "-c:v ffv1 frames.nut"
                                    : "-vf pad=ceil(iw/2)*2:ceil(ih/2)*2,scale=out_color_matrix=bt709 -pix_fmt "
                                      "yuv420p -colorspace bt709 -color_primaries bt709 "
                                      "-color_trc iec61966-2-1 -crf 17 -movflags +faststart -f mp4 video")),
        pause);
    for (int frame = 0; frame < format.frames; ++frame)
        encoder.write(frameAt(frame));
    encoder.finish();
    if (format.isGif) {
        Ffmpeg(folder, words("-i frames.nut -vf palettegen palette.png"), pause).finish();
        Ffmpeg(folder,
               words("-i frames.nut -i palette.png -lavfi paletteuse=dither=bayer:bayer_scale=4 -f gif video"),
               pause)
            .finish();
    }
    return readFile(folder.filePath("video"), 4096 * megabyte);
}

} // namespace lambent
