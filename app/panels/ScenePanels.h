#pragma once

#include "panels/PropertyForm.h"
#include "panels/ShaderChooser.h"

class QComboBox;
class QToolButton;

namespace lambent {

class ClipChooser;
/// The selected object's material, and the ambient light.
class MaterialPanel : public Inspector {
    Q_OBJECT
public:
    MaterialPanel(const Workspace& workspace, QWidget* parent);

protected:
    void refresh(const Section& root) override;

private:
    QComboBox* m_objects;
    ShaderChooser* m_shaders;
    QWidget* m_ownMaterialNote;
    PropertyForm* m_ownMaterial;
    PropertyForm* m_material;
    PropertyForm* m_ambient;
};

/// The model and props, the floor, the environment, and the scene's title.
class ObjectsPanel : public Inspector {
    Q_OBJECT
public:
    ObjectsPanel(const Workspace& workspace, QWidget* parent);

protected:
    void refresh(const Section& root) override;

private:
    QComboBox* m_objects;
    QToolButton* m_add;
    QToolButton* m_remove;
    PropertyForm* m_object;
    ClipChooser* m_clips = nullptr;
    PropertyForm* m_floor;
    PropertyForm* m_environment;
    PropertyForm* m_faces;
    PropertyForm* m_about;
};

/// The display and the camera.
class ViewPanel : public Inspector {
    Q_OBJECT
public:
    ViewPanel(const Workspace& workspace, QWidget* parent);

protected:
    void refresh(const Section& root) override;
    bool showsCamera() const override { return true; }

private:
    PropertyForm* m_display;
    PropertyForm* m_loops;
    PropertyForm* m_camera;
};

} // namespace lambent
