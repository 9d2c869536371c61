#pragma once

#include <QString>

#include <functional>

class QMainWindow;

namespace lambent {

/// Lists every command of the window's menus, and every preset, to be searched.
void showCommandPalette(QMainWindow& window, const std::function<void(const QString&)>& openPreset);

} // namespace lambent
