#pragma once

#include "panels/Inspector.h"

namespace lambent {

/// A row that tells and changes which shader draws an object, or its parts with one material.
class ShaderChooser : public QWidget {
public:
    ShaderChooser(const Workspace& workspace, QWidget* parent);

    /// The empty name stands for the whole object.
    void showPlace(int object, const QString& material);

private:
    void choose(const QString& choice);
    void give(int object, const QString& material, const Program& program);

    Workspace m_workspace;
    QComboBox* m_box;
    int m_object = 0;
    QString m_material;
};

} // namespace lambent
