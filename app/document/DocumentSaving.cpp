#include "document/Document.h"
#include "document/Importer.h"
#include "document/ShaderCopies.h"
#include "glsl/ProgramSource.h"
#include "passes/Analysis.h"
#include "scene/SceneFile.h"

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

QStringList Document::risksOfSaving(const QString& path) const
{
    const QHash<QString, QString> copies =
        path.isEmpty() || isPacked() ? QHash<QString, QString>() : planCopies(path);
    const QString changedElsewhere = " has been changed by another program. Saving replaces those changes.";
    QStringList risks;
    if (path == m_file && (m_sceneOnDisk || (m_sceneUnreadable && QFile::exists(m_file))))
        risks << fileNameOf(m_file) + changedElsewhere;
    if (const QStringList outside = isPacked() ? Bundle(snapshot(), consent()).outside() : QStringList();
        !outside.isEmpty())
        risks << "This scene is packed, so saving copies these files into it:\n" + outside.join('\n');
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
    // The open tabs know of includes that an error, or the driver's extensions, hide from this analysis.
    const QStringList stages = scene().shaderFiles();
    QStringList files = program.files + stages;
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

void Document::savePacked(const QString& path)
{
    const auto loaded = [this](const QString& file, AssetKind kind) {
        return m_assets.assets().contains(file) ? m_assets.assets()[file] : importOrWait(file, kind);
    };
    const auto rubric = scene().exercise.isSet() && !isBuiltInPath(scene().exercise.solution)
                            ? std::optional(readRubric(scene().exercise, {}, loaded))
                            : std::nullopt;
    writeFile(path,
              Bundle(snapshot(), consent(), Bundle::Parts::All, rubric ? &*rubric : nullptr).packedText());
    if (path != m_file)
        return open({path});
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
    // An exercise is handed in as one file, and its targets may be in a folder that is not the user's.
    if (isPacked() || !scene().exercise.trials.empty() ||
        (m_file.isEmpty() && isBuiltInPath(scene().exercise.solution)))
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
    if (path != m_file || saved != m_savedScene || m_sceneOnDisk || m_sceneUnreadable)
        writeFile(path, sceneToText(saved, folderOf(path)));
    removeCopies.dismiss();

    for (auto it = copies.begin(); it != copies.end(); ++it)
        if (m_sources.find(it.key()))
            m_sources.markSaved(it.key(), it.value());
    const QString preset = std::exchange(m_preset, {});
    m_keep = {};
    m_file = path;
    m_folder = folderOf(path);
    m_savedScene = saved;
    m_sceneOnDisk.reset();
    m_sceneUnreadable = false;
    const auto follow = [&](Scene& scene) {
        if (scene.shaders[Stage::Vertex].isEmpty())
            scene.shaders[Stage::Vertex] = vertex;
        repoint(scene);
    };
    m_history.rewrite(follow);
    m_versions.rewrite([&](Version& version) {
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
