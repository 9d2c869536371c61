#include "panels/ModelContents.h"

#include "assets/Rig.h"
#include "document/MaterialEdits.h"
#include "fields/Field.h"
#include "look/Widgets.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>
#include <QPushButton>

namespace lambent {

ModelContents::ModelContents(Document& document, QWidget* parent)
    : QWidget(parent), m_document(document), m_clips(makeDropdown(this)), m_cameras(makeDropdown(this)),
      m_lights(new QPushButton("Use the file's", this)), m_note(mutedLabel({}, this))
{
    auto* rows = new QVBoxLayout(this);
    rows->setContentsMargins({});
    rows->setSpacing(3);
    for (const auto& [label, control] : {std::pair<const char*, QWidget*>("Animation", m_clips),
                                         {"Cameras", m_cameras},
                                         {"Lights", m_lights}}) {
        auto* row = new QWidget(this);
        layOutAsField(*row, label, control);
        rows->addWidget(row);
    }
    rows->addWidget(m_note);
    m_lights->setToolTip("Replace the scene's lights with those in the model's file");
    connect(m_clips, &QComboBox::activated, this, [this](int index) {
        m_document.history().set(keyOfObject(m_object) + ".animation",
                                 index == 0 ? QString() : m_clips->currentData().toString());
    });
    connect(m_cameras, &QComboBox::activated, this, [this](int index) {
        m_cameras->setCurrentIndex(0);
        if (index > 0)
            lookThroughModelCamera(m_document, m_object, static_cast<size_t>(index - 1));
    });
    connect(m_lights, &QPushButton::clicked, this, [this] {
        m_note->setText(takeModelLights(m_document, m_object) + '.');
        m_note->show();
    });
}

void ModelContents::showObject(int object)
{
    constexpr size_t mostListed = 100;
    const Model& model = modelOf(m_document.scene(), m_object = object);
    const std::shared_ptr<const Mesh> mesh = m_document.assets().assets().value(model.shape.source).mesh;
    if (std::exchange(m_source, model.shape.source) != m_source)
        m_note->hide();
    setVisible(mesh && (mesh->rig || !mesh->cameras.empty() || !mesh->lights.empty()));
    if (!mesh)
        return;
    showClips(model);
    std::vector<std::pair<QString, QVariant>> cameras{{"Look through…", 0}};
    for (size_t number = 1; number <= std::min(mesh->cameras.size(), mostListed); ++number)
        cameras.emplace_back(QString("Camera %1").arg(number), QVariant());
    showEntries(*m_cameras, cameras, 0);
    m_cameras->parentWidget()->setVisible(!mesh->cameras.empty());
    m_lights->parentWidget()->setVisible(!mesh->lights.empty());
}

void ModelContents::showClips(const Model& model)
{
    const std::shared_ptr<const Rig> rig = rigOf(model, m_document.assets().assets());
    m_clips->parentWidget()->setVisible(rig != nullptr);
    if (!rig)
        return;
    std::vector<std::pair<QString, QVariant>> entries;
    entries.reserve(rig->clips.size() + 1);
    for (const Rig::Clip& clip : rig->clips)
        entries.emplace_back(clip.name, clip.name);
    entries.emplace_back("None", noAnimation);
    const Rig::Clip* playing = rig->clipFor(model.animation);
    showEntries(*m_clips, entries, playing ? playing->name : noAnimation);
}

} // namespace lambent
