#pragma once

#include "document/Document.h"

#include <QWidget>

class QComboBox;
class QLabel;
class QPushButton;

namespace lambent {

/// A row for each thing that a model's file offers beside its shape: animations, cameras and lights.
class ModelContents : public QWidget {
public:
    ModelContents(Document& document, QWidget* parent);

    void showObject(int object);

private:
    void showClips(const Model& model);

    Document& m_document;
    QComboBox* m_clips;
    QComboBox* m_cameras;
    QPushButton* m_lights;
    QLabel* m_note;
    int m_object = 0;
    QString m_source;
};

} // namespace lambent
