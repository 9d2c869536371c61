#pragma once

#include "base/Diagnostic.h"
#include "base/Files.h"
#include "base/Paths.h"

#include <QTextDocument>

#include <optional>

namespace lambent {

/// One open shader file: its text with undo, and how that stands to what is on disk.
class SourceBuffer : public QObject {
    Q_OBJECT
public:
    struct Replacement {
        Location span;
        QString text;
    };

    SourceBuffer(QString path, const TextFile& saved);

    const QString& path() const { return m_path; }
    QTextDocument& document() { return m_document; }
    const QString& text() const { return m_text; }
    const QString& savedText() const { return m_saved.text; }
    const TextFormat& format() const { return m_saved.format; }

    /// Also true while its file is gone, since this is then the only copy.
    bool isModified() const { return m_missing || m_text != m_saved.text; }
    /// Modified, and with a file of the user's to be saved to.
    bool needsSaving() const { return isModified() && !isBuiltInPath(m_path); }
    /// The file has changed under unsaved edits. Both versions are kept until resolveConflict().
    bool hasConflict() const { return m_onDisk.has_value(); }

    /// One undo step that touches only what differs, so that carets and scrolling stay.
    void setText(const QString& text);
    /// Changes the text to `text`, by its own undo or redo if that leads there.
    void stepTo(const QString& text, bool undoing);
    /// Makes all the replacements as one undo step, as if they were typed. The spans must not overlap.
    void replace(std::vector<Replacement> replacements);

    /// Takes up edits that were made when the file held `saved`.
    void restore(const QString& edited, const QString& saved);
    /// Takes up what another program has done to the file.
    void readFromDisk();
    void resolveConflict(bool keepEdits);
    void markSaved(const QString& path);

Q_SIGNALS:
    void textChanged(bool typed);
    /// One change has touched most of the text.
    void rewritten(const QString& before, const QString& after);
    void stateChanged();

private:
    void mirror(int position, int removed, int added);
    void adopt(const TextFile& file);

    QString m_path;
    QTextDocument m_document;
    QString m_text; ///< A copy of the document's, which can go to another thread.
    TextFile m_saved;
    std::optional<TextFile> m_onDisk;
    qsizetype m_charactersSet = 0; ///< How many setText() has put on the undo stack.
    bool m_missing = false;
    bool m_settingText = false;
};

} // namespace lambent
