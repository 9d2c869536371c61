#include "analysis/SceneFitting.h"
#include "base/Files.h"
#include "cli/Commands.h"
#include "export/Export.h"
#include "export/Video.h"
#include "gl/HeadlessContext.h"
#include "opening/Importer.h"

#include <QDir>

namespace lambent {

ExitStatus runExport(const CommandLine& line)
{
    const ExportOptions options{*exportKindOf(line.output), line.size,     line.time, line.duration,
                                line.framesPerSecond,       line.turntable};
    if (options.kind == ExportKind::Mp4 || options.kind == ExportKind::Gif)
        findFfmpeg();
    const CommandPlaces places(line);
    const Opening opening = places.open(line);
    Diagnostics diagnostics = opening.warnings;
    Snapshot snapshot{opening.scene, opening.sources, loadAssets(opening.scene, diagnostics, importOrWait)};

    const gl::HeadlessContext context;
    Renderer renderer;
    const Build build = renderer.build(snapshot);
    const bool packsAnyway = options.kind == ExportKind::Packed && !hasErrors(diagnostics);
    merge(diagnostics, build.report.diagnostics);
    print(stderr, diagnostics);
    if (hasErrors(diagnostics) && !packsAnyway)
        return ExitStatus::FaultyInput;
    if (opening.lightsNeedFitting && build.canDraw())
        snapshot.scene.lights = fitLights(renderer, build, snapshot, Arrival::Alone);

    Consent consent = opening.consent();
    consent.allowsAll = line.allowsOutside;
    const Exercise& exercise = snapshot.scene.exercise;
    refuseToReplaceSource(line.output, snapshot, opening.picked);
    const bool handsOut = options.kind == ExportKind::Packed && exercise.isSet();
    ProgressLine progress;
    writeFile(
        line.output,
        exportScene(renderer, snapshot, options, consent,
                    handsOut ? std::optional(readRubric(exercise, places.places().includeFolders, importOrWait))
                             : std::nullopt,
                    [&](double done) { progress.show(QString("Exporting: %1%").arg(qRound(100 * done))); }));
    return ExitStatus::Done;
}

} // namespace lambent
