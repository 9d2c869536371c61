#include "export/Consent.h"

#include "base/Paths.h"

#include <QDir>

namespace lambent {
namespace {

/// The folder itself may be hidden: the user has opened the scene there.
bool isHiddenWithin(const QString& path, const QString& folder)
{
    for (QString part = path; part.size() > folder.size() && part != folderOf(part); part = folderOf(part))
        if (fileNameOf(part).startsWith('.') || QFileInfo(part).isHidden())
            return true;
    return false;
}

} // namespace

bool Consent::isLeftover(const QString& path) const
{
    return isPacked() && path.startsWith(folder() + '/') && !unpacked.paths.contains(path) &&
           QFile::exists(path);
}

std::optional<Concern> Consent::concernAbout(const QString& path, const QString& owner, bool isUsed) const
{
    using enum Concern::Reason;
    // A lesson's shaders have been taken into memory, and are still files of its folder.
    const bool isInMemory = path.startsWith(QString(newFolder) + '/');
    if (allowsAll || picked.contains(path) || agreed.contains(path) || (isBuiltInPath(path) && !isInMemory) ||
        unpacked.paths.contains(path) || (isPacked() && isInMemory))
        return std::nullopt;
    if (isLeftover(path))
        return Concern{path, Leftover};
    const bool goesWithPicked = picked.contains(owner) && liesInside(path, folderOf(owner));
    const QString home = isInMemory ? newFolder : goesWithPicked ? folderOf(owner) : folder();
    if (!liesInside(path, home))
        return Concern{path, Outside};
    if (isHiddenWithin(path, home) ||
        isHiddenWithin(QFileInfo(path).canonicalFilePath(), QFileInfo(home).canonicalFilePath()))
        return Concern{path, Hidden};
    return isUsed || shown.contains(path) ? std::nullopt : std::optional(Concern{path, Unused});
}

QString toString(Concern::Reason reason)
{
    constexpr std::array words{"outside the scene's folder", "hidden", "left from an earlier scene",
                               "not used by the picture"};
    return words[static_cast<size_t>(reason)];
}

QStringList describe(const Concerns& concerns)
{
    constexpr qsizetype most = 20;
    QStringList lines;
    for (const auto& [path, reason] : concerns) {
        if (lines.size() == most)
            return lines << QString("and %1 more").arg(std::ssize(concerns) - most);
        const QFileInfo file(path);
        const bool isLinked = !isBuiltInPath(path) && file.exists() && file.canonicalFilePath() != path;
        lines << QString("%1 (%2%3)")
                     .arg(isBuiltInPath(path) ? path.section('/', 3) : displayPath(path),
                          isLinked ? "a link to " + displayPath(file.canonicalFilePath()) + ", " : "",
                          toString(reason));
    }
    return lines;
}

} // namespace lambent
