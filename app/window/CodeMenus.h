#pragma once

class QMenu;

namespace lambent {

class Coding;
class EditorTabs;
class FindBar;
class ProblemsPanel;
class TextSupply;

/// What the commands about text work on.
struct CodeSide {
    EditorTabs& tabs;
    FindBar& findBar;
    ProblemsPanel& problems;
    Coding& coding;
    TextSupply& texts;
};

/// Finding, and moving lines about.
void addTextCommands(QMenu& menu, const CodeSide& side);
/// Also gives the editors their context menu.
void fillCodeMenu(QMenu& menu, const CodeSide& side);

} // namespace lambent
