#pragma once

#include "base/Diagnostic.h"
#include "cli/CommandLine.h"
#include "document/Opening.h"
#include "passes/Renderer.h"
#include "passes/Snapshot.h"

#include <QImage>

#include <cstdio>
#include <functional>

// The subcommands. None needs a display.

namespace lambent {

ExitStatus runPresets();
ExitStatus runRender(const CommandLine& line);
ExitStatus runCheck(const CommandLine& line);
ExitStatus runProbe(const CommandLine& line);
ExitStatus runBindings(const CommandLine& line);

/// Calls `command`, and turns what it throws into a message and a status.
ExitStatus reportingFailures(const std::function<ExitStatus()>& command);

void print(std::FILE* stream, const QString& text);
void print(std::FILE* stream, const Diagnostics& diagnostics);

/// With the include folders of the command line, and then those of the preferences.
Opening openInputs(const CommandLine& line);

/// Opens the inputs and draws them as the window would. A null image if `diagnostics` has gained an error.
/// Otherwise `then` is called, while the renderer lives.
QImage drawInputs(const CommandLine& line, const View& view, Diagnostics& diagnostics,
                  const std::function<void(Renderer&, const Build&, const Snapshot&)>& then = {});

} // namespace lambent
