#pragma once

#include "opening/Opening.h"

namespace lambent {

/// Where the open scene came from, what was last saved there, and whether another program has changed that.
class SavedScene {
public:
    void open(const Opening& opening);

    /// At most one of these two is set.
    const QString& preset() const { return m_preset; }
    const QString& file() const { return m_file; }
    const QString& folder() const { return m_consent.sceneFolder; }
    /// Whether the file holds the shaders, models and pictures too. Saving then packs them again.
    bool isPacked() const { return m_consent.isPacked(); }
    const Consent& consent() const { return m_consent; }
    /// What was wrong with the file when it was last read.
    const Diagnostics& diagnostics() const { return m_diagnostics; }

    /// Where the keys stood when the file was last read.
    const KeyLocations& keys() const { return m_keys; }

    /// The scene as it was opened or last saved. Unsaved changes are measured against it.
    const Scene& scene() const { return m_scene; }
    void setScene(const Scene& scene) { m_scene = scene; }

    /// The user has chosen these files, or has agreed to share them.
    void notePicked(const QStringList& paths) { m_consent.picked << paths; }
    void noteAgreed(const Concerns& concerns);
    /// The scene has been written to that file, which is its home from now on.
    void noteWritten(const QString& path, const Scene& scene);

    /// Reads the file again, and returns its scene if that is new and `present` has no unsaved changes to lose.
    /// Otherwise a new scene becomes a conflict.
    std::optional<Scene> reread(const Scene& present, const QString& unpackRoot);
    bool isUnreadable() const { return m_isUnreadable; }
    bool hasConflict() const { return m_conflicting.has_value(); }
    /// Ends the conflict, and returns the scene that is on disk.
    std::optional<Scene> takeConflict() { return std::exchange(m_conflicting, std::nullopt); }

private:
    QString m_preset;
    QString m_file;
    Consent m_consent;
    Scene m_scene;
    std::optional<Scene> m_conflicting;
    bool m_isUnreadable = false;
    Diagnostics m_diagnostics;
    KeyLocations m_keys;
};

} // namespace lambent
