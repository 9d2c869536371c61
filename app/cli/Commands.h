#pragma once

#include "base/Diagnostic.h"
#include "cli/CommandLine.h"
#include "opening/Opening.h"
#include "passes/Renderer.h"
#include "programs/Snapshot.h"

#include <QImage>
#include <QTemporaryDir>

#include <cstdio>
#include <functional>

// The subcommands. None needs a display.

namespace lambent {

ExitStatus runPresets();
ExitStatus runExercises();
ExitStatus runExport(const CommandLine& line);
ExitStatus runGrade(const CommandLine& line);
ExitStatus runRender(const CommandLine& line);
ExitStatus runCheck(const CommandLine& line);
ExitStatus runProbe(const CommandLine& line);
ExitStatus runBindings(const CommandLine& line);

/// Calls `command`, and turns what it throws into a message and a status.
ExitStatus reportingFailures(const std::function<ExitStatus()>& command);

void print(std::FILE* stream, const QString& text);
void print(std::FILE* stream, const Diagnostics& diagnostics);

/// The include folders of the command line and then those of the preferences, and a folder for the files of
/// packed scenes that lasts as long as this does.
class CommandPlaces {
public:
    explicit CommandPlaces(const CommandLine& line);

    const OpeningPlaces& places() const { return m_places; }
    Opening open(const CommandLine& line) const { return openInputs(line.inputs, line.assignments, m_places); }

private:
    QTemporaryDir m_unpacked;
    OpeningPlaces m_places;
};

/// A line on the terminal that is written over, if standard error is one. It is cleared at the end.
class ProgressLine {
public:
    ProgressLine() = default;
    ~ProgressLine() { show({}); }
    Q_DISABLE_COPY_MOVE(ProgressLine)

    void show(const QString& text);

private:
    QString m_shown;
};

/// Opens the inputs and draws them as the window would. A null image if `diagnostics` has gained an error.
/// Otherwise `then` is called, while the renderer lives.
QImage drawInputs(const CommandLine& line, const View& view, Diagnostics& diagnostics,
                  const std::function<void(Renderer&, const Build&, const Snapshot&)>& then = {});

} // namespace lambent
