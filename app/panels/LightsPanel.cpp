#include "panels/LightsPanel.h"

#include "document/Edits.h"
#include "look/Theme.h"
#include "look/Widgets.h"
#include "scene/Pose.h"
#include "viewport/LightGizmos.h"

#include <QBoxLayout>
#include <QListWidget>
#include <QMenu>
#include <QToolButton>

namespace lambent {
namespace {

constexpr std::array typeNames{"Point", "Directional", "Spot"};

QString nameOf(LightType type)
{
    return typeNames[static_cast<size_t>(type)];
}

} // namespace

LightsPanel::LightsPanel(const Workspace& workspace, QWidget* parent)
    : Inspector(workspace, parent), m_bake(new QToolButton(this)),
      m_add(iconButton("add", "Add a light", this)), m_remove(iconButton("remove", "Remove this light", this)),
      m_list(new QListWidget(this)), m_form(new PropertyForm(workspace, this))
{
    m_bake->setProperty("framed", true);
    m_bake->setFocusPolicy(Qt::StrongFocus);
    m_bake->setToolTip("Render the static lights into the lightmap");
    m_add->setPopupMode(QToolButton::InstantPopup);
    m_add->setMenu(new QMenu(m_add));
    for (const LightType type : {LightType::Point, LightType::Directional, LightType::Spot}) {
        m_add->menu()->addAction(icon(nameOf(type).toLower()), nameOf(type), this, [this, type] {
            addLight(history(), type);
            this->workspace().selection.selectLight(static_cast<int>(scene().lights.size()) - 1);
        });
    }
    m_list->setAccessibleName("Lights");
    m_list->setIconSize({16, 16});
    m_list->setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_form->omit("enabled");

    auto* buttons = new QVBoxLayout;
    buttons->setSpacing(0);
    for (QWidget* button : {m_add, m_remove})
        buttons->addWidget(button);
    buttons->addStretch();
    auto* row = new QHBoxLayout(add(new QWidget(this)));
    row->setContentsMargins({});
    row->addWidget(m_list, 1, Qt::AlignTop);
    row->addLayout(buttons);
    m_bake->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    add(m_bake);
    add(m_form);

    connect(m_bake, &QToolButton::clicked, this, [this] { bakeLights(history()); });
    connect(m_list, &QListWidget::currentRowChanged, &workspace.selection, &Selection::selectLight);
    connect(m_list, &QListWidget::itemChanged, this, [this](const QListWidgetItem* item) {
        history().set(QString("lights.%1.enabled").arg(m_list->row(item)), item->checkState() == Qt::Checked);
    });
    connect(m_remove, &QToolButton::clicked, this, [this] { removeLight(history(), m_list->currentRow()); });
}

void LightsPanel::refresh(const Section& root)
{
    refreshList();
    m_add->setEnabled(scene().lights.size() < maxLights);
    m_remove->setEnabled(m_list->currentRow() >= 0);
    m_form->refresh(root, QString("lights.%1").arg(m_list->currentRow()));

    const Bake now = bakeOf(scene());
    m_bake->setVisible(workspace().preview.hasPicture() && workspace().preview.reads("lambentLightmap"));
    m_bake->setEnabled(now != scene().bake && !(now.lights.empty() && scene().bake.lights.empty()));
    m_bake->setText(m_bake->isEnabled()  ? "Bake"
                    : now.lights.empty() ? "No static light to bake"
                                         : "The bake is up to date");
}

void LightsPanel::refreshList()
{
    const QSignalBlocker blocker(m_list);
    const auto count = static_cast<int>(scene().lights.size());
    m_list->model()->removeRows(count, m_list->count() - count);
    for (int i = 0; const Light& light : scene().lights) {
        if (i == m_list->count())
            m_list->addItem(QString());
        QListWidgetItem& item = *m_list->item(i++);
        // A white icon would vanish on the light theme.
        const QColor hue = lightColor(placedLight(light, scene(), 0), scene().display.srgb);
        item.setIcon(icon(nameOf(light.type).toLower(), hue.hsvSaturationF() > 0.2F
                                                            ? QColor::fromHslF(hue.hslHueF(), 0.85F, 0.55F)
                                                            : QColor()));
        item.setText(QString("%1  %2%3").arg(i).arg(nameOf(light.type), light.isStatic ? ", static" : ""));
        item.setCheckState(light.enabled ? Qt::Checked : Qt::Unchecked);
    }
    m_list->setCurrentRow(std::min(workspace().selection.light(), count - 1));
    m_list->setFixedHeight(count > 0 ? count * m_list->sizeHintForRow(0) + 2 : 0);
    if (count > 0)
        workspace().selection.selectLight(m_list->currentRow());
}

} // namespace lambent
