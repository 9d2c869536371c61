#pragma once

#include "window/WindowParts.h"

class QToolButton;

namespace lambent {

class Gallery;

/// The Presets menu, and the tool bar's button that names the open preset and shows the gallery.
class PresetCommands : public QObject {
    Q_OBJECT
public:
    PresetCommands(const WindowParts& parts, QToolBar& toolBar);

    /// Opens the preset that many places further on in the gallery.
    void stepPreset(int step);

private:
    void showGallery();
    void followDocument();

    const WindowParts& m_parts;
    QToolButton* m_presetButton = nullptr;
    Gallery* m_gallery = nullptr; ///< It is made when it is first shown.
};

} // namespace lambent
