#include "analysis/Checks.h"
#include "cli/Commands.h"

namespace lambent {

ExitStatus runCheck(const CommandLine& line)
{
    // Some faults show only when the driver draws, and some of those only in a part of the picture.
    const View trial{.size = line.size, .antialiased = false, .coarseness = 16};
    Diagnostics diagnostics;
    drawInputs(line, trial, diagnostics, [&](Renderer& renderer, const Build& build, const Snapshot& snapshot) {
        merge(diagnostics, checkLighting(renderer, build, snapshot, trial));
    });
    print(stdout, diagnostics);
    return hasErrors(diagnostics) || (line.strict && !diagnostics.empty()) ? ExitStatus::FaultyInput
                                                                           : ExitStatus::Done;
}

} // namespace lambent
