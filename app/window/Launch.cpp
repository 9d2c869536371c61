#include "window/Launch.h"

#include "cli/Commands.h"
#include "platform/Display.h"
#include "platform/ProcessLimits.h"
#include "platform/Termination.h"
#include "window/MainWindow.h"

#include <QApplication>
#include <QProcess>
#include <QSettings>
#include <QStandardPaths>

namespace lambent {
namespace {

void sayNoDisplay()
{
    print(stderr, "lambent: there is no display to open the window on. To draw a picture without one:\n"
                  "  lambent render phong -o phong.png\n");
}

/// Qt aborts if the display that is named cannot be reached.
void exitOnFatal(QtMsgType type, const QMessageLogContext& /*context*/, const QString& text)
{
    if (type == QtWarningMsg)
        print(stderr, text + '\n');
    if (type == QtFatalMsg) {
        sayNoDisplay();
        std::_Exit(static_cast<int>(ExitStatus::NoOpenGl));
    }
}

/// Only for presets and shaders, which take no time to read. Opening them reports any fault.
std::optional<Snapshot> expectedFrom(const QStringList& inputs)
{
    try {
        for (const QString& input : inputs)
            if (const InputKind kind = kindOfInput(input);
                kind != InputKind::Preset && kind != InputKind::Shader)
                return std::nullopt;
        return Snapshot{openInputs(inputs.isEmpty() ? QStringList{firstPreset} : inputs).scene};
    } catch (const Failure&) {
        return std::nullopt;
    }
}

} // namespace

ExitStatus runWindow(const CommandLine& line, char* programName)
{
    if (!hasDisplay()) {
        if (!line.inputs.isEmpty() && !isLesson(line.inputs))
            CommandPlaces(line).open(line); // A mistyped subcommand should be named as that.
        sayNoDisplay();
        return ExitStatus::NoOpenGl;
    }
    Termination::holdBack();
    tuneHeap();
    prepareOpenGl();
    int argumentCount = 1;
    const QtMessageHandler usual = qInstallMessageHandler(exitOnFatal);
    const QApplication application(argumentCount, &programName);
    qInstallMessageHandler(usual);
    QApplication::setApplicationName("lambent");
    QApplication::setApplicationVersion(LAMBENT_VERSION);

    QSettings settings(settingsFile(), QSettings::IniFormat);
    Document document(QStandardPaths::writableLocation(QStandardPaths::AppDataLocation));
    MainWindow window(document, settings, expectedFrom(line.inputs));
    window.openAtStart(line.inputs, line.assignments);
    window.show();
    const Termination termination;
    QObject::connect(&termination, &Termination::requested, &window,
                     [&window] { window.endWithoutAsking(MainWindow::Ending::Quit); });
    const bool restart = QApplication::exec() == static_cast<int>(MainWindow::Ending::Restart);

    document.journal().release();
    settings.sync();
    if (restart)
        QProcess::startDetached(QApplication::applicationFilePath(), {});
    // Nothing can interrupt a driver's compiler, nor safely tear down what it is using.
    if (!window.preview().stop(std::chrono::milliseconds(200)) || !window.exporter().isIdle())
        std::_Exit(static_cast<int>(ExitStatus::Done));
    return ExitStatus::Done;
}

} // namespace lambent
