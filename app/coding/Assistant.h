#pragma once

#include "coding/Adviser.h"
#include "document/Preferences.h"
#include "editor/CodeEditor.h"
#include "language/Completion.h"

namespace lambent {

class SuggestionList;
class Tip;

/// Gives one editor its suggestions, help with calls and names, and the marks on a name's other uses.
class Assistant : public QObject {
    Q_OBJECT
public:
    /// Belongs to the editor.
    Assistant(CodeEditor& editor, const SourceBuffer& buffer, Adviser& adviser, const Preferences& preferences);

    void suggest();
    void helpWithCall();
    /// Of the character at that position, and the problems and values of its line.
    void describe(int position);

Q_SIGNALS:
    /// Of the name at the caret.
    void definitionWanted();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    Location placeOf(int position) const;
    bool isInInclude() const;
    void followTyping(QChar character);
    void offer(const language::Completions& completions, int line);
    void finishInclude(const QString& accepted);
    void markUses();
    bool followMouse(const QMouseEvent& mouse);
    void hideHover();

    CodeEditor& m_editor;
    const SourceBuffer& m_buffer;
    Adviser& m_adviser;
    const Preferences& m_preferences;
    SuggestionList* m_suggestions;
    Tip* m_call;
    Tip* m_hover;
    QRect m_hovered;
    bool m_awaitsCall = false;
    QTimer m_rest;
};

} // namespace lambent
