#pragma once

#include "panels/Inspector.h"

class QMenu;
class QToolBar;

namespace lambent {

class EditorTabs;

/// The commands that ask about the picture. Also keeps the probed values in the editors.
void fillInspectMenu(QMenu& menu, QToolBar& toolBar, const Workspace& workspace, EditorTabs& tabs);

} // namespace lambent
