#include "teaching/PinnedPanel.h"

#include "panels/PropertyForm.h"

#include <QBoxLayout>
#include <QLabel>

namespace lambent {
namespace {

/// "lights.1" as "light 2".
QString ownerOf(const QString& section)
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
    : ShaderPanel(workspace, parent), m_rows(add(new QWidget(this)))
{
    auto* rows = new QVBoxLayout(m_rows);
    rows->setContentsMargins({});
    rows->setSpacing(3);
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Maximum);
}

glsl::Controls PinnedPanel::controls() const
{
    glsl::Controls pinned = ShaderPanel::controls();
    std::erase_if(pinned, [this](const glsl::Control& control) {
        return !scene().pinned.contains("uniforms." + control.name);
    });
    return pinned;
}

void PinnedPanel::refresh(const Section& root)
{
    ShaderPanel::refresh(root);
    note().hide();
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
                ownerOf(section).isEmpty() || (section == "lights.0" && scene().lights.size() == 1);
            form->takeOver(info.key, isPlain ? info.label : QString("%1, %2").arg(info.label, ownerOf(section)),
                           {});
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
