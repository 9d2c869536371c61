#include "teaching/PinnedPanel.h"

#include "panels/PropertyForm.h"

#include <QBoxLayout>
#include <QLabel>

namespace lambent {
namespace {

/// "lights.1" as "light 2".
QString ownerLabelOf(const QString& section)
{
    const QString list = section.section('.', 0, 0);
    if (list == "lights" || list == "props")
        return QString("%1 %2").arg(list.chopped(1)).arg(section.section('.', 1, 1).toInt() + 1);
    return list == "floorMaterial"                                          ? "floor"
           : list == "ambient" || list == "environment" || list == "camera" ? list
                                                                            : QString();
}

} // namespace

PinnedPanel::PinnedPanel(const Workspace& workspace, QWidget* parent)
    : ControlsPanel(workspace, parent), m_rows(new QWidget(this))
{
    placeRows();
    auto* rows = new QVBoxLayout(add(m_rows));
    rows->setContentsMargins({});
    rows->setSpacing(3);
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Maximum);
}

void PinnedPanel::refresh(const Section& root)
{
    std::vector<Row> pinned;
    for (const ProgramPlace& place : placesInUse(scene()))
        std::ranges::copy_if(rowsOf(place), std::back_inserter(pinned), [this](const Row& row) {
            return !row.control.isSampler() &&
                   scene().pinned.contains(row.path + "uniforms." + row.control.name);
        });
    showRows(std::move(pinned), root);
    QStringList keys = scene().pinned.mid(0, 32);
    keys.removeIf([&root](const QString& key) {
        return root.property(key) == nullptr || root.property(key)->info.kind == PropertyKind::Texts;
    });
    if (std::exchange(m_keys, keys) != keys) {
        for (const auto& [form, section] : std::exchange(m_forms, {})) {
            form->hide();
            form->deleteLater();
        }
        for (const QString& key : std::as_const(keys)) {
            const QString section = key.contains('.') ? key.section('.', 0, -2) : QString();
            const PropertyInfo& info = root.property(key)->info;
            auto* form = new PropertyForm(workspace(), m_rows, {info.key});
            const bool isPlain =
                ownerLabelOf(section).isEmpty() || (section == "lights.0" && scene().lights.size() == 1);
            form->takeOver(info.key,
                           isPlain ? info.label : QString("%1, %2").arg(info.label, ownerLabelOf(section)), {});
            m_rows->layout()->addWidget(form);
            m_forms.emplace_back(form, section);
        }
    }
    for (const auto& [form, section] : m_forms)
        form->refresh(root, section);
    widget()->layout()->activate();
    updateGeometry();
}

} // namespace lambent
