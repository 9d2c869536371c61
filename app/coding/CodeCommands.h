#pragma once

#include "coding/LanguageService.h"
#include "platform/Preferences.h"

namespace lambent {

class EditorAssist;
class EditorTabs;
class Scrubber;

/// Equips each editor, and carries out the commands that have to understand the code.
class CodeCommands : public QObject {
    Q_OBJECT
public:
    /// Belongs to `tabs`. `preferences` must outlive it.
    CodeCommands(const Workspace& workspace, EditorTabs& tabs, const Preferences& preferences);

    // These want a current editor.
    EditorAssist& assist() const;
    void nudge(int steps, bool finely);
    void pickColor();
    void extractUniform();
    void rename();
    void goToDefinition();
    void goToFunction();
    void goToLine();
    /// Takes the caret back to where its last jump began.
    void goBack();

Q_SIGNALS:
    void reported(const QString& status);
    void uniformAdded();

private:
    Scrubber& scrubber() const;
    void jump(const Location& place);
    /// Makes the change in all files and in the scene, as one undo step.
    void apply(
        const QString& what, const language::Change& change,
        const std::function<void(Scene&)>& toScene = [](Scene&) {}, const StepEffect& effect = {});

    Workspace m_workspace;
    EditorTabs& m_tabs;
    LanguageService m_language;
    std::vector<Location> m_trail;
};

} // namespace lambent
