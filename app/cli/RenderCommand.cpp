#include "assets/Images.h"
#include "base/Files.h"
#include "cli/Commands.h"

namespace lambent {

ExitStatus runRender(const CommandLine& line)
{
    Diagnostics diagnostics;
    const QImage picture = drawInputs(line, {line.size, line.time}, diagnostics);
    print(stderr, diagnostics);
    if (picture.isNull())
        return ExitStatus::FaultyInput;
    writeFile(line.output, encodePng(picture));
    return ExitStatus::Done;
}

} // namespace lambent
