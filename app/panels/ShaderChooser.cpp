#include "panels/ShaderChooser.h"

#include "document/PassEdits.h"
#include "look/Widgets.h"
#include "scene/Presets.h"
#include "scene/SceneDescription.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QFileDialog>
#include <QLabel>

namespace lambent {
namespace {

/// The presets whose whole point is one surface, with their titles.
constexpr auto looks = std::to_array<std::pair<const char*, const char*>>({{"hologram", "Hologram"},
                                                                           {"dissolve", "Dissolve"},
                                                                           {"transparency", "Transparent"},
                                                                           {"toon", "Toon"},
                                                                           {"pbr", "PBR"},
                                                                           {"unlit", "Unlit"}});

const Model& modelOf(const Scene& scene, int object)
{
    return object <= 0 ? scene.model : scene.props.at(static_cast<size_t>(object - 1)).model;
}

QStringList materialsOf(const Document& document, int object)
{
    // The model as a whole is what the main program is for.
    QStringList names = object != 0 ? QStringList{QString()} : QStringList();
    if (object == floorIndex)
        return names;
    const Model& model = modelOf(document.scene(), object);
    for (const auto& [name, own] : model.materials)
        names << name;
    if (const auto mesh = document.assets().assets().value(model.shape.source).mesh)
        for (const Part& part : mesh->parts)
            if (!part.materialName.isEmpty() && names.size() < maxMaterialPrograms &&
                !names.contains(part.materialName))
                names << part.materialName;
    names.sort();
    return names;
}

} // namespace

ShaderChooser::ShaderChooser(const Workspace& workspace, QWidget* parent)
    : QWidget(parent), m_workspace(workspace)
{
    auto* rows = new QVBoxLayout(this);
    rows->setContentsMargins({});
    rows->setSpacing(3);
}

void ShaderChooser::showObject(int object)
{
    m_object = object;
    if (const QStringList materials = materialsOf(m_workspace.document, object);
        std::exchange(m_materials, materials) != materials) {
        for (const Row& row : std::exchange(m_rows, {})) {
            row.widget->hide();
            row.widget->deleteLater();
        }
        for (const QString& material : materials)
            m_rows.push_back(makeRow(material));
    }
    setVisible(!m_rows.empty());
    for (size_t index = 0; const QString& material : std::as_const(m_materials)) {
        const Program* own = findProgram(m_workspace.document.scene(), programNameOf(object, material));
        std::vector<std::pair<QString, QVariant>> entries{
            {material.isEmpty() || object == 0 ? "Main shader" : "The object's shader", "main"}};
        if (own && own->hasShaders())
            entries.emplace_back(fileNameOf(lastStageFirst(own->shaders).first()), "own");
        entries.emplace_back("A copy of the main shader", "copy");
        for (const auto& [id, title] : looks)
            entries.emplace_back(title, id);
        entries.emplace_back("Choose files…", "files");
        showEntries(*m_rows[index++].box, entries, "own");
    }
}

ShaderChooser::Row ShaderChooser::makeRow(const QString& material)
{
    const Row row{new QWidget(this), makeDropdown(this)};
    const int width = Field::labelWidth(fontMetrics());
    QLabel* label = mutedLabel(
        material.isEmpty() ? "Shader" : fontMetrics().elidedText(material, Qt::ElideMiddle, width), this);
    label->setFixedWidth(width);
    row.box->setAccessibleName(material.isEmpty() ? "Shader of the object" : "Shader of " + material);
    row.box->setMaxVisibleItems(12);
    row.widget->setToolTip(plainToolTip(material.isEmpty()
                                            ? "The shader that draws this object"
                                            : "The shader that draws the parts with the material " + material));
    auto* line = new QHBoxLayout(row.widget);
    line->setContentsMargins({});
    line->setSpacing(4);
    line->addWidget(label);
    line->addWidget(row.box, 1);
    layout()->addWidget(row.widget);
    connect(row.box, &QComboBox::activated, this, [this, material, box = row.box] {
        choose(material, box->currentData().toString());
        showObject(m_object);
    });
    return row;
}

void ShaderChooser::choose(const QString& material, const QString& choice)
{
    Document& document = m_workspace.document;
    if (choice == "own") {
        m_workspace.selection.selectProgram(programNameOf(m_object, material));
    } else if (choice == "main") {
        give(material, {});
    } else if (choice == "copy") {
        const QString stem = m_object == floorIndex ? "floor"
                             : m_object == 0        ? "part"
                                                    : QString("prop-%1").arg(m_object);
        try {
            give(material, copyOfMainProgram(document, stem));
        } catch (const Failure& failure) {
            showError(this, "The main shader could not be copied.", failure.diagnostic().text);
        }
    } else if (choice != "files") {
        give(material, readPreset(choice));
    } else {
        auto* dialog = new QFileDialog(this, "Choose the shader's files", document.folder(),
                                       fileFilter("Shaders", shaderSuffixes()));
        dialog->setAttribute(Qt::WA_DeleteOnClose);
        dialog->setFileMode(QFileDialog::ExistingFiles);
        connect(dialog, &QFileDialog::filesSelected, this, [this, material](const QStringList& files) {
            try {
                Program program{.shaders = shadersFrom(files)};
                m_workspace.document.saved().notePicked(lastStageFirst(program.shaders));
                give(material, program);
            } catch (const Failure& failure) {
                showError(this, "That could not be used.", failure.diagnostic().text);
            }
        });
        dialog->open();
    }
}

void ShaderChooser::give(const QString& material, const Program& program)
{
    giveProgram(m_workspace.document.history(), m_object, material, program);
    m_workspace.selection.selectProgram(program.hasShaders() ? programNameOf(m_object, material) : mainName);
}

} // namespace lambent
