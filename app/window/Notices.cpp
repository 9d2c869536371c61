#include "window/Notices.h"

#include <QDir>
#include <QPushButton>

namespace lambent {

Notice* makeConflictNotice(Document& document, QWidget* parent)
{
    auto* notice = new Notice(parent);
    for (const bool keepEdits : {true, false})
        notice->addButton(keepEdits ? "Keep mine" : "Load theirs", [&document, keepEdits] {
            document.resolveConflict(document.conflicts().value(0), keepEdits);
        });
    QObject::connect(&document, &Document::changed, notice, [notice, &document] {
        const QStringList conflicts = document.conflicts();
        notice->setText(conflicts.isEmpty() ? QString()
                                            : fileNameOf(conflicts.first()) +
                                                  " has changed on disk, and has unsaved edits here.");
    });
    return notice;
}

Notice* makeRevisionNotice(Course& course, FileCommands& files, QWidget* parent)
{
    auto* notice = new Notice(parent);
    for (const bool bringsItBack : {true, false})
        notice->addButton(bringsItBack ? "Bring mine back" : "Keep the new one",
                          [&course, &files, bringsItBack] {
                              files.attempt("Your edits could not be brought back.",
                                            [&] { course.settleEarlierWork(bringsItBack); });
                          });
    QObject::connect(&course, &Course::changed, notice, [notice, &course] {
        const EarlierWork* work = course.earlierWork();
        notice->setText(
            work
                ? QString(
                      "The lesson has changed since you edited %1. Your edits are kept under Earlier Versions.")
                      .arg(work->what)
                : QString());
    });
    return notice;
}

Notice* makeJournalNotice(Document& document, QWidget* parent)
{
    auto* notice = new Notice(parent);
    notice->addButton("Hide", [notice] { notice->setText({}); });
    const QString folder = QDir::toNativeSeparators(document.journal().folder());
    QObject::connect(
        &document.journal(), &Journal::troubleChanged, notice, [notice, folder](const QString& reason) {
            notice->setText(reason.isEmpty()
                                ? QString()
                                : QString("Your unsaved edits would not survive a crash, because they "
                                          "cannot be kept in %1: %2.")
                                      .arg(folder, reason));
        });
    return notice;
}

Notice* makeRenderingNotice(Preview& preview, const std::function<void()>& restart, QWidget* parent)
{
    auto* notice = new Notice(parent);
    QPushButton* resuming = notice->addButton("Resume", [&preview] { preview.setHeld(false); });
    QPushButton* restarting = notice->addButton("Restart", restart);
    QObject::connect(&preview, &Preview::stateChanged, notice, [=, &preview] {
        const Preview::State state = preview.state();
        resuming->setVisible(state == Preview::State::Held);
        restarting->setVisible(state == Preview::State::Lost);
        notice->setText(state == Preview::State::Held
                            ? "Rendering is paused, because Lambent ended while it was drawing this shader."
                        : state == Preview::State::Lost
                            ? "The graphics driver was reset, so there is no picture. You can still edit and "
                              "save, and a restart keeps unsaved edits."
                            : "");
    });
    return notice;
}

} // namespace lambent
