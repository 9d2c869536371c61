#pragma once

#include "document/VersionFiles.h"

#include <QObject>

namespace lambent {

/// Earlier looks of what is open, kept on disk. The older they are, the further apart those that are kept.
/// Opening a scene and only looking at it neither reads nor writes any.
class Versions : public QObject {
    Q_OBJECT
public:
    static constexpr size_t most = 60;

    /// Switches to the versions in that folder. Without one, they are kept in memory only.
    void open(const QString& folder);
    /// Takes the present versions along to another folder, as when the scene has been saved under a new name.
    /// `change` is applied to each of them.
    void moveTo(const QString& folder, const std::function<void(Version&)>& change);

    /// The oldest first.
    const std::vector<Version>& all();
    /// The index of the one with these texts and this scene, seen from anywhere.
    std::optional<size_t> find(const Scene& scene, const QHash<QString, QString>& texts);
    /// Whether add() has been called since open().
    bool hasBegun() const { return m_hasBegun; }

    /// Returns false if the version could not be written to the disk.
    bool add(Version version);

Q_SIGNALS:
    void changed();

private:
    void load();
    /// Writes those that have no file yet, and the one that has `changed`.
    bool store(std::optional<size_t> changed = {});
    void drop(size_t index);
    void thinOut();

    QString m_folder;
    std::vector<Version> m_versions;
    bool m_isLoaded = false;
    bool m_hasBegun = false;
};

} // namespace lambent
