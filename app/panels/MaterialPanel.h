#pragma once

#include "panels/MapList.h"
#include "panels/PropertyForm.h"
#include "panels/ShaderChooser.h"

class QListWidget;
class QPushButton;

namespace lambent {

/// The selected object's materials with their maps, and the ambient light.
class MaterialPanel : public Inspector {
    Q_OBJECT
public:
    MaterialPanel(const Workspace& workspace, QWidget* parent);

protected:
    void refresh(const Section& root) override;

private:
    void addMapButton();
    void listMaterials(const QStringList& names);
    void showValues(const Section& root);

    MaterialPlace m_place;
    QComboBox* m_objects;
    ShaderChooser* m_objectShader;
    PropertyForm* m_ownMaterial;
    QListWidget* m_list;
    ShaderChooser* m_materialShader;
    MapList* m_maps;
    PropertyForm* m_values;
    QPushButton* m_reset = nullptr;
    PropertyForm* m_ambient = nullptr;
};

} // namespace lambent
