#include "opening/Importer.h"

#include "assets/AssetTransfer.h"
#include "platform/ProcessLimits.h"

#include <QCoreApplication>
#include <QFile>
#include <QLoggingCategory>
#include <QProcess>

namespace lambent {
namespace {

constexpr QByteArrayView modelOption = "--read-model-for-parent";
constexpr QByteArrayView imageOption = "--read-image-for-parent";
constexpr QByteArrayView progressWord = "progress ";

/// Until a file has been parsed, its numbers are only claims: what it may use grows with its real size.
ReadingObserver limitingObserver()
{
    const auto bytesRead = std::make_shared<qint64>(0);
    return {.progressed =
                [](double done) {
                    std::fputs((progressWord.toByteArray() + QByteArray::number(done) + '\n').constData(),
                               stderr);
                },
            .reading =
                [bytesRead](qint64 bytes) {
                    *bytesRead += bytes;
                    limitThisProcess(1024 * megabyte + 100 * *bytesRead,
                                     std::chrono::seconds(10 + 2 * *bytesRead / megabyte));
                },
            .parsed = [] { limitThisProcess(std::numeric_limits<qint64>::max(), std::chrono::minutes(10)); }};
}

} // namespace

std::optional<Asset> importApart(const QString& path, AssetKind kind, const std::function<bool(double)>& goOn)
{
    const auto refusal = [&path](const QString& text) {
        return Asset{.diagnostics = {error({path}, text, "import")}, .files = {path}};
    };
    QProcess child;
    child.setReadChannel(QProcess::StandardError);
    // In hex, since a scene can name what a command line cannot hold.
    child.start(QCoreApplication::applicationFilePath(),
                {(kind == AssetKind::Model ? modelOption : imageOption).toByteArray(), path.toUtf8().toHex()});
    if (!child.waitForStarted(-1))
        return refusal("the process that reads this file could not be started: " + child.errorString());

    constexpr int pollMilliseconds = 20;
    for (double done = 0; child.state() != QProcess::NotRunning; child.waitForFinished(pollMilliseconds)) {
        while (child.canReadLine())
            if (const QByteArray line = child.readLine(); line.startsWith(progressWord))
                done = line.mid(progressWord.size()).toDouble();
        if (!goOn(done)) {
            child.kill();
            child.waitForFinished(-1);
            return std::nullopt;
        }
    }
    child.setReadChannel(QProcess::StandardOutput);
    const bool ended = child.exitStatus() == QProcess::NormalExit && child.exitCode() == 0;
    if (auto asset = ended ? receiveAsset(child) : std::nullopt)
        return asset;
    return refusal(
        "the file is damaged: reading it crashed, or took far more time or memory than its size explains");
}

bool serveImport(std::span<char*> arguments)
{
    const QByteArrayView option = arguments.size() == 3 ? arguments[1] : "";
    if (option != modelOption && option != imageOption)
        return false;
    QLoggingCategory::setFilterRules("*=false");
    makeThisProcessExpendable();
    widenStandardOutput();
    const Asset asset =
        loadAsset(QString::fromUtf8(QByteArray::fromHex(arguments[2])),
                  option == modelOption ? AssetKind::Model : AssetKind::Image, limitingObserver());
    if (QFile output; output.open(stdout, QIODevice::WriteOnly))
        sendAsset(asset, output);
    return true;
}

} // namespace lambent
