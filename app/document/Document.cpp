#include "document/Document.h"

#include "scene/Pose.h"
#include "scene/Presets.h"
#include "scene/SceneFile.h"

#include <QFile>

namespace lambent {

Document::Document(const QString& dataFolder)
    : m_dataFolder(dataFolder), m_drafts(*this, dataFolder + "/drafts"), m_journal(dataFolder + "/recovery")
{
    // These connections come first, so whoever else hears of a change finds scene() up to date.
    const auto followScene = [this] {
        mergeScene();
        m_assets.follow(m_scene);
        noteChange();
    };
    connect(&m_history, &SceneHistory::changed, this, followScene);
    connect(&m_inferredBindings, &InferredBindings::replaced, this, followScene);
    connect(&m_inferredBindings, &InferredBindings::extended, this, &Document::mergeScene);
    connect(&m_history.stack(), &QUndoStack::indexChanged, &m_drafts, &DraftKeeper::noteEdit);
    connect(&m_sources, &SourceSet::textChanged, this, [this](bool byUser) {
        m_drafts.noteEdit();
        if (byUser)
            Q_EMIT typed();
        Q_EMIT changed();
    });
    connect(&m_sources, &SourceSet::rewritten, &m_inferredBindings, &InferredBindings::followRewrite);
    connect(&m_sources, &SourceSet::changed, this, &Document::noteChange);
    connect(&m_assets, &AssetStore::changed, this, &Document::noteChange);
    connect(&m_watcher, &FileWatcher::changed, this, &Document::fileChanged);
}

Document::~Document()
{
    m_history.stack().disconnect(); // It signals while it is destroyed, after the other members are gone.
}

Diagnostics Document::diagnostics() const
{
    Diagnostics all = m_saved.diagnostics();
    merge(all, m_assets.diagnostics());
    for (const QString& path : m_sources.used() + m_assets.files())
        if (m_saved.consent().isLeftover(path) && !m_saved.consent().agreed.contains(path))
            all.push_back(
                warning({path}, "the packed scene does not hold this file, which is left from an earlier scene",
                        "missing-file"));
    return all;
}

QString Document::title() const
{
    if (!file().isEmpty())
        return fileNameOf(file());
    if (!scene().title.isEmpty())
        return scene().title;
    for (const QString& path :
         {scene().shaders[Stage::Fragment], scene().shaders[Stage::Vertex], scene().model.shape.source})
        if (path.contains('/') && !isBuiltInPath(path))
            return fileNameOf(path);
    return "Untitled";
}

void Document::open(const QStringList& inputs, const std::vector<Assignment>& assignments)
{
    std::optional<Draft> draft;
    Diagnostics draftProblems;
    Opening opening = openInputs(inputs, assignments, places(), [&](const QString& preset) {
        try {
            draft = m_drafts.read(preset);
        } catch (const Failure& failure) {
            draftProblems.push_back(failure.diagnostic());
        }
        return draft ? draft->scene : readPreset(preset);
    });
    merge(opening.warnings, draftProblems);
    // Shaders without a scene are known by their files.
    begin(opening,
          !opening.preset.isEmpty() ? opening.preset
          : !opening.file.isEmpty() ? opening.file
                                    : opening.picked.join('\n'),
          draft);
}

Consent Document::consent() const
{
    Consent consent = m_saved.consent();
    for (const SourceBuffer* buffer : m_sources.listed())
        consent.shown << buffer->path();
    return consent;
}

void Document::begin(const Opening& opening, const QString& identity, const std::optional<Draft>& draft,
                     DraftKeeper::Store store)
{
    m_saved.open(opening);
    m_drafts.setStore(std::move(store));
    m_versions.open(versionFolderOf(identity));
    m_assets.startOver();
    m_sources.clear();
    for (const auto& [path, text] : opening.sources.texts.asKeyValueRange())
        m_sources.create(path, {text});
    if (draft)
        restoreTexts(*draft);
    m_inferredBindings.startOver(opening.scene);
    m_arrival.startOver(opening.lightsNeedFitting);
    m_history.reset(withBake(opening.scene));
    m_sources.use(scene().shaderFiles());
    m_drafts.startOver(draft);
    Q_EMIT opened();
}

void Document::restoreTexts(const Draft& draft)
{
    for (const auto& [path, text] : draft.texts) {
        SourceBuffer& buffer =
            m_sources.create(path, {QFile::exists(path) ? glsl::readSource({}, path) : QString()});
        buffer.setText(text);
        buffer.document().clearUndoRedoStacks(); // Or one Undo would take back every edit in the draft.
    }
}

void Document::useFiles(const QStringList& paths, bool complete)
{
    QStringList used = complete ? paths : m_sources.used() + paths;
    used.removeDuplicates();
    m_sources.use(used);
}

bool Document::isModified() const
{
    return isSceneModified() || (m_saved.isUnreadable() && !QFile::exists(file())) ||
           std::ranges::any_of(m_sources.all(), &SourceBuffer::isModified);
}

void Document::mergeScene()
{
    m_scene = m_inferredBindings.mergedInto(m_history.scene());
}

void Document::noteChange()
{
    QStringList paths = m_sources.used() + m_assets.files() << file();
    for (const SourceBuffer* buffer : m_sources.all())
        paths << buffer->path();
    m_watcher.watch(paths);
    Q_EMIT changed();
}

void Document::fileChanged(const QString& path)
{
    if (path == file())
        rereadScene();
    m_sources.fileChanged(path);
    m_assets.fileChanged(path);
}

void Document::rereadScene()
{
    if (const std::optional<Scene> onDisk = m_saved.reread(m_scene, places().unpackRoot))
        adoptScene(*onDisk);
    Q_EMIT changed();
}

QStringList Document::conflicts() const
{
    QStringList paths;
    for (const SourceBuffer* buffer : m_sources.all())
        if (buffer->hasConflict())
            paths << buffer->path();
    return m_saved.hasConflict() ? paths << file() : paths;
}

void Document::resolveConflict(const QString& path, bool keepEdits)
{
    if (SourceBuffer* buffer = m_sources.find(path)) {
        buffer->resolveConflict(keepEdits);
    } else if (const auto onDisk = m_saved.takeConflict()) {
        if (keepEdits)
            m_saved.setScene(*onDisk);
        else
            adoptScene(*onDisk);
        Q_EMIT changed();
    }
}

void Document::adoptScene(const Scene& onDisk)
{
    const Camera camera = onDisk.camera == m_saved.scene().camera ? m_scene.camera : onDisk.camera;
    const InferredBindings::All before = InferredBindings::of(m_scene);
    const InferredBindings::All bindings = InferredBindings::of(
        onDisk.shaders == m_scene.shaders ? m_inferredBindings.mergedInto(onDisk) : onDisk);
    m_saved.setScene(onDisk);
    const auto reload = [&](Scene& scene) {
        scene = onDisk;
        scene.camera = camera;
    };
    const StepEffect rebind = [this, before, bindings](bool undoing) {
        m_inferredBindings.replace(undoing ? before : bindings);
    };
    m_history.editWithTexts("reload the scene", reload, {}, bindings != before ? rebind : StepEffect());
}

} // namespace lambent
