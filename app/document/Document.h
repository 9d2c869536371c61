#pragma once

#include "document/AssetStore.h"
#include "document/Drafts.h"
#include "document/FileWatcher.h"
#include "document/Journal.h"
#include "document/Opening.h"
#include "document/SceneHistory.h"
#include "document/SourceSet.h"
#include "document/Versions.h"
#include "passes/Snapshot.h"
#include "passes/Suiting.h"
#include "sharing/Bundle.h"

#include <QTimer>

#include <deque>

namespace lambent {

/// What is open: a scene, its shader texts and its assets, and how they stand to the disk. It asks nothing of
/// the user; whoever calls open() or save() does that first.
class Document : public QObject {
    Q_OBJECT
public:
    explicit Document(const QString& dataFolder);
    ~Document() override;

    const Scene& scene() const { return m_history.scene(); }
    SceneHistory& history() { return m_history; }
    SourceSet& sources() { return m_sources; }
    AssetStore& assets() { return m_assets; }
    Versions& versions() { return m_versions; }
    Journal& journal() { return m_journal; }
    Snapshot snapshot() const { return {scene(), m_sources.texts(), m_assets.assets()}; }
    /// Of the scene file and the assets.
    Diagnostics diagnostics() const;

    const QString& preset() const { return m_preset; }
    const QString& file() const { return m_file; }
    const QString& folder() const { return m_folder; }
    QString title() const;
    OpeningPlaces places() const { return {m_sources.includeFolders(), m_dataFolder + "/unpacked"}; }
    const QString& dataFolder() const { return m_dataFolder; }
    /// Whether its file holds the shaders, models and pictures too. Saving then packs them again.
    bool isPacked() const { return m_consent.isPacked; }
    /// What may be copied or packed without asking.
    Consent consent() const;
    /// The user has chosen these files, or has agreed to share them.
    void notePicked(const QStringList& paths) { m_consent.picked << paths; }
    void noteAgreed(const Concerns& concerns);

    /// Replaces everything. A preset comes back as its draft, if it has one.
    void open(const QStringList& inputs, const std::vector<Assignment>& assignments = {});

    /// The same for a scene whose edits `keep` stores whenever it is called, as a draft would. It throws
    /// Failure. Its earlier versions go by `identity`.
    void openKept(const Opening& opening, const QString& identity, const Draft& edited,
                  std::function<void()> keep);
    bool isKept() const { return !m_preset.isEmpty() || m_keep; }

    /// Tells which files the program reads. After a failed build the list may be cut short, so it only adds.
    void useFiles(const QStringList& paths, bool complete);

    bool isSceneModified() const { return differ(scene(), m_savedScene); }
    bool isModified() const;

    // Bindings. DocumentBinding.cpp.
    /// Counts the times that the inferred bindings have been forgotten. What was found in an earlier round is
    /// about other text.
    int bindingRound() const { return m_bindingRound; }
    /// Set while the scene waits to be suited to its shader.
    std::optional<Arrival> arrival() const { return m_arrival; }
    /// Keeps what a good build has inferred. That is no edit: it neither undoes nor needs saving.
    void adoptBuild(const BuildReport& build);
    void adoptSuiting(const BuildReport& build, const std::vector<Light>& lights);
    void forgetInferredBindings() { setInferredBindings({}); }
    /// A whole shader has been pasted or dropped.
    void welcomeShader();

    // Earlier looks. DocumentVersions.cpp.
    void keepVersion(const Snapshot& snapshot, const QImage& thumbnail);
    /// Brings back its texts and its scene, but not its camera. The present state is kept as a version first.
    /// Throws Failure if that cannot be done.
    void goBackTo(Version wanted);

    // Presets.
    bool hasDraft(const QString& preset) const;
    QDateTime draftTime(const QString& preset) const { return m_drafts.timeOf(preset); }
    /// Whether all the work is now safe without asking. A draft does not cover edits to the user's own files.
    bool keepAsDraft();
    void resetPreset(const QString& preset);

    // Recovery.
    std::optional<UnsavedWork> unsavedWork() const;
    /// Puts it in the journal. Ready once it is on disk; false if it could not be written.
    std::shared_future<bool> keepUnsavedWork();
    /// Replaces everything. Files that have changed since become conflicts.
    void restore(const UnsavedWork& work);

    // Saving. Each throws Failure, leaving the edits in place.
    /// Files that have changed both here and on disk.
    QStringList conflicts() const;
    /// What saving the scene at `path`, or only the shaders if that is empty, would overwrite or copy
    /// in; a sentence each.
    QStringList risksOfSaving(const QString& path) const;
    void resolveConflict(const QString& path, bool keepEdits);
    /// Writes the edited shaders that have a file.
    void saveShaders();
    /// Writes the scene too. It gets its own copies of built-in shaders and, under a new name, of any that
    /// are another scene's or have unsaved edits.
    void saveAs(const QString& path);

Q_SIGNALS:
    void opened();
    /// Something in snapshot() may have changed.
    void changed();
    void typed();
    void sceneSuited();
    void draftFailed(const QString& reason);

private:
    void begin(const Opening& opening, const QString& identity, const std::optional<Draft>& draft);
    QString versionFolderOf(const QString& identity) const;
    Version versionOf(const Snapshot& snapshot) const;
    /// Keeps the present state as a version, since it is about to be replaced. Throws Failure.
    void rescuePresent();
    void restoreTexts(const Draft& draft);
    Draft work() const;
    void writeDraft();
    void setInferredBindings(const Bindings& inferred);
    /// Another shader gets new bindings, and one that Undo brings back gets its own again.
    void followRewrite(const QString& before, const QString& after);
    void noteChange();
    void fileChanged(const QString& path);
    void readSceneFromDisk();
    void adoptScene(const Scene& onDisk);
    bool savesPacked() const;
    Bundle bundleToSave() const;
    void savePacked(const QString& path);
    /// The files that saving at `path` would copy or pack without the user's consent.
    Concerns concernsOfSaving(const QString& path) const;
    QHash<QString, QString> planCopies(const QString& path) const;

    QString m_dataFolder;
    SceneHistory m_history;
    SourceSet m_sources;
    AssetStore m_assets;
    FileWatcher m_watcher;
    Drafts m_drafts;
    QTimer m_draftTimer;
    Journal m_journal;
    Versions m_versions;

    QString m_preset;
    QString m_file;
    QString m_folder;
    Consent m_consent;
    std::function<void()> m_keep;
    Scene m_savedScene;
    std::optional<Scene> m_sceneOnDisk; ///< Set while it conflicts with unsaved changes.
    bool m_sceneUnreadable = false;
    Diagnostics m_fileDiagnostics;
    std::optional<Draft> m_draftAtOpening;
    Draft m_workAtOpening;
    bool m_draftOutdated = false;

    int m_bindingRound = 0;
    std::optional<Arrival> m_arrival;
    QSet<QString> m_foreignWords; ///< Of the fragment shader that runs, unless it uses the library.
    std::deque<std::pair<QString, Bindings>> m_bindingsOfTexts; ///< The newest first.
};

} // namespace lambent
