#include "export/Export.h"

#include "assets/Images.h"
#include "export/FlatGlsl.h"
#include "export/SceneFiles.h"
#include "export/Video.h"
#include "export/WebPage.h"
#include "scene/Pose.h"

#include <QFileInfo>

namespace lambent {
namespace {

using Progress = std::function<void(double)>;

/// Short slices, since a window may be drawn by the same driver, and Cancel must be seen.
Slicing slicingFor(const Progress& progress)
{
    return {0.1, 0.2, progress, progress};
}

QImage draw(Renderer& renderer, const Build& build, const Snapshot& snapshot, const View& view,
            const Progress& progress, TargetHistory& history)
{
    Diagnostics found;
    QImage picture = renderer.render(build, snapshot, view, found, slicingFor(progress), history);
    if (picture.isNull())
        throw Failure(firstError(found));
    return picture;
}

QByteArray film(Renderer& renderer, const Build& build, Snapshot snapshot, const ExportOptions& options,
                const Progress& progress)
{
    if (options.kind == ExportKind::Gif && options.framesPerSecond > ExportOptions::mostGifFramesPerSecond)
        throw Failure(
            {}, QString("a GIF plays at most %1 frames a second").arg(ExportOptions::mostGifFramesPerSecond),
            "limit");
    const int frames = std::max(qRound(options.duration * options.framesPerSecond), 1);
    const Camera camera = snapshot.scene.camera;
    TargetHistory history;
    double done = 0;
    const auto frameAt = [&](int frame) {
        progress(done = static_cast<double>(frame) / frames);
        if (options.turntable)
            snapshot.scene.camera.position =
                turnedAbout(camera.position, camera.target, static_cast<float>(360 * done));
        const View view{options.size, options.time + static_cast<double>(frame) / options.framesPerSecond};
        return draw(renderer, build, snapshot, view, [&](double) { progress(done); }, history);
    };
    return encodeVideo({options.kind == ExportKind::Gif, options.size, options.framesPerSecond, frames},
                       frameAt, [&] { progress(done); });
}

/// A bundle takes the includes of switched-off branches too.
void refuseHiddenSolution(Renderer& renderer, const Snapshot& starter, const Snapshot& solution)
{
    const QStringList used = renderer.build(starter).report.files();
    const QStringList taken = shaderFilesOf(starter.scene, starter.sources);
    for (const QString& file : renderer.build(solution).report.files())
        if (taken.contains(file) && !used.contains(file))
            throw Failure(file,
                          "this is part of the solution, and the starter would carry it by an #include that is "
                          "switched off. Take that line out",
                          "export");
}

} // namespace

std::optional<ExportKind> exportKindOf(const QString& path)
{
    const auto* found = std::ranges::find(exportSuffixes, QFileInfo(path).suffix().toLower(),
                                          [](const char* suffix) { return QString(suffix); });
    return found != exportSuffixes.end()
               ? std::optional(static_cast<ExportKind>(found - exportSuffixes.begin()))
               : std::nullopt;
}

Bundle bundleFor(ExportKind kind, const Snapshot& snapshot, const Consent& consent, const Rubric* rubric)
{
    using enum Bundle::Take;
    if (kind == ExportKind::Packed)
        return {snapshot, consent, Bundle::everything, rubric};
    // A page records every picture that the renderer has at hand, whether or not the shader reads it.
    return {snapshot,
            consent,
            {Used, kind == ExportKind::Glsl      ? None
                   : kind == ExportKind::WebPage ? All
                                                 : Used}};
}

void refuseToReplaceSource(const QString& output, const Snapshot& snapshot, QStringList others)
{
    const QString existing = QFileInfo(output).canonicalFilePath();
    if (existing.isEmpty())
        return;
    others << allFilesOf(snapshot);
    for (const QString& source : std::as_const(others))
        if (QFileInfo(source).canonicalFilePath() == existing)
            throw Failure(source, "the output would replace one of its own sources; choose another name",
                          "file");
}

QByteArray exportScene(Renderer& renderer, const Snapshot& snapshot, const ExportOptions& options,
                       Consent consent, std::optional<Rubric> rubric, const Progress& progress)
{
    if (rubric && rubric->solution && options.kind == ExportKind::Packed) {
        refuseHiddenSolution(renderer, snapshot, *rubric->solution);
        drawTargets(renderer, *rubric, slicingFor(progress));
    }
    // Only the driver knows which includes its extensions switch on.
    const Build build = renderer.build(snapshot);
    for (const QString& file : build.report.files())
        consent.shown << file;
    const Bundle bundle = bundleFor(options.kind, snapshot, consent, rubric ? &*rubric : nullptr);
    bundle.requireConsent("Give --allow-outside to take them");
    if (options.kind == ExportKind::Packed) // Also if it does not compile: it may be all that a student has.
        return bundle.packedText();

    if (!build.canDraw())
        throw Failure(firstError(build.report.diagnostics));
    if (options.kind == ExportKind::WebPage)
        return webPageOf(renderer, build, snapshot, options.size);
    if (options.kind == ExportKind::Glsl) {
        Snapshot unshadowed = snapshot; // The maps stay here.
        for (Light& light : unshadowed.scene.lights)
            light.shadow = false;
        return flatGlslOf(build.report, snapshot.scene,
                          renderer.record(build, unshadowed, {options.size, options.time}))
            .toUtf8();
    }
    TargetHistory history;
    return options.kind == ExportKind::Picture
               ? encodePng(draw(renderer, build, snapshot, {options.size, options.time}, progress, history))
               : film(renderer, build, snapshot, options, progress);
}

} // namespace lambent
