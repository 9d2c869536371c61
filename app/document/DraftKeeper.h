#pragma once

#include "document/Drafts.h"

#include <QTimer>

namespace lambent {

class Document;

/// Stores the edits to a preset or a lesson's step shortly after they are made, so that the user can leave it
/// without saving and without a question.
class DraftKeeper : public QObject {
    Q_OBJECT
public:
    /// Stores the document's edits somewhere other than a preset's draft. It throws Failure.
    using Store = std::function<void()>;

    DraftKeeper(Document& document, const QString& folder);

    /// Call once the document has been opened, with the draft that it was opened from.
    void startOver(const std::optional<Draft>& draft);
    void setStore(Store store) { m_store = std::move(store); }
    bool hasOwnStore() const { return m_store != nullptr; }
    /// Whether the edits to what is open are being kept.
    bool isActive() const;
    bool beganFromDraft() const { return m_draftAtOpening.has_value(); }

    /// Throws Failure.
    std::optional<Draft> read(const QString& preset) { return m_drafts.read(preset); }
    bool has(const QString& preset) const;
    QDateTime timeOf(const QString& preset) const { return m_drafts.timeOf(preset); }

    void noteEdit();
    /// Stores the edits now. Returns whether all the work is safe: a draft does not cover the user's own files.
    bool keep();
    /// Gives up the preset's draft, and opens it afresh if it is open.
    void reset(const QString& preset);
    /// The work has been saved as a scene, so it needs no draft any more.
    void release(const QString& preset);

Q_SIGNALS:
    void failed(const QString& reason);

private:
    Draft work() const;
    void writeDraft();

    Document& m_document;
    Drafts m_drafts;
    QTimer m_timer;
    Store m_store;
    std::optional<Draft> m_draftAtOpening;
    Draft m_workAtOpening;
    bool m_isOutdated = false;
};

} // namespace lambent
