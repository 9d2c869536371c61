#include "document/Versions.h"

#include "document/SceneHistory.h"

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

} // namespace

std::optional<size_t> Versions::find(const Scene& scene, const QHash<QString, QString>& texts) const
{
    // An include may have been read from the disk before it was open here.
    const auto agrees = [&texts](const Version& version) {
        return std::ranges::all_of(version.texts.keys(), [&](const QString& path) {
            return texts.value(path) == version.texts[path];
        });
    };
    for (size_t index = m_versions.size(); index-- > 0;)
        if (agrees(m_versions[index]) && !differ(m_versions[index].scene, scene))
            return index;
    return std::nullopt;
}

void Versions::add(Version version)
{
    constexpr qint64 oneBurst = 30;
    constexpr qsizetype mostCharacters = 16 << 20;
    if (find(version.scene, version.texts))
        return;
    // Typing that does not show yet would otherwise fill the list with one picture.
    const bool repeats = m_versions.size() > 1 && !version.thumbnail.isNull() &&
                         m_versions.back().thumbnail == version.thumbnail &&
                         (m_versions.end() - 2)->time.secsTo(version.time) < oneBurst;
    if (repeats)
        m_versions.pop_back();
    m_versions.push_back(std::move(version));
    while (m_versions.size() > most || (m_versions.size() > 2 && charactersIn(m_versions) > mostCharacters))
        thinOut();
    Q_EMIT changed();
}

/// Drops the one that leaves the smallest gap for its age. The first and the last stay.
void Versions::thinOut()
{
    const auto worth = [this](size_t index) {
        const auto gap = static_cast<double>(m_versions[index - 1].time.msecsTo(m_versions[index + 1].time));
        return gap /
               static_cast<double>(std::max<qint64>(m_versions[index].time.msecsTo(m_versions.back().time), 1));
    };
    size_t least = 1;
    for (size_t index = 2; index + 1 < m_versions.size(); ++index)
        least = worth(index) < worth(least) ? index : least;
    m_versions.erase(m_versions.begin() + static_cast<ptrdiff_t>(least));
}

void Versions::clear()
{
    m_versions.clear();
    Q_EMIT changed();
}

void Versions::rewrite(const std::function<void(Version&)>& change)
{
    std::ranges::for_each(m_versions, change);
}

} // namespace lambent
