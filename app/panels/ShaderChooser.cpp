#include "panels/ShaderChooser.h"

#include "document/PassEdits.h"
#include "look/Widgets.h"
#include "scene/Presets.h"
#include "scene/SceneDescription.h"

#include <QComboBox>
#include <QFileDialog>

namespace lambent {
namespace {

/// The presets whose whole point is one surface, with their titles.
constexpr auto looks = std::to_array<std::pair<const char*, const char*>>({{"hologram", "Hologram"},
                                                                           {"dissolve", "Dissolve"},
                                                                           {"transparency", "Transparent"},
                                                                           {"toon", "Toon"},
                                                                           {"pbr", "PBR"},
                                                                           {"showcase", "Showcase"},
                                                                           {"unlit", "Unlit"}});

} // namespace

ShaderChooser::ShaderChooser(const Workspace& workspace, QWidget* parent)
    : QWidget(parent), m_workspace(workspace), m_box(makeDropdown(this))
{
    layOutAsField(*this, "Shader", m_box);
    m_box->setMaxVisibleItems(12);
    connect(m_box, &QComboBox::activated, this, [this] {
        choose(m_box->currentData().toString());
        showPlace(m_object, m_material);
    });
}

void ShaderChooser::showPlace(int object, const QString& material)
{
    m_object = object;
    m_material = material;
    m_box->setAccessibleName(material.isEmpty() ? "Shader of the object" : "Shader of " + material);
    setToolTip(plainToolTip(material.isEmpty()
                                ? "The shader that draws this object"
                                : "The shader that draws the parts with the material " + material));
    const Program* own = findProgram(m_workspace.document.scene(), programNameOf(object, material));
    std::vector<std::pair<QString, QVariant>> entries{
        {material.isEmpty() || object == 0 ? "Main shader" : "The object's shader", "main"}};
    if (own && own->hasShaders())
        entries.emplace_back(fileNameOf(lastStageFirst(own->shaders).first()), "own");
    entries.emplace_back("A copy of the main shader", "copy");
    for (const auto& [id, title] : looks)
        entries.emplace_back(title, id);
    entries.emplace_back("Choose files…", "files");
    showEntries(*m_box, entries, "own");
}

void ShaderChooser::choose(const QString& choice)
{
    Document& document = m_workspace.document;
    if (choice == "own") {
        m_workspace.selection.selectProgram(programNameOf(m_object, m_material));
    } else if (choice == "main") {
        give(m_object, m_material, {});
    } else if (choice == "copy") {
        const QString stem = m_object == floorIndex ? "floor"
                             : m_object == 0        ? "part"
                                                    : QString("prop-%1").arg(m_object);
        try {
            give(m_object, m_material, copyOfMainProgram(document, stem));
        } catch (const Failure& failure) {
            showError(this, "The main shader could not be copied.", failure.diagnostic().text);
        }
    } else if (choice != "files") {
        give(m_object, m_material, readPreset(choice));
    } else {
        auto* dialog = new QFileDialog(this, "Choose the shader's files", document.folder(),
                                       fileFilter("Shaders", shaderSuffixes()));
        dialog->setAttribute(Qt::WA_DeleteOnClose);
        dialog->setFileMode(QFileDialog::ExistingFiles);
        connect(dialog, &QFileDialog::filesSelected, this,
                [this, object = m_object, material = m_material](const QStringList& files) {
                    try {
                        Program program{.shaders = shadersFrom(files)};
                        m_workspace.document.saved().notePicked(lastStageFirst(program.shaders));
                        give(object, material, program);
                    } catch (const Failure& failure) {
                        showError(this, "That could not be used.", failure.diagnostic().text);
                    }
                });
        dialog->open();
    }
}

void ShaderChooser::give(int object, const QString& material, const Program& program)
{
    giveProgram(m_workspace.document.history(), object, material, program);
    m_workspace.selection.selectProgram(program.hasShaders() ? programNameOf(object, material) : mainName);
}

} // namespace lambent
