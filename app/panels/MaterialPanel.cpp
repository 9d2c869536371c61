#include "panels/MaterialPanel.h"

#include "base/Color.h"
#include "look/Widgets.h"
#include "panels/ObjectChooser.h"
#include "scene/MaterialDescription.h"

#include <QComboBox>
#include <QListWidget>
#include <QMenu>
#include <QPushButton>

namespace lambent {
namespace {

constexpr int iconSide = 20;
constexpr int mostRowsInSight = 6;

QPixmap swatchOf(const SettledMaterial& material)
{
    if (material.maps.contains(MapSlot::Diffuse) && !material.maps.at(MapSlot::Diffuse).image.isNull())
        return thumbnailOf(material.maps.at(MapSlot::Diffuse), 2 * iconSide);
    const glm::vec3 color = encodeSrgb(glm::clamp(material.values.diffuse, 0.0F, 1.0F));
    QPixmap swatch(2 * iconSide, 2 * iconSide);
    swatch.fill(QColor::fromRgbF(color.r, color.g, color.b));
    return swatch;
}

bool isChanged(const Model& model, const QString& material)
{
    return model.materials.contains(material) && model.materials.at(material).material != MaterialOverride();
}

} // namespace

MaterialPanel::MaterialPanel(const Workspace& workspace, QWidget* parent)
    : Inspector(workspace, parent), m_objects(add(makeObjectChooser(workspace.selection, this))),
      m_objectShader(add(new ShaderChooser(workspace, this))),
      m_ownMaterial(add(new PropertyForm(workspace, this, {"ownMaterial"}))),
      m_list(add(new QListWidget(this))), m_materialShader(add(new ShaderChooser(workspace, this))),
      m_maps(add(new MapList(workspace, this))), m_values(add(new PropertyForm(workspace, this)))
{
    m_list->setAccessibleName("Materials");
    m_list->setIconSize({iconSide, iconSide});
    m_list->setUniformItemSizes(true);
    m_list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    connect(m_list, &QListWidget::currentItemChanged, this, [this](const QListWidgetItem* item) {
        if (item)
            this->workspace().selection.selectMaterial(item->data(Qt::UserRole).toString());
    });
    m_values->redirect([this](const QString& key, const PropertyValue& value) {
        m_place.name.isEmpty() ? history().set(m_place.path() + '.' + key, value)
                               : setMaterialValue(history(), m_place, key, value);
    });
    addMapButton();
    m_reset = add(new QPushButton("Back to the file's material", this));
    connect(m_reset, &QPushButton::clicked, this, [this] { resetMaterial(history(), m_place); });
    addHeading("Ambient light");
    m_ambient = add(new PropertyForm(workspace, this));
}

void MaterialPanel::addMapButton()
{
    auto* button = new QPushButton("Add a map…", this);
    button->setToolTip("You can also drop a whole set of textures on the window");
    layOutAsField(*add(new QWidget(this)), "Maps", button);
    connect(button, &QPushButton::clicked, this, [this, button] {
        auto* menu = new QMenu(this);
        menu->setAttribute(Qt::WA_DeleteOnClose);
        for (const MapInfo& map : mapInfos)
            menu->addAction(QString(map.label) + "…", this,
                            [this, slot = map.slot] { m_maps->chooseFile(slot); });
        menu->popup(button->mapToGlobal(button->rect().bottomLeft()));
    });
}

void MaterialPanel::refresh(const Section& root)
{
    const Document& document = workspace().document;
    const int object = listObjects(*m_objects, scene(), workspace().selection.object(), true);
    const QStringList names = materialsOf(document, object);
    m_place = {object, workspace().selection.materialIn(names)};
    const Model& model = modelOf(scene(), object);
    const auto mesh =
        object == floorIndex ? nullptr : document.assets().assets().value(model.shape.source).mesh;

    // The model as a whole is what the main program is for.
    m_objectShader->setVisible(object != 0);
    m_objectShader->showPlace(object, {});
    m_ownMaterial->refresh(root, mesh && std::ranges::any_of(mesh->materials, &PartMaterial::isDefined)
                                     ? keyOfObject(object)
                                     : "none");
    listMaterials(names);
    m_materialShader->setVisible(!m_place.name.isEmpty());
    m_materialShader->showPlace(object, m_place.name);
    if (!model.ownMaterial)
        m_place.name.clear();
    showValues(root);
    m_maps->showMaterial(m_place);
    m_reset->setVisible(isChanged(model, m_place.name));
    m_ambient->refresh(root, "ambient");
}

void MaterialPanel::listMaterials(const QStringList& names)
{
    m_list->setVisible(names != QStringList{QString()});
    if (m_list->isHidden())
        return;
    const QSignalBlocker quiet(m_list);
    while (m_list->count() > names.size())
        std::unique_ptr<QListWidgetItem>(m_list->takeItem(m_list->count() - 1)).reset();
    const PictureLookup lookUp = [this](const QString& source) { return m_maps->pictureOf(source); };
    for (int row = 0; const QString& name : names) {
        if (row == m_list->count())
            m_list->addItem(QString());
        QListWidgetItem& item = *m_list->item(row++);
        const bool changed = isChanged(modelOf(scene(), m_place.object), name);
        item.setText(name.isEmpty() ? "The scene's material" : changed ? name + "  (changed)" : name);
        item.setData(Qt::UserRole, name);
        if (row > maxModelMaterials)
            continue;
        SettledMaterial material = materialAt(workspace().document, {m_place.object, name}, lookUp);
        const glm::vec3 color = material.values.diffuse;
        const QVariantList look{material.maps[MapSlot::Diffuse].image.cacheKey(), color.r, color.g, color.b};
        if (item.data(Qt::UserRole + 1) != look) {
            item.setData(Qt::UserRole + 1, look);
            item.setIcon(swatchOf(material));
        }
    }
    m_list->setCurrentRow(static_cast<int>(names.indexOf(m_place.name)));
    m_list->setFixedHeight(std::min(m_list->count(), mostRowsInSight) * m_list->sizeHintForRow(0) +
                           2 * m_list->frameWidth());
}

void MaterialPanel::showValues(const Section& root)
{
    if (m_place.name.isEmpty())
        return m_values->refresh(root, m_place.path());
    Material drawn = materialAt(workspace().document, m_place, [](const QString&) { return Asset(); }).values;
    const Section section = describeMaterial({}, drawn);
    m_values->refresh(&section, m_place.path());
}

} // namespace lambent
