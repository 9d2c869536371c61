#pragma once

#include "panels/Inspector.h"

namespace lambent {

/// A row for an object, and one for each material of its model, that tells and changes which shader draws it.
class ShaderChooser : public QWidget {
public:
    ShaderChooser(const Workspace& workspace, QWidget* parent);

    void showObject(int object);

private:
    struct Row {
        QWidget* widget = nullptr;
        QComboBox* box = nullptr;
    };

    Row makeRow(const QString& material);
    void choose(const QString& material, const QString& choice);
    void give(const QString& material, const Program& program);

    Workspace m_workspace;
    int m_object = 0;
    QStringList m_materials; ///< The empty name stands for the whole object.
    std::vector<Row> m_rows;
};

} // namespace lambent
