#pragma once

#include "analysis/Rubric.h"
#include "scene/Packing.h"
#include "sharing/ModelText.h"

namespace lambent {

/// Which files an export may take without asking.
struct Consent {
    QString folder;     ///< The scene's.
    QStringList picked; ///< Each with what it needs from its own folder.
    bool allowsAll = false;
};

/// The files that a scene is made of, under names that tell nothing of where they were.
class Bundle {
public:
    /// The paths of scene() begin with this.
    static constexpr auto root = "/bundle";

    enum class Parts { Shaders, All };

    /// With a rubric that has its targets, the scene is its hand-out. Throws Failure.
    Bundle(const Snapshot& snapshot, Consent consent, Parts parts = Parts::All, const Rubric* rubric = nullptr);

    const Scene& scene() const { return m_scene; }
    /// Of the files as they are now.
    QStringList paths() const { return m_names.keys(); }
    /// Those that there is no consent for.
    const QStringList& outside() const { return m_outside; }
    /// Throws Failure, naming those.
    void requireConsent(const QString& advice) const;

    // These read the files, and throw Failure.
    PackedFiles files() const;
    QByteArray packedText() const;

private:
    struct Entry {
        QString path;
        std::optional<QByteArray> bytes; ///< Instead of the file's.
        Renamings renamings;             ///< Of the files of the model that it is part of.
    };

    Scene place(Scene scene, const Assets& assets, Parts parts);
    QString addShader(const QString& path, const QString& stage);
    QString addAsset(const QString& path, const Asset& asset);
    QString addMade(const QString& wanted, const QByteArray& bytes);
    /// `owner` is the stage or model that needs it.
    void checkConsent(const QString& path, const QString& owner);
    bool keepsItsName(const QString& path) const;
    QString unusedName(const QString& wanted) const;

    const glsl::Sources m_sources;
    Consent m_consent;
    Scene m_scene;
    std::map<QString, Entry> m_entries; ///< By name.
    QHash<QString, QString> m_names;    ///< By path.
    QStringList m_outside;
};

} // namespace lambent
