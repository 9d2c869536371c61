#include "panels/ScenePanels.h"

#include "document/Edits.h"
#include "look/Widgets.h"
#include "panels/ModelContents.h"
#include "panels/ObjectChooser.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QToolButton>

namespace lambent {

ObjectsPanel::ObjectsPanel(const Workspace& workspace, QWidget* parent)
    : Inspector(workspace, parent), m_objects(makeObjectChooser(workspace.selection, this)),
      m_add(iconButton("add", "Add a prop", this)), m_remove(iconButton("remove", "Remove this prop", this))
{
    auto* row = new QHBoxLayout(add(new QWidget(this)));
    row->setContentsMargins({});
    row->setSpacing(2);
    row->addWidget(m_objects, 1);
    row->addWidget(m_add);
    row->addWidget(m_remove);
    m_object = add(new PropertyForm(workspace, this));
    m_contents = add(new ModelContents(workspace.document, this));
    m_floor = add(new PropertyForm(workspace, this, {"floor", "floorHeight"}));
    addHeading("Environment");
    m_environment = add(new PropertyForm(workspace, this));
    m_faces = add(new PropertyForm(workspace, this));
    addHeading("About");
    m_about = add(new PropertyForm(workspace, this, {"title", "description"}));

    connect(m_add, &QToolButton::clicked, this, [this] {
        addProp(history());
        this->workspace().selection.selectObject(static_cast<int>(scene().props.size()));
    });
    connect(m_remove, &QToolButton::clicked, this,
            [this] { removeProp(history(), m_objects->currentIndex() - 1); });
}

void ObjectsPanel::refresh(const Section& root)
{
    const int object = listObjects(*m_objects, scene(), workspace().selection.object(), false);
    m_add->setEnabled(scene().props.size() < maxProps);
    m_remove->setEnabled(object > 0);
    m_object->refresh(root, keyOfObject(object));
    m_contents->showObject(object);
    m_floor->refresh(root, {});
    m_environment->refresh(root, "environment");
    m_faces->refresh(root, "environment.faces");
    m_about->refresh(root, {});
}

ViewPanel::ViewPanel(const Workspace& workspace, QWidget* parent) : Inspector(workspace, parent)
{
    m_display = add(new PropertyForm(workspace, this));
    addHeading("Camera");
    m_camera = add(new PropertyForm(workspace, this));
    addHeading("Endless loops");
    m_loops = add(new PropertyForm(workspace, this, {"loopBudget"}));
}

void ViewPanel::refresh(const Section& root)
{
    m_display->refresh(root, "display");
    m_camera->refresh(root, "camera");
    m_loops->refresh(root, {});
}

} // namespace lambent
