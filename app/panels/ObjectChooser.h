#pragma once

#include "preview/Selection.h"

class QComboBox;
class QWidget;

namespace lambent {

/// A dropdown that selects the model, a prop or the floor.
QComboBox* makeObjectChooser(Selection& selection, QWidget* parent);

/// Returns the selected object, or the model if that one is not listed.
int listObjects(QComboBox& chooser, const Scene& scene, int selected, bool withFloor);

} // namespace lambent
