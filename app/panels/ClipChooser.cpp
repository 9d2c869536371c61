#include "panels/ClipChooser.h"

#include "assets/Rig.h"
#include "fields/Field.h"
#include "look/Widgets.h"
#include "scene/ProgramPlaces.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>

namespace lambent {

ClipChooser::ClipChooser(Document& document, QWidget* parent)
    : QWidget(parent), m_document(document), m_clips(makeDropdown(this))
{
    QLabel* label = mutedLabel("Animation", this);
    label->setFixedWidth(Field::labelWidth(fontMetrics()));
    m_clips->setAccessibleName(label->text());
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->setSpacing(4);
    row->addWidget(label);
    row->addWidget(m_clips, 1);
    connect(m_clips, &QComboBox::activated, this, [this](int index) {
        m_document.history().set(keyOfObject(m_object) + ".animation",
                                 index == 0 ? QString() : m_clips->currentData().toString());
    });
}

void ClipChooser::showObject(int object)
{
    m_object = object;
    const Scene& scene = m_document.scene();
    const Model& model = object > 0 ? scene.props.at(static_cast<size_t>(object - 1)).model : scene.model;
    const std::shared_ptr<const Mesh> mesh = m_document.assets().assets().value(model.shape.source).mesh;
    setVisible(mesh && mesh->rig);
    if (!mesh || !mesh->rig)
        return;
    std::vector<std::pair<QString, QVariant>> entries;
    entries.reserve(mesh->rig->clips.size() + 1);
    for (const Rig::Clip& clip : mesh->rig->clips)
        entries.emplace_back(clip.name, clip.name);
    entries.emplace_back("None", noAnimation);
    const Rig::Clip* playing = mesh->rig->clipFor(model.animation);
    showEntries(*m_clips, entries, playing ? playing->name : noAnimation);
}

} // namespace lambent
