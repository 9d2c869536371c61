#pragma once

#include "panels/Inspector.h"

class QComboBox;

namespace lambent {

/// A row that chooses which of its file's animations an object plays. It is hidden if there are none.
class ClipChooser : public QWidget {
    Q_OBJECT
public:
    ClipChooser(Document& document, QWidget* parent);

    /// 0 is the model, and props count from 1.
    void showObject(int object);

private:
    Document& m_document;
    QComboBox* m_clips;
    int m_object = 0;
};

} // namespace lambent
