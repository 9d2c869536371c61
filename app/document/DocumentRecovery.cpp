#include "document/Document.h"

#include <QFile>

namespace lambent {

std::optional<UnsavedWork> Document::unsavedWork() const
{
    if (m_keep && !isModified()) // The lesson has it all.
        return std::nullopt;
    UnsavedWork work{title(), m_preset, m_file, m_folder, scene(), m_savedScene};
    for (const SourceBuffer* buffer : m_sources.all())
        if (buffer->isModified() || (isBuiltInPath(buffer->path()) && !QFile::exists(buffer->path())))
            work.texts[buffer->path()] = {buffer->text(), buffer->savedText()};
    // What the command line changed is not the user's work yet.
    const bool sceneCounts = isSceneModified() && (m_history.wasEdited() || m_draftAtOpening);
    return sceneCounts || !work.texts.empty() ? std::optional(std::move(work)) : std::nullopt;
}

std::shared_future<bool> Document::keepUnsavedWork()
{
    m_journal.record(unsavedWork());
    return m_journal.written();
}

void Document::restore(const UnsavedWork& work)
{
    if (isPreset(work.preset))
        open({work.preset});
    else
        begin({.scene = work.savedScene, .file = work.file, .folder = work.folder}, work.file, std::nullopt);

    // As steps that undo, since the preset's draft may have changed since.
    for (SourceBuffer* buffer : m_sources.all())
        if (buffer->isModified() && !work.texts.contains(buffer->path()))
            buffer->setText(buffer->savedText());
    for (const auto& [path, text] : work.texts)
        m_sources.create(path, {text.saved}).restore(text.edited, text.saved);
    m_history.moveCamera(work.scene.camera);
    m_history.edit("restore the unsaved changes", [&work](Scene& scene) { scene = work.scene; });
    m_sources.use(scene().shaderFiles());
    if (!m_file.isEmpty())
        readSceneFromDisk();
}

} // namespace lambent
