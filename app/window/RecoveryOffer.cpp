#include "window/RecoveryOffer.h"

#include "document/Recovery.h"
#include "look/Widgets.h"

#include <QDir>
#include <QLocale>
#include <QPushButton>
#include <QScopedValueRollback>

namespace lambent {

RecoveryOffer::RecoveryOffer(Document& document, Preview& preview, FileCommands& files, QWidget* parent)
    : Notice(parent), m_document(document), m_preview(preview), m_files(files),
      m_restore(addButton("Restore", [this] { restore(); })),
      m_discard(addButton("Discard", [this] { discard(); }))
{
    connect(&document, &Document::opened, this, [this] {
        if (!m_restoring)
            followOpening();
    });
}

void RecoveryOffer::lookForLeftovers()
{
    m_leftovers = claimLeftovers(m_document.journal().folder(), m_damaged);
    followOpening();
}

/// A preset comes back as its draft without being asked for, and with it the shader that was running.
void RecoveryOffer::followOpening()
{
    const std::optional<UnsavedWork> open = unsavedWorkOf(m_document);
    for (auto leftover = m_leftovers.begin(); leftover != m_leftovers.end();) {
        const bool isOpen = open && !open->preset.isEmpty() && open->preset == leftover->work.preset;
        if (isOpen && leftover->files.isRendering() && !isOutdated(*leftover))
            m_preview.setHeld(true);
        if (isOpen && open->isSameAs(leftover->work) && m_preview.safeguard().get()) {
            leftover->files.remove();
            leftover = m_leftovers.erase(leftover);
        } else {
            ++leftover;
        }
    }
    showFirst();
}

bool RecoveryOffer::isOutdated(const Leftover& leftover) const
{
    constexpr int draftLagSeconds = 1;
    return m_document.drafts().timeOf(leftover.work.preset) > leftover.time.addSecs(draftLagSeconds);
}

void RecoveryOffer::restore()
{
    if (!m_files.mayLeave())
        return;
    const Leftover& leftover = m_leftovers.front();
    if (isOutdated(leftover) &&
        !confirmLoss(window(),
                     QString("%1 has been edited since. Replace its draft with the older changes?")
                         .arg(leftover.work.title),
                     "Replace"))
        return;
    const QScopedValueRollback restoring(m_restoring, true);
    restoreWork(m_document, leftover.work);
    m_preview.setHeld(leftover.files.isRendering());
    if (!leftover.work.texts.empty())
        Q_EMIT textRestored(leftover.work.texts.begin()->first);
    moveOn(m_preview.safeguard().get());
}

void RecoveryOffer::discard()
{
    if (m_leftovers.empty()) {
        m_damaged.removeFirst();
        showFirst();
        return;
    }
    const UnsavedWork& work = m_leftovers.front().work;
    const QString draftStays = m_document.drafts().timeOf(work.preset).isValid()
                                   ? " What the preset's draft already holds stays until you reset the preset."
                                   : "";
    if (confirmLoss(window(), QString("Discard the unsaved changes to %1?").arg(work.title) + draftStays,
                    "Discard"))
        moveOn(true);
}

void RecoveryOffer::moveOn(bool removeFiles)
{
    if (removeFiles)
        m_leftovers.front().files.remove();
    m_leftovers.erase(m_leftovers.begin());
    showFirst();
}

void RecoveryOffer::showFirst()
{
    m_restore->setVisible(!m_leftovers.empty());
    m_discard->setText(m_leftovers.empty() ? "Hide" : "Discard");
    if (!m_leftovers.empty()) {
        constexpr int longestTitle = 80;
        const Leftover& first = m_leftovers.front();
        setText(QString("Lambent ended with unsaved changes to %1, made %2.%3")
                    .arg(first.work.title.simplified().left(longestTitle),
                         QLocale().toString(first.time, QLocale::ShortFormat),
                         m_leftovers.size() > 1 ? QString(" %1 more after this.").arg(m_leftovers.size() - 1)
                                                : QString()));
    } else {
        setText(m_damaged.isEmpty()
                    ? QString()
                    : "Unsaved changes from an earlier run could not be read. They were set aside as " +
                          QDir::toNativeSeparators(m_damaged.first()));
    }
}

} // namespace lambent
