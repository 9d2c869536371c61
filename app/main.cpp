#include "base/CompilerThread.h"
#include "cli/Commands.h"
#include "cli/Grader.h"
#include "opening/Importer.h"
#include "window/Launch.h"

#include <QCoreApplication>

#include <span>

namespace {

using namespace lambent;

ExitStatus runCommand(const CommandLine& line)
{
    switch (line.command) {
    case Command::Presets:
        return runPresets();
    case Command::Render:
        return runRender(line);
    case Command::Bindings:
        return runBindings(line);
    case Command::Probe:
        return runProbe(line);
    case Command::Check:
        return runCheck(line);
    case Command::Export:
        return runExport(line);
    case Command::Exercises:
        return runExercises();
    case Command::Grade:
        return runGrade(line);
    default:
        break;
    }
    print(stdout, line.command == Command::Help ? helpText() : versionText());
    return ExitStatus::Done;
}

ExitStatus run(int argc, char** argv)
{
    QStringList arguments;
    for (const char* argument : std::span(argv, static_cast<size_t>(argc)))
        arguments << QString::fromUtf8(argument);
    const CommandLine line = parseCommandLine(arguments);
    if (line.command == Command::Window)
        return runWindow(line, argv[0]);
    int argumentCount = 1;
    // Qt 6.8 complains of a locale without UTF-8, as cron's and containers' are, and then copes.
    const QtMessageHandler usual = qInstallMessageHandler([](auto, const auto&, const auto&) {});
    const QCoreApplication application(argumentCount, argv);
    qInstallMessageHandler(usual);
    ExitStatus status = ExitStatus::FaultyInput;
    runOnCompilerThread([&] { status = reportingFailures([&line] { return runCommand(line); }); });
    return status;
}

} // namespace

int main(int argc, char** argv)
{
    if (serveImport({argv, static_cast<size_t>(argc)}) || serveGrading({argv, static_cast<size_t>(argc)}))
        return 0;
    return static_cast<int>(reportingFailures([&] { return run(argc, argv); }));
}
