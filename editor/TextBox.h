#pragma once

#include <QMimeData>
#include <QPlainTextEdit>

namespace lambent {

/// A QPlainTextEdit that can be pasted into while no program owns the clipboard or the selection. Qt 6.4 then
/// takes the first format of an empty list, and crashes. Use this for every text that can be edited.
class TextBox : public QPlainTextEdit {
public:
    using QPlainTextEdit::QPlainTextEdit;

protected:
    void insertFromMimeData(const QMimeData* source) override
    {
        if (source->hasText() || source->hasHtml())
            QPlainTextEdit::insertFromMimeData(source);
    }
};

} // namespace lambent
