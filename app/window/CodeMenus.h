#pragma once

class QMenu;

namespace lambent {

class CodeCommands;
class EditorTabs;
class FindBar;
class ProblemsPanel;
class TextSupply;

/// What the commands about text work on.
struct CodeSide {
    EditorTabs& tabs;
    FindBar& findBar;
    ProblemsPanel& problems;
    CodeCommands& coding;
    TextSupply& texts;
};

/// Finding, and moving lines about.
void addTextCommands(QMenu& menu, const CodeSide& side);
/// Fills the Code menu, and gives the editors their context menu.
void fillCodeMenu(QMenu& menu, const CodeSide& side);

} // namespace lambent
