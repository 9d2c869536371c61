#pragma once

#include "panels/Inspector.h"

namespace lambent {

/// For the status bar: names the dialect, and has a menu to overrule it.
QWidget* makeDialectButton(const Workspace& workspace, QWidget* parent);

} // namespace lambent
