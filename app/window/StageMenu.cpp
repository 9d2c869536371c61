#include "window/StageMenu.h"

#include "document/Edits.h"
#include "panels/EditorTabs.h"
#include "panels/PassesPanel.h"
#include "window/MenuCommand.h"

namespace lambent {

StageMenu::StageMenu(const WindowParts& parts)
    : QMenu("&Stages", &parts.window), m_parts(parts), m_passes(new QMenu("Add a &Pass", &parts.window))
{
    listPassTemplates(*m_passes, parts.workspace);
    connect(this, &QMenu::aboutToShow, this, &StageMenu::listStages);
}

void StageMenu::listStages()
{
    clear();
    const Scene& scene = m_parts.document().scene();
    const ProgramPlace place = m_parts.workspace.selection.placeIn(scene);
    const auto offer = [&](Stage stage, const QString& name) {
        const bool present = !findProgram(scene, place.name)->shaders[stage].isEmpty();
        addCommand(*this, present ? "remove" : "add", (present ? "Remove " : "Add ") + name, {},
                   [this, stage, present, program = place.name] {
                       if (present) {
                           removeStage(m_parts.document(), stage, program);
                       } else {
                           addStage(m_parts.document(), stage, program);
                           m_parts.tabs->reveal(
                               findProgram(m_parts.document().scene(), program)->shaders[stage]);
                       }
                   });
    };
    const SharedSource& source = m_parts.preview().latestBuild().source;
    const bool sketch = source && source->dialect == Dialect::Shadertoy;
    if (place.pass ? scene.passes[*place.pass].draw == Draw::Objects : !sketch || place.object) {
        offer(Stage::TessEvaluation, "&Tessellation Shaders");
        offer(Stage::Geometry, "&Geometry Shader");
    }
    if (sketch || !m_parts.document().scene().sketch.all().isEmpty())
        listSketchParts();
    addSeparator();
    addMenu(m_passes);
    addCommand(*this, "open", "&Use Shader Files…", {}, [this] { m_parts.files.chooseShaderByDialog(); });
}

void StageMenu::listSketchParts()
{
    const SketchPaths& sketch = m_parts.document().scene().sketch;
    const auto offer = [this](std::optional<size_t> buffer, bool present, const QString& name) {
        addCommand(*this, present ? "remove" : "add", (present ? "Remove " : "Add ") + name, {},
                   [this, buffer, present] {
                       (present ? removeSketchPart : addSketchPart)(m_parts.document(), buffer);
                       const SketchPaths& now = m_parts.document().scene().sketch;
                       m_parts.tabs->reveal(buffer ? now.buffers[*buffer] : now.common);
                   });
    };
    offer(std::nullopt, !sketch.common.isEmpty(), "C&ommon");
    for (size_t i = 0; i < bufferCount; ++i)
        offer(i, !sketch.buffers[i].isEmpty(), "Buffer &" + bufferKey(i).right(1));
}

} // namespace lambent
