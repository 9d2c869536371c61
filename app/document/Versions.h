#pragma once

#include "scene/Scene.h"

#include <QDateTime>
#include <QHash>
#include <QImage>
#include <QObject>

namespace lambent {

/// The shaders and the scene at one moment.
struct Version {
    QDateTime time;
    Scene scene;
    QHash<QString, QString> texts; ///< Of the user's files, by path.
    QImage thumbnail;              ///< Null for text that gave no picture.
};

/// Earlier looks of what is open. The older they are, the further apart those that are kept.
class Versions : public QObject {
    Q_OBJECT
public:
    static constexpr size_t most = 60;

    /// The oldest first.
    const std::vector<Version>& all() const { return m_versions; }
    /// The index of the one with these texts and this scene, seen from anywhere.
    std::optional<size_t> find(const Scene& scene, const QHash<QString, QString>& texts) const;

    void add(Version version);
    void clear();
    void rewrite(const std::function<void(Version&)>& change);

Q_SIGNALS:
    void changed();

private:
    void thinOut();

    std::vector<Version> m_versions;
};

} // namespace lambent
