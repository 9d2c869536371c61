#pragma once

#include "base/UniformValue.h"
#include "linking/Reads.h"
#include "scene/Scene.h"

#include <QRect>

namespace lambent {

/// A part of the picture in which the scene is drawn once.
struct Pane {
    QRect rect; ///< In pixels from the top left.
    QString label;
    UniformValues switches;
};

/// One for the whole picture, or four where the terms are shown and the shader has switches for them.
std::vector<Pane> panesOf(const Display& display, const glsl::Reads& reads, QSize size);

} // namespace lambent
