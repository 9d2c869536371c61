#pragma once

#include "document/AssetStore.h"
#include "document/DraftKeeper.h"
#include "document/FileWatcher.h"
#include "document/InferredBindings.h"
#include "document/Journal.h"
#include "document/SavedScene.h"
#include "document/SceneHistory.h"
#include "document/ShaderArrival.h"
#include "document/SourceSet.h"
#include "document/Versions.h"
#include "programs/Snapshot.h"

namespace lambent {

/// What is open: a scene, its shader texts and its assets. It joins the classes that hold those, and keeps them
/// in step with the disk. It asks nothing of the user; whoever opens something does that first. Saving.h,
/// Recovery.h, Edits.h and VersionEdits.h have what can be done to it.
class Document : public QObject {
    Q_OBJECT
public:
    explicit Document(const QString& dataFolder);
    ~Document() override;

    /// The history's scene, with the inferred bindings merged in.
    const Scene& scene() const { return m_scene; }
    Snapshot snapshot() const { return {m_scene, m_sources.texts(), m_assets.assets()}; }
    /// What is wrong with the scene file and the assets.
    Diagnostics diagnostics() const;

    SceneHistory& history() { return m_history; }
    const SceneHistory& history() const { return m_history; }
    SourceSet& sources() { return m_sources; }
    const SourceSet& sources() const { return m_sources; }
    AssetStore& assets() { return m_assets; }
    const AssetStore& assets() const { return m_assets; }
    SavedScene& saved() { return m_saved; }
    const SavedScene& saved() const { return m_saved; }
    DraftKeeper& drafts() { return m_drafts; }
    const DraftKeeper& drafts() const { return m_drafts; }
    InferredBindings& inferredBindings() { return m_inferredBindings; }
    ShaderArrival& arrival() { return m_arrival; }
    Versions& versions() { return m_versions; }
    Journal& journal() { return m_journal; }

    const QString& preset() const { return m_saved.preset(); }
    const QString& file() const { return m_saved.file(); }
    const QString& folder() const { return m_saved.folder(); }
    QString title() const;
    /// What may be copied or packed without asking.
    Consent consent() const;

    const QString& dataFolder() const { return m_dataFolder; }
    OpeningPlaces places() const { return {m_sources.includeFolders(), m_dataFolder + "/unpacked"}; }
    QString versionFolderOf(const QString& identity) const
    {
        return m_dataFolder + "/versions/" + keyOf(identity);
    }

    /// Replaces everything. A preset comes back as its draft, if it has one. Throws Failure.
    void open(const QStringList& inputs, const std::vector<Assignment>& assignments = {});
    /// Replaces everything with a scene that has already been read, and lays the draft's texts over its
    /// shaders. Its earlier versions go by `identity`.
    void begin(const Opening& opening, const QString& identity, const std::optional<Draft>& draft = {},
               DraftKeeper::Store store = {});

    /// Tells which files the programs read. After a failed build the list may be cut short, so it only adds.
    void useFiles(const QStringList& paths, bool complete);

    bool isSceneModified() const { return differ(m_scene, m_saved.scene()); }
    bool isModified() const;

    /// Takes up what has changed in the scene's file.
    void rereadScene();
    /// The files that have changed both here and on disk.
    QStringList conflicts() const;
    void resolveConflict(const QString& path, bool keepEdits);

Q_SIGNALS:
    void opened();
    /// Something in snapshot() may have changed.
    void changed();
    /// The user has changed a text by hand.
    void typed();

private:
    void mergeScene();
    void restoreTexts(const Draft& draft);
    void noteChange();
    void fileChanged(const QString& path);
    void adoptScene(const Scene& onDisk);

    QString m_dataFolder;
    SceneHistory m_history;
    InferredBindings m_inferredBindings;
    Scene m_scene;
    SourceSet m_sources;
    AssetStore m_assets;
    SavedScene m_saved;
    FileWatcher m_watcher;
    DraftKeeper m_drafts;
    ShaderArrival m_arrival{*this};
    Journal m_journal;
    Versions m_versions;
};

} // namespace lambent
