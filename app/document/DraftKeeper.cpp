#include "document/DraftKeeper.h"

#include "document/Document.h"

#include <QFile>

namespace lambent {

DraftKeeper::DraftKeeper(Document& document, const QString& folder) : m_document(document), m_drafts(folder)
{
    constexpr std::chrono::milliseconds delay(500);
    m_timer.setSingleShot(true);
    m_timer.setInterval(delay);
    connect(&m_timer, &QTimer::timeout, this, &DraftKeeper::keep);
}

void DraftKeeper::startOver(const std::optional<Draft>& draft)
{
    m_draftAtOpening = draft;
    m_workAtOpening = work();
    m_isOutdated = false;
}

bool DraftKeeper::isActive() const
{
    return !m_document.preset().isEmpty() || m_store;
}

bool DraftKeeper::has(const QString& preset) const
{
    return preset == m_document.preset() ? m_document.isModified() : m_drafts.has(preset);
}

void DraftKeeper::noteEdit()
{
    m_isOutdated = isActive();
    if (m_isOutdated && !m_timer.isActive())
        m_timer.start();
}

bool DraftKeeper::keep()
{
    if (!isActive())
        return !m_document.isModified();
    try {
        if (m_isOutdated)
            m_store ? m_store() : writeDraft();
        m_isOutdated = false;
    } catch (const Failure& failure) {
        Q_EMIT failed(failure.diagnostic().text);
    }
    return !m_isOutdated && !m_document.sources().needSaving();
}

void DraftKeeper::reset(const QString& preset)
{
    m_drafts.remove(preset);
    if (preset == m_document.preset())
        m_document.open({preset});
}

void DraftKeeper::release(const QString& preset)
{
    m_drafts.write(preset, std::nullopt);
}

Draft DraftKeeper::work() const
{
    Draft draft{m_document.scene()};
    for (const SourceBuffer* buffer : m_document.sources().all())
        if (isBuiltInPath(buffer->path()) && (buffer->isModified() || !QFile::exists(buffer->path())))
            draft.texts[buffer->path()] = buffer->text();
    return draft;
}

void DraftKeeper::writeDraft()
{
    // What the command line changed becomes a draft only together with a change by hand.
    const Draft now = work();
    if (now.texts == m_workAtOpening.texts && !differ(now.scene, m_workAtOpening.scene))
        m_drafts.write(m_document.preset(), m_draftAtOpening);
    else
        m_drafts.write(m_document.preset(),
                       now.texts.empty() && !m_document.isSceneModified() ? std::nullopt : std::optional(now));
}

} // namespace lambent
