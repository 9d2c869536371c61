#include "panels/ScenePanels.h"

#include "document/Edits.h"
#include "look/Widgets.h"
#include "panels/ClipChooser.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>
#include <QToolButton>

namespace lambent {
namespace {

QComboBox* makeObjectChooser(Selection& selection, QWidget* parent)
{
    auto* chooser = new QComboBox(parent);
    chooser->setAccessibleName("Object");
    chooser->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    QObject::connect(chooser, &QComboBox::activated, &selection,
                     [chooser, &selection] { selection.selectObject(chooser->currentData().toInt()); });
    return chooser;
}

/// Returns the selected object, or the model if that one is not listed.
int listObjects(QComboBox& chooser, const Scene& scene, int selected, bool withFloor)
{
    std::vector<std::pair<QString, QVariant>> entries{{"Model: " + fileNameOf(scene.model.shape.source), 0}};
    for (int object = 1; const Prop& prop : scene.props) {
        entries.emplace_back(QString("Prop %1: %2").arg(object).arg(fileNameOf(prop.model.shape.source)),
                             object);
        ++object;
    }
    if (withFloor && scene.floor)
        entries.emplace_back("Floor", Selection::floor);
    showEntries(chooser, entries, selected);
    return chooser.currentData().toInt();
}

QString pathOfObject(int object)
{
    return object <= 0 ? "model" : QString("props.%1").arg(object - 1);
}

} // namespace

MaterialPanel::MaterialPanel(const Workspace& workspace, QWidget* parent) : Inspector(workspace, parent)
{
    m_objects = add(makeObjectChooser(workspace.selection, this));
    m_shaders = add(new ShaderChooser(workspace, this));
    m_ownMaterial = add(new PropertyForm(workspace, this, {"ownMaterial"}));
    m_ownMaterialNote =
        add(mutedLabel("The model's file brings its own colors. Switch them off to use the ones below.", this));
    m_material = add(new PropertyForm(workspace, this));
    addHeading("Ambient light");
    m_ambient = add(new PropertyForm(workspace, this));
}

void MaterialPanel::refresh(const Section& root)
{
    const int object = listObjects(*m_objects, scene(), workspace().selection.object(), true);
    const Model& model = object <= 0 ? scene().model : scene().props[static_cast<size_t>(object - 1)].model;
    const auto mesh = workspace().document.assets().assets().value(model.shape.source).mesh;
    const bool hasOwn =
        object != Selection::floor && mesh &&
        std::ranges::any_of(mesh->parts, [](const Part& part) { return part.material.has_value(); });
    m_shaders->showObject(object);
    m_ownMaterial->refresh(root, hasOwn ? pathOfObject(object) : "none");
    m_ownMaterialNote->setVisible(hasOwn && model.ownMaterial);
    m_material->refresh(root, object == Selection::floor ? "floorMaterial"
                              : object == 0              ? "material"
                                                         : pathOfObject(object) + ".material");
    m_ambient->refresh(root, "ambient");
}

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
    m_clips = add(new ClipChooser(workspace.document, this));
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
    m_object->refresh(root, pathOfObject(object));
    m_clips->showObject(object);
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
