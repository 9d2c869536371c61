#include "base/Files.h"
#include "cli/Commands.h"

#include <QBuffer>

namespace lambent {

ExitStatus runRender(const CommandLine& line)
{
    Diagnostics diagnostics;
    const QImage picture = drawInputs(line, {line.size, line.time}, diagnostics);
    print(stderr, diagnostics);
    if (picture.isNull())
        return ExitStatus::FaultyInput;
    QBuffer png;
    if (!picture.save(&png, "PNG"))
        throw Failure(line.output, "the picture could not be encoded", "file");
    writeFile(line.output, png.data());
    return ExitStatus::Done;
}

} // namespace lambent
