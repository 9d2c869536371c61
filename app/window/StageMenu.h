#pragma once

#include "window/WindowParts.h"

#include <QMenu>

namespace lambent {

/// Adds and removes a scene's stages, or a sketch's buffers. It is filled each time that it is shown.
class StageMenu : public QMenu {
    Q_OBJECT
public:
    explicit StageMenu(const WindowParts& parts);

private:
    void listStages();
    void listSketchParts();

    const WindowParts& m_parts;
    QMenu* m_passes;
};

} // namespace lambent
