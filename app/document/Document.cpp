#include "document/Document.h"

#include "scene/Pose.h"
#include "scene/Presets.h"
#include "scene/SceneFile.h"

#include <QFile>

namespace lambent {
Document::Document(const QString& dataFolder)
    : m_dataFolder(dataFolder), m_drafts(dataFolder + "/drafts"), m_journal(dataFolder + "/recovery")
{
    constexpr std::chrono::milliseconds draftDelay(500);
    m_draftTimer.setSingleShot(true);
    m_draftTimer.setInterval(draftDelay);
    connect(&m_draftTimer, &QTimer::timeout, this, &Document::keepAsDraft);

    const auto noteEdit = [this] {
        m_draftOutdated = isKept();
        if (m_draftOutdated && !m_draftTimer.isActive())
            m_draftTimer.start();
    };
    connect(&m_history.stack(), &QUndoStack::indexChanged, this, noteEdit);
    connect(&m_history, &SceneHistory::changed, this, [this] {
        m_assets.follow(scene());
        noteChange();
    });
    connect(&m_sources, &SourceSet::textChanged, this, [this, noteEdit](bool byUser) {
        noteEdit();
        if (byUser)
            Q_EMIT typed();
        Q_EMIT changed();
    });
    connect(&m_sources, &SourceSet::rewritten, this, &Document::followRewrite);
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
    Diagnostics all = m_fileDiagnostics;
    merge(all, m_assets.diagnostics());
    return all;
}

QString Document::title() const
{
    if (!m_file.isEmpty())
        return fileNameOf(m_file);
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

void Document::openKept(const Opening& opening, const QString& identity, const Draft& edited,
                        std::function<void()> keep)
{
    begin(opening, identity, edited);
    m_keep = std::move(keep);
    Q_EMIT changed();
}

Consent Document::consent() const
{
    Consent consent = m_consent;
    for (const SourceBuffer* buffer : m_sources.listed())
        consent.shown << buffer->path();
    return consent;
}

void Document::noteAgreed(const Concerns& concerns)
{
    for (const Concern& concern : concerns)
        m_consent.agreed << concern.path;
}

void Document::begin(const Opening& opening, const QString& identity, const std::optional<Draft>& draft)
{
    m_preset = opening.preset;
    m_file = opening.file;
    m_folder = opening.folder;
    m_consent = opening.consent();
    m_keep = {};
    m_fileDiagnostics = opening.warnings;
    m_sceneOnDisk.reset();
    m_sceneUnreadable = false;
    m_savedScene =
        withBake(!m_preset.isEmpty() ? readPreset(m_preset) : opening.asStored.value_or(opening.scene));

    m_versions.open(versionFolderOf(identity));
    m_assets.startOver();
    m_sources.clear();
    for (const auto& [path, text] : opening.sources.texts.asKeyValueRange())
        m_sources.create(path, {text});
    if (draft)
        restoreTexts(*draft);
    ++m_bindingRound;
    m_bindingsOfTexts.clear();
    m_foreignWords.clear();
    m_arrival = opening.lightsNeedFitting ? std::optional(Arrival::Alone) : std::nullopt;
    m_history.reset(withBake(opening.scene));
    m_sources.use(scene().shaderFiles());
    m_draftAtOpening = draft;
    m_workAtOpening = work();
    m_draftOutdated = false;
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
    return isSceneModified() || (m_sceneUnreadable && !QFile::exists(m_file)) ||
           std::ranges::any_of(m_sources.all(), &SourceBuffer::isModified);
}

bool Document::hasDraft(const QString& preset) const
{
    return preset == m_preset ? isModified() : m_drafts.has(preset);
}

bool Document::keepAsDraft()
{
    if (!isKept())
        return !isModified();
    try {
        if (m_draftOutdated)
            m_keep ? m_keep() : writeDraft();
        m_draftOutdated = false;
    } catch (const Failure& failure) {
        Q_EMIT draftFailed(failure.diagnostic().text);
    }
    return !m_draftOutdated && !m_sources.needSaving();
}

Draft Document::work() const
{
    Draft draft{scene()};
    for (const SourceBuffer* buffer : m_sources.all())
        if (isBuiltInPath(buffer->path()) && (buffer->isModified() || !QFile::exists(buffer->path())))
            draft.texts[buffer->path()] = buffer->text();
    return draft;
}

void Document::writeDraft()
{
    // What the command line changed becomes a draft only together with a change by hand.
    const Draft now = work();
    if (now.texts == m_workAtOpening.texts && !differ(now.scene, m_workAtOpening.scene))
        m_drafts.write(m_preset, m_draftAtOpening);
    else
        m_drafts.write(m_preset, now.texts.empty() && !isSceneModified() ? std::nullopt : std::optional(now));
}

void Document::resetPreset(const QString& preset)
{
    m_drafts.remove(preset);
    if (preset == m_preset)
        open({preset});
}

void Document::noteChange()
{
    QStringList paths = m_sources.used() + m_assets.files() << m_file;
    for (const SourceBuffer* buffer : m_sources.all())
        paths << buffer->path();
    m_watcher.watch(paths);
    Q_EMIT changed();
}

void Document::fileChanged(const QString& path)
{
    if (path == m_file)
        readSceneFromDisk();
    m_sources.fileChanged(path);
    m_assets.fileChanged(path);
}

void Document::readSceneFromDisk()
{
    m_fileDiagnostics.clear();
    m_sceneOnDisk.reset();
    m_sceneUnreadable = false;
    try {
        const StoredScene stored = readStoredScene(m_file, places().unpackRoot, m_fileDiagnostics);
        const Scene onDisk = withBake(stored.scene);
        m_consent.isPacked = !stored.unpackedTo.isEmpty();
        m_consent.folder = m_consent.isPacked ? stored.unpackedTo : m_folder;
        if (onDisk != m_savedScene && isSceneModified() && differ(onDisk, scene()))
            m_sceneOnDisk = onDisk;
        else if (onDisk != m_savedScene)
            adoptScene(onDisk);
    } catch (const Failure& failure) {
        m_sceneUnreadable = true;
        m_fileDiagnostics.push_back(failure.diagnostic());
    }
    Q_EMIT changed();
}

void Document::adoptScene(const Scene& onDisk)
{
    const Camera camera = onDisk.camera == m_savedScene.camera ? scene().camera : onDisk.camera;
    m_savedScene = onDisk;
    m_history.edit("reload the scene", [&](Scene& scene) {
        Bindings before = std::exchange(scene, onDisk).bindings;
        scene.camera = camera;
        std::erase_if(before, [](const auto& entry) { return entry.second.origin == Origin::Chosen; });
        if (scene.shaders == m_history.scene().shaders)
            scene.bindings.merge(before);
    });
}

} // namespace lambent
