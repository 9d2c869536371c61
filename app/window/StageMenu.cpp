#include "window/StageMenu.h"

#include "document/Edits.h"
#include "panels/EditorTabs.h"
#include "window/MenuCommand.h"

namespace lambent {

StageMenu::StageMenu(const WindowParts& parts) : QMenu("&Stages", &parts.window), m_parts(parts)
{
    connect(this, &QMenu::aboutToShow, this, &StageMenu::listStages);
}

void StageMenu::listStages()
{
    clear();
    const auto offer = [this](Stage stage, const QString& name) {
        const bool present = !m_parts.document().scene().shaders[stage].isEmpty();
        addCommand(*this, present ? "remove" : "add", (present ? "Remove " : "Add ") + name, {},
                   [this, stage, present] {
                       if (present) {
                           removeStage(m_parts.document(), stage);
                       } else {
                           addStage(m_parts.document(), stage);
                           m_parts.tabs->reveal(m_parts.document().scene().shaders[stage]);
                       }
                   });
    };
    const SharedSource& source = m_parts.preview().latestBuild().source;
    const bool sketch = source && source->dialect == Dialect::Shadertoy;
    if (!sketch) {
        offer(Stage::TessEvaluation, "&Tessellation Shaders");
        offer(Stage::Geometry, "&Geometry Shader");
    }
    if (sketch || !m_parts.document().scene().sketch.all().isEmpty())
        listSketchParts();
    addSeparator();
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
