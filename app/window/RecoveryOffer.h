#pragma once

#include "preview/Preview.h"
#include "window/FileCommands.h"
#include "window/Notice.h"

namespace lambent {

/// Offers back, one by one, what earlier runs left unsaved. An offer that is not answered comes again at the
/// next start.
class RecoveryOffer : public Notice {
    Q_OBJECT
public:
    RecoveryOffer(Document& document, Preview& preview, FileCommands& files, QWidget* parent);

    /// Call once the first scene is open, and before it is drawn.
    void lookForLeftovers();

Q_SIGNALS:
    void textRestored(const QString& path);

private:
    void followOpening();
    /// Whether its preset has a draft that was made later.
    bool isOutdated(const Leftover& leftover) const;
    void restore();
    void discard();
    void moveOn(bool removeFiles);
    void showFirst();

    Document& m_document;
    Preview& m_preview;
    FileCommands& m_files;
    QPushButton* m_restore;
    QPushButton* m_discard;
    std::vector<Leftover> m_leftovers;
    QStringList m_damaged;
    bool m_restoring = false;
};

} // namespace lambent
