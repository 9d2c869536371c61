#pragma once

#include "analysis/Rubric.h"
#include "export/Consent.h"
#include "export/ModelText.h"
#include "scene/Packing.h"

namespace lambent {

/// The files that a scene is made of, under names that tell nothing of where they were.
class Bundle {
public:
    /// The paths of scene() begin with this.
    static constexpr auto root = "/bundle";

    enum class Take {
        None,
        Used, ///< Only the files that the picture uses.
        All,
    };
    struct Parts {
        Take shaders;
        Take assets;
    };
    static constexpr Parts everything{Take::All, Take::All};
    static constexpr Parts allShaders{Take::All, Take::None};

    /// With a rubric, the scene is its hand-out, whose files() need the targets to have been drawn. Throws
    /// Failure.
    Bundle(const Snapshot& snapshot, Consent consent, Parts parts = everything, const Rubric* rubric = nullptr);

    const Scene& scene() const { return m_scene; }
    /// Of the files as they are now.
    QStringList paths() const { return m_names.keys(); }
    /// The name of each file in the bundle, with its path now. The path is empty for one that Lambent made.
    std::map<QString, QString> contents() const;
    /// Those that there is no consent for.
    const Concerns& concerns() const { return m_concerns; }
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

    Scene place(Scene scene, const Assets& assets);
    bool takes(Take take, const QString& path) const;
    QString addShader(const QString& path, const QString& stage);
    QString addAsset(const QString& path, const Asset& asset);
    QString addMade(const QString& wanted, const QByteArray& bytes);
    /// `owner` is the stage or model that needs it.
    void checkConsent(const QString& path, const QString& owner, bool isUsed);
    bool keepsItsName(const QString& path) const;
    /// `path` is the file that is to get the name, if it comes from the disk.
    QString unusedName(const QString& wanted, const QString& path = {}) const;

    const glsl::Sources m_sources;
    Consent m_consent;
    Parts m_parts;
    QSet<QString> m_used;
    Scene m_scene;
    std::map<QString, Entry> m_entries; ///< By name.
    QHash<QString, QString> m_names;    ///< By path.
    Concerns m_concerns;
    std::optional<QString> m_undrawnSolution;
};

} // namespace lambent
