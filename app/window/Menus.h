#pragma once

#include "window/WindowLayout.h"

// The menus that need no state of their own. Each function adds one to the menu bar, and its most used commands
// to the tool bar.

namespace lambent {

void makeFileMenu(const WindowParts& parts, QToolBar& toolBar);
/// Adds the Code menu too.
void makeEditMenu(const WindowParts& parts, QToolBar& toolBar);
void makeSceneMenu(const WindowParts& parts, QMenu& stages);
/// Adds the Inspect menu too.
void makeViewMenu(const WindowParts& parts, WindowLayout& layout, QToolBar& toolBar);
void makeHelpMenu(const WindowParts& parts);

} // namespace lambent
