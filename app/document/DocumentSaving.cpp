#include "document/Document.h"
#include "document/Importer.h"
#include "document/ShaderCopies.h"
#include "glsl/ProgramSource.h"
#include "passes/Analysis.h"
#include "scene/SceneFile.h"
#include "sharing/SceneFiles.h"

#include <QDir>
#include <QScopeGuard>

namespace lambent {

QStringList Document::conflicts() const
{
    QStringList paths;
    for (const SourceBuffer* buffer : m_sources.all())
        if (buffer->hasConflict())
            paths << buffer->path();
    return m_sceneOnDisk ? paths << m_file : paths;
}

Concerns Document::concernsOfSaving(const QString& path) const
{
    if (path.isEmpty())
        return {};
    if (savesPacked())
        return bundleToSave().concerns();
    // The copies lie in the new scene's folder, where no export would ask about them any more.
    const QHash<QString, QString> copies = planCopies(path);
    const QSet<QString> used = usedFilesOf(scene(), m_sources.texts());
    const Consent given = consent();
    Concerns concerns;
    for (const QString& file : copies.keys()) {
        const auto vouches = [&](const QString& stage) {
            return !given.concernAbout(file, stage, used.contains(file));
        };
        if (const auto concern = given.concernAbout(file, file, used.contains(file));
            concern && std::ranges::none_of(scene().shaderFiles(), vouches))
            concerns.push_back(*concern);
    }
    std::ranges::sort(concerns, {}, &Concern::path);
    return concerns;
}

QStringList Document::risksOfSaving(const QString& path) const
{
    const QHash<QString, QString> copies =
        path.isEmpty() || savesPacked() ? QHash<QString, QString>() : planCopies(path);
    const QString changedElsewhere = " has been changed by another program. Saving replaces those changes.";
    QStringList risks;
    if (path == m_file && (m_sceneOnDisk || (m_sceneUnreadable && QFile::exists(m_file))))
        risks << fileNameOf(m_file) + changedElsewhere;
    if (const Concerns concerns = concernsOfSaving(path); !concerns.empty())
        risks << QString(savesPacked() ? "This scene is packed, so saving copies these files into it."
                                       : "The new scene gets its own copies of these files.") +
                     " Whoever you give it to can see what is in them.\n\n" + describe(concerns).join('\n');
    for (const Diagnostic& problem : m_fileDiagnostics)
        if (problem.code == duplicateKeyCode && path == m_file && (savesPacked() || scene() != m_savedScene))
            risks << toSentence(problem) + ". Saving erases it.";
    for (const SourceBuffer* buffer : m_sources.all()) {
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

void Document::resolveConflict(const QString& path, bool keepEdits)
{
    if (SourceBuffer* buffer = m_sources.find(path)) {
        buffer->resolveConflict(keepEdits);
    } else if (const auto onDisk = std::exchange(m_sceneOnDisk, std::nullopt)) {
        if (keepEdits)
            m_savedScene = *onDisk;
        else
            adoptScene(*onDisk);
        Q_EMIT changed();
    }
}

void Document::saveShaders()
{
    for (const SourceBuffer* buffer : m_sources.all()) {
        if (const QString path = buffer->path(); buffer->needsSaving()) {
            QDir().mkpath(folderOf(path));
            writeFile(path, encodeText(buffer->text(), buffer->format()));
            m_sources.markSaved(path, path);
        }
    }
}

QHash<QString, QString> Document::planCopies(const QString& path) const
{
    const glsl::ProgramSource program = glsl::analyzeProgram(recipeOf(scene()), m_sources.texts(), {});
    const bool leavesOriginals = path != m_file && (!m_file.isEmpty() || m_sources.needSaving());
    const QStringList stages = scene().shaderFiles();
    QStringList files = program.files + stages + shaderFilesOf(scene(), m_sources.texts());
    const auto isInLibraryFolder =
        [this](const QString& file) { // The copies find those where the originals do.
            return glsl::isInSharedFolder(m_sources.includeFolders(), scene().shaders[Stage::Fragment], file);
        };
    for (const SourceBuffer* buffer : m_sources.listed())
        files << buffer->path();
    files.removeDuplicates();
    files.removeIf([&](const QString& file) {
        const SourceBuffer* buffer = m_sources.find(file);
        const bool onlyImplied = scene().shaders[Stage::Vertex].isEmpty() && file == standardVertexShader;
        return isLibraryPath(file) || (isInLibraryFolder(file) && !stages.contains(file)) ||
               (!isBuiltInPath(file) && !leavesOriginals) || (!buffer && !QFile::exists(file)) ||
               (onlyImplied && !(buffer && buffer->isModified()));
    });
    return planShaderCopies(files, lastStageFirst(program.paths) + lastStageFirst(scene().shaders), path);
}

bool Document::savesPacked() const
{
    // An exercise is handed in as one file, and its targets may be in a folder that is not the user's.
    return isPacked() || !scene().exercise.trials.empty() ||
           (m_file.isEmpty() && isBuiltInPath(scene().exercise.solution));
}

Bundle Document::bundleToSave() const
{
    const auto loaded = [this](const QString& file, AssetKind kind) {
        return m_assets.assets().contains(file) ? m_assets.assets()[file] : importOrWait(file, kind);
    };
    const auto rubric = scene().exercise.isSet() && !isBuiltInPath(scene().exercise.solution)
                            ? std::optional(readRubric(scene().exercise, {}, loaded))
                            : std::nullopt;
    return {snapshot(), consent(), Bundle::everything, rubric ? &*rubric : nullptr};
}

void Document::savePacked(const QString& path)
{
    const Bundle bundle = bundleToSave();
    // The file holds only what the scene names, so edits to a stage that was removed need another home.
    const auto isLeftOut = [packed = bundle.paths()](const SourceBuffer* buffer) {
        return buffer->isModified() && !packed.contains(buffer->path());
    };
    if (std::ranges::any_of(m_sources.all(), isLeftOut))
        rescuePresent();
    writeFile(path, bundle.packedText());
    if (path != m_file) {
        m_versions.moveTo(versionFolderOf(path), [](Version&) {});
        return open({path});
    }
    m_savedScene = scene();
    m_sceneOnDisk.reset();
    for (const SourceBuffer* buffer : m_sources.all())
        if (isBuiltInPath(buffer->path()) && buffer->isModified())
            m_sources.markSaved(buffer->path(), buffer->path());
    saveShaders();
    readSceneFromDisk(); // What came from elsewhere has a place in it now.
}

void Document::saveAs(const QString& path)
{
    if (savesPacked())
        return savePacked(path);
    const QHash<QString, QString> copies = planCopies(path);
    const auto repoint = [&copies](Scene& scene) {
        for (QString& shader : scene.shaders.items)
            shader = copies.value(shader, shader);
        for (QString& buffer : scene.sketch.buffers)
            buffer = copies.value(buffer, buffer);
        scene.sketch.common = copies.value(scene.sketch.common, scene.sketch.common);
    };
    Scene saved = scene();
    if (saved.shaders[Stage::Vertex].isEmpty() && copies.contains(standardVertexShader) &&
        m_sources.used().contains(standardVertexShader))
        saved.shaders[Stage::Vertex] = standardVertexShader;
    const QString vertex = saved.shaders[Stage::Vertex];
    repoint(saved);

    // The scene is written last, so that it never names a shader that is not there.
    auto removeCopies = qScopeGuard([&copies] {
        for (const QString& copy : copies)
            QFile::remove(copy);
    });
    for (auto it = copies.begin(); it != copies.end(); ++it) {
        const SourceBuffer* buffer = m_sources.find(it.key());
        QDir().mkpath(folderOf(it.value()));
        writeFile(it.value(), buffer && buffer->isModified() ? encodeText(buffer->text(), buffer->format())
                              : QFile::exists(it.key())      ? readFile(it.key(), glsl::sourceSizeLimit)
                                                             : buffer->text().toUtf8());
    }
    // A file that was laid out by hand stays so until the scene changes.
    if (path != m_file || saved != m_savedScene || m_sceneOnDisk || m_sceneUnreadable) {
        writeFile(path, sceneToText(saved, folderOf(path)));
        std::erase_if(m_fileDiagnostics,
                      [](const Diagnostic& problem) { return problem.code == duplicateKeyCode; });
    }
    removeCopies.dismiss();

    for (auto it = copies.begin(); it != copies.end(); ++it)
        if (m_sources.find(it.key()))
            m_sources.markSaved(it.key(), it.value());
    const QString preset = std::exchange(m_preset, {});
    m_keep = {};
    m_file = path;
    m_folder = m_consent.folder = folderOf(path);
    m_savedScene = saved;
    m_sceneOnDisk.reset();
    m_sceneUnreadable = false;
    const auto follow = [&](Scene& scene) {
        if (scene.shaders[Stage::Vertex].isEmpty())
            scene.shaders[Stage::Vertex] = vertex;
        repoint(scene);
    };
    m_history.rewrite(follow);
    m_versions.moveTo(versionFolderOf(path), [&](Version& version) {
        follow(version.scene);
        for (const auto& [original, copy] : copies.asKeyValueRange())
            if (version.texts.contains(original))
                version.texts.insert(copy, version.texts.take(original));
    });
    saveShaders();
    if (!preset.isEmpty())
        m_drafts.write(preset, std::nullopt); // The work has a home of its own now.
    Q_EMIT changed();
}

} // namespace lambent
