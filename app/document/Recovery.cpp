#include "document/Recovery.h"

#include <QFile>

namespace lambent {

std::optional<UnsavedWork> unsavedWorkOf(const Document& document)
{
    if (document.drafts().hasOwnStore() && !document.isModified()) // The lesson has it all.
        return std::nullopt;
    UnsavedWork work{document.title(),  document.preset(), document.file(),
                     document.folder(), document.scene(),  document.saved().scene()};
    for (const SourceBuffer* buffer : document.sources().all())
        if (buffer->isModified() || (isBuiltInPath(buffer->path()) && !QFile::exists(buffer->path())))
            work.texts[buffer->path()] = {buffer->text(), buffer->savedText()};
    // What the command line changed is not the user's work yet.
    const bool sceneCounts =
        document.isSceneModified() && (document.history().wasEdited() || document.drafts().beganFromDraft());
    return sceneCounts || !work.texts.empty() ? std::optional(std::move(work)) : std::nullopt;
}

std::shared_future<bool> keepUnsavedWork(Document& document)
{
    document.journal().record(unsavedWorkOf(document));
    return document.journal().written();
}

void restoreWork(Document& document, const UnsavedWork& work)
{
    if (isPreset(work.preset))
        document.open({work.preset});
    else
        document.begin({.scene = work.savedScene, .file = work.file, .folder = work.folder}, work.file);

    // These are steps that undo, since the preset's draft may have changed since.
    SourceSet& sources = document.sources();
    for (SourceBuffer* buffer : sources.all())
        if (buffer->isModified() && !work.texts.contains(buffer->path()))
            buffer->setText(buffer->savedText());
    for (const auto& [path, text] : work.texts)
        sources.create(path, {text.saved}).restore(text.edited, text.saved);
    document.history().moveCamera(work.scene.camera);
    document.history().edit("restore the unsaved changes", [&work](Scene& scene) { scene = work.scene; });
    document.inferredBindings().replace(InferredBindings::of(work.scene));
    sources.use(document.scene().shaderFiles());
    if (!document.file().isEmpty())
        document.rereadScene();
}

} // namespace lambent
