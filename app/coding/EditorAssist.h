#pragma once

#include "coding/LanguageService.h"
#include "editor/CodeEditor.h"
#include "language/Completion.h"
#include "platform/Preferences.h"

namespace lambent {

class SuggestionList;
class Tip;

/// Gives one editor its suggestions, help with calls and names, and the marks on a name's other uses.
class EditorAssist : public QObject {
    Q_OBJECT
public:
    /// Belongs to the editor.
    EditorAssist(CodeEditor& editor, const SourceBuffer& buffer, LanguageService& language,
                 const Preferences& preferences);

    void suggest();
    void helpWithCall();
    /// Of the character at that position, and the problems and values of its line.
    void describe(int position);

Q_SIGNALS:
    /// The user wants to see the definition of the name at the caret.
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
    LanguageService& m_language;
    const Preferences& m_preferences;
    SuggestionList* m_suggestions;
    Tip* m_call;
    Tip* m_hover;
    QRect m_hovered;
    bool m_awaitsCall = false;
    QTimer m_rest;
};

} // namespace lambent
