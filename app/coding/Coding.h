#pragma once

#include "coding/Adviser.h"
#include "document/Preferences.h"

namespace lambent {

class Assistant;
class EditorTabs;
class Scrubber;

/// Equips each editor, and carries out the commands that have to understand the code.
class Coding : public QObject {
    Q_OBJECT
public:
    /// Belongs to `tabs`. `preferences` must outlive it.
    Coding(const Workspace& workspace, EditorTabs& tabs, const Preferences& preferences);

    // These want a current editor.
    Assistant& assistant() const;
    void nudge(int steps, bool finely);
    void pickColor();
    void extractUniform();
    void rename();
    void goToDefinition();
    void goToFunction();
    void goToLine();
    /// To where the last of those three jumps began.
    void goBack();

Q_SIGNALS:
    void reported(const QString& status);
    void uniformAdded();

private:
    Scrubber& scrubber() const;
    void jump(const Location& place);
    /// One undo step, in all files and the scene.
    void apply(
        const QString& what, const language::Change& change,
        const std::function<void(Scene&)>& toScene = [](Scene&) {});

    Workspace m_workspace;
    EditorTabs& m_tabs;
    Adviser m_adviser;
    std::vector<Location> m_trail;
};

} // namespace lambent
