#include "document/Versions.h"

#include "document/SceneHistory.h"

#include <QFile>
#include <QSet>

namespace lambent {
namespace {

qsizetype charactersIn(const std::vector<Version>& versions)
{
    QSet<const QChar*> counted; // Versions share the texts that have not changed.
    qsizetype total = 0;
    for (const Version& version : versions) {
        for (const QString& text : version.texts) {
            total += counted.contains(text.constData()) ? 0 : text.size();
            counted << text.constData();
        }
    }
    return total;
}

bool holdsAll(const QHash<QString, QString>& texts, const QHash<QString, QString>& wanted)
{
    return std::all_of(wanted.keyBegin(), wanted.keyEnd(),
                       [&](const QString& path) { return texts.value(path) == wanted[path]; });
}

} // namespace

void Versions::open(const QString& folder)
{
    m_folder = folder;
    m_versions.clear();
    m_isLoaded = false;
    m_hasBegun = false;
    Q_EMIT changed();
}

void Versions::moveTo(const QString& folder, const std::function<void(Version&)>& change)
{
    if (folder == m_folder)
        return;
    load();
    for (Version& version : m_versions) {
        change(version);
        version.file.clear(); // The scene that was left keeps its own.
    }
    m_folder = folder;
    m_isLoaded = false;
    load();
    store();
}

const std::vector<Version>& Versions::all()
{
    load();
    return m_versions;
}

std::optional<size_t> Versions::find(const Scene& scene, const QHash<QString, QString>& texts)
{
    for (size_t index = all().size(); index-- > 0;)
        if (holdsAll(texts, m_versions[index].texts) && !differ(m_versions[index].scene, scene))
            return index;
    return std::nullopt;
}

bool Versions::add(Version version)
{
    constexpr qint64 oneBurst = 30;
    constexpr qsizetype mostCharacters = 16 << 20;
    // The look that a scene opens with is worth keeping only once there is another.
    if (!version.isRescued && !std::exchange(m_hasBegun, true) && !m_isLoaded) {
        m_versions.push_back(std::move(version));
        Q_EMIT changed();
        return true;
    }
    // An include may have been read from the disk before it was open here, so a look may lack some texts. What
    // is rescued must be there in full.
    const auto same = find(version.scene, version.texts);
    if (same && !version.isRescued && m_versions[*same].thumbnail.isNull()) {
        m_versions[*same].thumbnail = version.thumbnail;
        Q_EMIT changed();
        return store(*same);
    }
    if (same && !version.isRescued)
        return true;
    if (same && holdsAll(m_versions[*same].texts, version.texts)) {
        version.thumbnail = m_versions[*same].thumbnail;
        version.time = m_versions[*same].time;
        version.file = m_versions[*same].file;
        m_versions[*same] = std::move(version);
        return store(*same);
    }
    // Typing that does not show yet would otherwise fill the list with one picture.
    if (m_versions.size() > 1 && !version.thumbnail.isNull() && !m_versions.back().isRescued &&
        m_versions.back().thumbnail == version.thumbnail &&
        (m_versions.end() - 2)->time.secsTo(version.time) < oneBurst)
        drop(m_versions.size() - 1);
    m_versions.push_back(std::move(version));
    while (m_versions.size() > most || (m_versions.size() > 2 && charactersIn(m_versions) > mostCharacters))
        thinOut();
    const bool stored = store();
    Q_EMIT changed();
    return stored;
}

void Versions::load()
{
    if (std::exchange(m_isLoaded, true) || m_folder.isEmpty())
        return;
    for (Version& unsaved : std::exchange(m_versions, readVersions(m_folder)))
        if (const auto same = find(unsaved.scene, unsaved.texts); !same || unsaved.isRescued)
            m_versions.push_back(std::move(unsaved));
    std::ranges::sort(m_versions, {}, &Version::time);
}

bool Versions::store(std::optional<size_t> changed)
{
    try {
        for (size_t index = 0; index < m_versions.size() && !m_folder.isEmpty(); ++index)
            if (Version& version = m_versions[index]; version.file.isEmpty() || index == changed)
                version.file = writeVersion(version, m_folder);
        return true;
    } catch (const Failure&) {
        return false;
    }
}

void Versions::drop(size_t index)
{
    if (!m_versions[index].file.isEmpty())
        QFile::remove(m_versions[index].file);
    m_versions.erase(m_versions.begin() + static_cast<ptrdiff_t>(index));
}

/// Drops the one that leaves the smallest gap for its age. The first and the last stay, and one that was
/// rescued goes only when there is no other.
void Versions::thinOut()
{
    const auto worth = [this](size_t index) {
        const auto gap = static_cast<double>(m_versions[index - 1].time.msecsTo(m_versions[index + 1].time));
        const auto age =
            static_cast<double>(std::max<qint64>(m_versions[index].time.msecsTo(m_versions.back().time), 1));
        return std::pair(m_versions[index].isRescued, gap / age);
    };
    size_t least = 1;
    for (size_t index = 2; index + 1 < m_versions.size(); ++index)
        least = worth(index) < worth(least) ? index : least;
    drop(least);
}

} // namespace lambent
