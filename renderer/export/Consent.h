#pragma once

#include "scene/Packing.h"

#include <QSet>
#include <QStringList>

#include <optional>

namespace lambent {

/// A file that the user has to agree to before it is copied or packed.
struct Concern {
    enum class Reason {
        Outside,  ///< It lies outside the scene's folder.
        Hidden,   ///< It, or a folder on the way to it, is hidden.
        Leftover, ///< It was in an earlier packed scene at the same path.
        Unused,   ///< The picture does not use it, and the window does not show it.
    };

    QString path;
    Reason reason = Reason::Outside;

    bool operator==(const Concern&) const = default;
};

using Concerns = std::vector<Concern>;

/// The one rule for which files may be copied or packed without asking. A scene that came from someone else can
/// name any file of the user's, and must not carry it off when it is saved or exported.
struct Consent {
    QString sceneFolder;
    Unpacked unpacked;
    /// The files that the user has named. Each vouches for what it uses in its own folder.
    QStringList picked;
    QSet<QString> agreed; ///< The user has been asked about these.
    /// The files that are known to be on the screen or in the compiled program.
    QSet<QString> shown;
    bool allowsAll = false;

    bool isPacked() const { return !unpacked.folder.isEmpty(); }
    /// The folder that counts as the scene's own. For a packed scene, that is where its files have been
    /// unpacked.
    const QString& folder() const { return isPacked() ? unpacked.folder : sceneFolder; }
    /// Whether the file lies among the unpacked ones only because an earlier scene at the same path held it.
    bool isLeftover(const QString& path) const;

    /// Empty if the file may be taken. `owner` is the stage or model that names it, or the file itself.
    std::optional<Concern> concernAbout(const QString& path, const QString& owner, bool isUsed) const;
};

/// A few words, such as "hidden".
QString toString(Concern::Reason reason);
/// The file and the reason, for each of the first twenty.
QStringList describe(const Concerns& concerns);

} // namespace lambent
