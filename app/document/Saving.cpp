#include "document/Saving.h"

#include "document/ShaderCopies.h"
#include "document/VersionEdits.h"
#include "export/Bundle.h"
#include "export/SceneFiles.h"
#include "linking/ProgramSource.h"
#include "opening/Importer.h"
#include "programs/ScenePrograms.h"
#include "scene/SceneDescription.h"
#include "scene/SceneFile.h"

#include <QDir>
#include <QScopeGuard>

namespace lambent {
namespace {

/// The new path of each shader that a scene saved at `path` gets a copy of.
QHash<QString, QString> planCopies(const Document& document, const QString& path)
{
    const glsl::ProgramSource program =
        glsl::analyzeProgram(recipeOf(document.scene()), document.sources().texts(), {});
    const bool leavesOriginals =
        path != document.file() && (!document.file().isEmpty() || document.sources().needSaving());
    const QStringList stages = document.scene().shaderFiles();
    QStringList files = program.files + stages + shaderFilesOf(document.scene(), document.sources().texts());
    const auto isInLibraryFolder =
        [&document](const QString& file) { // The copies find those where the originals do.
            return glsl::isInSharedFolder(document.sources().includeFolders(),
                                          document.scene().shaders[Stage::Fragment], file);
        };
    for (const SourceBuffer* buffer : document.sources().listed())
        files << buffer->path();
    files.removeDuplicates();
    files.removeIf([&](const QString& file) {
        const SourceBuffer* buffer = document.sources().find(file);
        const bool onlyImplied = file == standardVertexShader && !stages.contains(file);
        return isLibraryPath(file) || (isInLibraryFolder(file) && !stages.contains(file)) ||
               (!isBuiltInPath(file) && !leavesOriginals) || (!buffer && !QFile::exists(file)) ||
               (onlyImplied && !(buffer && buffer->isModified()));
    });
    return planShaderCopies(files, lastStageFirst(program.paths) + lastStageFirst(document.scene().shaders),
                            path);
}

bool savesPacked(const Document& document)
{
    // An exercise is handed in as one file, and its targets may be in a folder that is not the user's.
    return document.saved().isPacked() || !document.scene().exercise.trials.empty() ||
           (document.file().isEmpty() && isBuiltInPath(document.scene().exercise.solution));
}

Bundle bundleToSave(const Document& document)
{
    const auto loaded = [&document](const QString& file, AssetKind kind) {
        return document.assets().assets().contains(file) ? document.assets().assets()[file]
                                                         : importOrWait(file, kind);
    };
    const auto rubric = document.scene().exercise.isSet() && !isBuiltInPath(document.scene().exercise.solution)
                            ? std::optional(readRubric(document.scene().exercise, {}, loaded))
                            : std::nullopt;
    return {document.snapshot(), document.consent(), Bundle::everything, rubric ? &*rubric : nullptr};
}

/// The files that saving at `path` would copy or pack without the user's consent. `copies` are those that
/// planCopies() gives.
Concerns concernsOfSaving(const Document& document, const QString& path, const QHash<QString, QString>& copies)
{
    if (path.isEmpty())
        return {};
    if (savesPacked(document))
        return bundleToSave(document).concerns();
    // The copies lie in the new scene's folder, where no export would ask about them any more.
    const QSet<QString> used = usedFilesOf(document.scene(), document.sources().texts());
    const Consent given = document.consent();
    Concerns concerns;
    for (const QString& file : copies.keys()) {
        // Any of the stages may be the picked file that includes it.
        const auto vouches = [&](const QString& stage) {
            return !given.concernAbout(file, stage, used.contains(file));
        };
        if (const auto concern = given.concernAbout(file, file, used.contains(file));
            concern && std::ranges::none_of(document.scene().shaderFiles(), vouches))
            concerns.push_back(*concern);
    }
    std::ranges::sort(concerns, {}, &Concern::path);
    return concerns;
}

void savePacked(Document& document, const QString& path)
{
    const Bundle bundle = bundleToSave(document);
    // The file holds only what the scene names, so edits to a stage that was removed need another home.
    const auto isLeftOut = [packed = bundle.paths()](const SourceBuffer* buffer) {
        return buffer->isModified() && !packed.contains(buffer->path());
    };
    if (std::ranges::any_of(document.sources().all(), isLeftOut))
        rescuePresent(document);
    writeFile(path, bundle.packedText());
    if (path != document.file()) {
        QHash<QString, QString> moves;
        for (const auto& [name, original] : bundle.contents())
            if (!original.isEmpty())
                moves[original] = unpackedFolderOf(path, document.places().unpackRoot) + '/' + name;
        document.versions().moveTo(document.versionFolderOf(path),
                                   [&moves](Version& version) { version.moveFiles(moves); });
        return document.open({path});
    }
    document.saved().noteWritten(path, document.scene());
    for (const SourceBuffer* buffer : document.sources().all())
        if (isBuiltInPath(buffer->path()) && buffer->isModified())
            document.sources().markSaved(buffer->path(), buffer->path());
    saveShaders(document);
    document.rereadScene(); // What came from elsewhere has a place in it now.
}

} // namespace

QStringList risksOfSaving(const Document& document, const QString& path)
{
    const QHash<QString, QString> copies =
        path.isEmpty() || savesPacked(document) ? QHash<QString, QString>() : planCopies(document, path);
    const QString changedElsewhere = " has been changed by another program. Saving replaces those changes.";
    QStringList risks;
    if (path == document.file() &&
        (document.saved().hasConflict() || (document.saved().isUnreadable() && QFile::exists(document.file()))))
        risks << fileNameOf(document.file()) + changedElsewhere;
    if (const Concerns concerns = concernsOfSaving(document, path, copies); !concerns.empty())
        risks << QString(savesPacked(document) ? "This scene is packed, so saving copies these files into it."
                                               : "The new scene gets its own copies of these files.") +
                     " Whoever you give it to can see what is in them.\n\n" + describe(concerns).join('\n');
    for (const Diagnostic& problem : document.saved().diagnostics())
        if (problem.code == duplicateKeyCode && path == document.file() &&
            (savesPacked(document) || document.scene() != document.saved().scene()))
            risks << toSentence(problem) + ". Saving erases it.";
    for (const SourceBuffer* buffer : document.sources().all()) {
        if (!buffer->isModified() || copies.contains(buffer->path()))
            continue;
        if (buffer->hasConflict())
            risks << fileNameOf(buffer->path()) + changedElsewhere;
        if (buffer->format().lossy)
            risks << fileNameOf(buffer->path()) +
                         " has bytes that are not valid text, shown as \uFFFD. Saving replaces them.";
    }
    return risks;
}

void saveShaders(Document& document)
{
    for (const SourceBuffer* buffer : document.sources().all()) {
        if (const QString path = buffer->path(); buffer->needsSaving()) {
            QDir().mkpath(folderOf(path));
            writeFile(path, encodeText(buffer->text(), buffer->format()));
            document.sources().markSaved(path, path);
        }
    }
}

void saveScene(Document& document, const QString& path)
{
    if (savesPacked(document))
        return savePacked(document, path);
    const QHash<QString, QString> copies = planCopies(document, path);
    const auto repoint = [&copies](Scene& scene) {
        replaceFiles(scene, [&copies](const QString& file) { return copies.value(file, file); });
    };
    Scene saved = document.scene();
    const bool namesVertex =
        copies.contains(standardVertexShader) && document.sources().used().contains(standardVertexShader);
    if (namesVertex)
        nameImpliedVertexShaders(saved);
    repoint(saved);

    // The scene is written last, so that it never names a shader that is not there.
    auto removeCopies = qScopeGuard([&copies] {
        for (const QString& copy : copies)
            QFile::remove(copy);
    });
    for (auto it = copies.begin(); it != copies.end(); ++it) {
        const SourceBuffer* buffer = document.sources().find(it.key());
        QDir().mkpath(folderOf(it.value()));
        writeFile(it.value(), buffer && buffer->isModified() ? encodeText(buffer->text(), buffer->format())
                              : QFile::exists(it.key())      ? readFile(it.key(), glsl::sourceSizeLimit)
                                                             : buffer->text().toUtf8());
    }
    // A file that was laid out by hand stays so until the scene changes.
    SavedScene& home = document.saved();
    const bool isWritten =
        path != home.file() || saved != home.scene() || home.hasConflict() || home.isUnreadable();
    if (isWritten)
        writeFile(path, sceneToText(saved, folderOf(path)));
    removeCopies.dismiss();

    for (auto it = copies.begin(); it != copies.end(); ++it)
        if (document.sources().find(it.key()))
            document.sources().markSaved(it.key(), it.value());
    const QString preset = home.preset();
    if (isWritten)
        home.noteWritten(path, saved);
    document.drafts().setStore({});
    const auto follow = [&](Scene& scene) {
        if (namesVertex)
            nameImpliedVertexShaders(scene);
        repoint(scene);
    };
    document.inferredBindings().followMoves(copies);
    document.history().rewrite(follow);
    document.versions().moveTo(document.versionFolderOf(path), [&](Version& version) {
        follow(version.scene);
        version.moveFiles(copies);
    });
    saveShaders(document);
    if (!preset.isEmpty())
        document.drafts().release(preset);
    Q_EMIT document.changed();
}

} // namespace lambent
