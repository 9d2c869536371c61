#pragma once

namespace lambent {

/// Whether a window could be opened. Qt would end the program if it tried without one.
bool hasDisplay();

/// Whether the picture may be a native window inside the main one. On Wayland it would swallow the mouse, and
/// only X11 has been tried.
bool allowsNativeChildWindows();

} // namespace lambent
