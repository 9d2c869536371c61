#pragma once

#include "panels/PropertyForm.h"

class QComboBox;
class QToolButton;

namespace lambent {

class ModelContents;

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
    ModelContents* m_contents = nullptr;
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
