#include "document/SourceBuffer.h"

#include "base/Diagnostic.h"
#include "syntax/Token.h"

#include <QScopedValueRollback>
#include <QTextBlock>
#include <QTextCursor>

namespace lambent {

SourceBuffer::SourceBuffer(QString path, const TextFile& saved)
    : m_path(std::move(path)), m_text(saved.text), m_saved(saved)
{
    m_document.setPlainText(m_text);
    m_document.documentLayout(); // Without a layout, a document does not say what changed.
    connect(&m_document, &QTextDocument::contentsChange, this, &SourceBuffer::mirror);
}

void SourceBuffer::mirror(int position, int removed, int added)
{
    // The counts may take in the document's closing separator, which is not text.
    const int length = m_document.characterCount() - 1;
    QTextCursor cursor(&m_document);
    cursor.setPosition(std::min(position, length));
    cursor.setPosition(std::min(position + added, length), QTextCursor::KeepAnchor);
    const QString inserted = cursor.selectedText().replace(QChar::ParagraphSeparator, '\n');
    if (m_text.size() == length && QStringView(m_text).mid(position, removed) == inserted)
        return; // Only colors have changed.
    const auto before = removed + added > length / 2 ? std::optional(m_text) : std::nullopt;
    if (m_text.size() - removed + added == length) {
        m_text.replace(position, removed, inserted);
    } else if (std::exchange(m_text, m_document.toRawText().replace(QChar::ParagraphSeparator, '\n')) ==
               m_text) {
        return; // A new layout announces the whole text as added.
    }
    if (before)
        Q_EMIT rewritten(*before, m_text);
    Q_EMIT textChanged(!m_settingText);
}

void SourceBuffer::setText(const QString& text)
{
    const auto splitsPair = [&](qsizetype at) {
        return at > 0 && at < text.size() && text[at].isLowSurrogate();
    };
    qsizetype head = std::ranges::mismatch(std::as_const(m_text), text).in2 - text.begin();
    head -= splitsPair(head) ? 1 : 0;
    qsizetype tail = 0;
    while (head + tail < std::min(m_text.size(), text.size()) &&
           m_text.at(m_text.size() - 1 - tail) == text[text.size() - 1 - tail])
        ++tail;
    tail -= splitsPair(text.size() - tail) ? 1 : 0;

    const QScopedValueRollback setting(m_settingText, true);
    QTextCursor cursor(&m_document);
    cursor.beginEditBlock();
    cursor.setPosition(static_cast<int>(head));
    cursor.setPosition(static_cast<int>(m_text.size() - tail), QTextCursor::KeepAnchor);
    cursor.insertText(text.mid(head, text.size() - head - tail));
    m_charactersSet += text.size() - head - tail;
    cursor.endEditBlock();
}

void SourceBuffer::stepTo(const QString& text, bool undoing)
{
    const QScopedValueRollback setting(m_settingText, true);
    undoing ? m_document.undo() : m_document.redo();
    if (m_text != text)
        setText(text);
}

void SourceBuffer::replace(std::vector<Replacement> replacements)
{
    std::ranges::sort(replacements, std::greater(), [](const Replacement& one) {
        return std::tuple(one.span.line, one.span.column, one.span.length);
    });
    QTextCursor cursor(&m_document);
    for (bool first = true; const auto& [span, text] : replacements) {
        cursor.setPosition(m_document.findBlockByNumber(span.line - 1).position() + span.column - 1);
        if (std::exchange(first, false)) // Undo puts the caret where the step began.
            cursor.beginEditBlock();
        cursor.setPosition(cursor.position() + span.length, QTextCursor::KeepAnchor);
        cursor.insertText(text);
    }
    if (!replacements.empty())
        cursor.endEditBlock();
}

void SourceBuffer::restore(const QString& edited, const QString& saved)
{
    setText(edited);
    if (isBuiltInPath(m_path)) {
        Q_EMIT stateChanged();
    } else {
        m_saved.text = saved;
        readFromDisk();
    }
}

void SourceBuffer::readFromDisk()
{
    const bool edited = m_text != m_saved.text;
    try {
        const TextFile file = decodeText(readFile(m_path, glsl::sourceSizeLimit));
        m_missing = false;
        m_onDisk.reset();
        if (!edited || file.text == m_text)
            adopt(file);
        else if (file.text != m_saved.text)
            m_onDisk = file;
        else
            m_saved.format = file.format;
    } catch (const Failure&) {
        m_missing = true;
    }
    Q_EMIT stateChanged();
}

void SourceBuffer::resolveConflict(bool keepEdits)
{
    if (const auto onDisk = std::exchange(m_onDisk, std::nullopt); onDisk && keepEdits)
        m_saved = *onDisk;
    else if (onDisk)
        adopt(*onDisk);
    Q_EMIT stateChanged();
}

void SourceBuffer::markSaved(const QString& path)
{
    m_path = path;
    m_saved.text = m_text;
    m_saved.format.lossy = false;
    m_onDisk.reset();
    m_missing = false;
    Q_EMIT stateChanged();
}

void SourceBuffer::adopt(const TextFile& file)
{
    // A generator can rewrite a long file all day, and a document can only forget its whole history.
    constexpr qsizetype mostCharacters = 16 << 20;
    if (m_charactersSet > mostCharacters && file.text != m_text) {
        m_charactersSet = 0;
        m_document.setUndoRedoEnabled(false);
        m_document.setUndoRedoEnabled(true);
    }
    m_saved = file;
    setText(file.text);
}

} // namespace lambent
