#include "window/ProgramFocus.h"

#include "panels/EditorTabs.h"

#include <QScopedValueRollback>

namespace lambent {

ProgramFocus::ProgramFocus(const WindowParts& parts) : m_parts(parts), m_selection(parts.workspace.selection)
{
    connect(parts.tabs, &QTabWidget::currentChanged, this, &ProgramFocus::followTab);
    connect(&parts.preview(), &Preview::interfaceChanged, this, [this] {
        if (m_selection.file() != m_parts.tabs->caret().file ||
            !findProgram(m_parts.document().scene(), ownerOf(m_program)))
            followTab();
    });
    connect(&parts.document(), &Document::opened, this, [this] {
        const QScopedValueRollback leading(m_isLeading, true);
        m_selection.selectLight(0);
        m_selection.selectObject(0);
        m_selection.selectProgram(mainName);
        followTab();
    });
    connect(&m_selection, &Selection::changed, this, &ProgramFocus::followSelection);
    connect(&parts.preview().inspection(), &Inspection::changed, this, &ProgramFocus::followProbe);
}

void ProgramFocus::followTab()
{
    const QString file = m_parts.tabs->caret().file;
    m_selection.noteFile(file);
    const QStringList programs =
        programsWith(file, m_parts.document().scene(), m_parts.preview().latestBuild());
    if (programs.isEmpty() || programs.contains(m_selection.program()))
        return;
    const QScopedValueRollback leading(m_isLeading, true);
    m_selection.selectProgram(programs.first());
    turnProbeTo(programs.first());
}

void ProgramFocus::followSelection()
{
    const Scene& scene = m_parts.document().scene();
    const bool hasOtherObject = std::exchange(m_object, m_selection.object()) != m_selection.object();
    const bool hasOtherProgram = std::exchange(m_program, m_selection.program()) != m_selection.program();
    if (m_isLeading)
        return;
    if (hasOtherObject) {
        const Program* own = findProgram(scene, programNameOf(m_object));
        m_selection.selectProgram(own && own->hasShaders() ? programNameOf(m_object) : mainName);
    } else if (const Program* program = hasOtherProgram ? findProgram(scene, m_program) : nullptr) {
        const QString name = m_program;
        m_parts.tabs->reveal(lastStageFirst(program->shaders).value(0));
        turnProbeTo(name);
    }
}

void ProgramFocus::followProbe()
{
    const Answers& answers = m_parts.preview().inspection().answers();
    ProbeRequest asked = answers.asked.probeDetails;
    asked.spot.at = answers.asked.probe.value_or(QPointF(-1, -1));
    asked.focus.clear();
    if (!answers.trace || !answers.layer || std::exchange(m_probed, asked) == asked || !answers.trace->isHit)
        return;
    const QString program = answers.layers[*answers.layer].program;
    const bool isOther = program != m_selection.program();
    const std::optional<size_t> index = m_parts.preview().latestBuild().indexOf(program);
    const bool isOfObject = answers.trace->surface && !program.startsWith("passes.");
    const QScopedValueRollback leading(m_isLeading, true);
    if (isOfObject) {
        m_selection.selectObject(answers.trace->surface->object);
        m_selection.selectMaterial(answers.trace->surface->material);
    }
    m_selection.selectProgram(program);
    if (isOther && index)
        m_parts.tabs->reveal(m_parts.preview().latestBuild().programs[*index].source->file());
    if (isOther && isOfObject && asked.spot.pass.isEmpty() && !asked.layer)
        Q_EMIT picked();
}

void ProgramFocus::turnProbeTo(const QString& program)
{
    Inspection& inspection = m_parts.preview().inspection();
    const Answers& answers = inspection.answers();
    const std::vector<Layer>& layers = answers.layers;
    const auto layer = std::ranges::find(layers.rbegin(), layers.rend(), program, &Layer::program);
    if (!inspection.questions().probe || (answers.layer && layers[*answers.layer].program == program))
        return;
    inspection.ask([&](Questions& questions) {
        ProbeRequest& details = questions.probeDetails;
        if (layer != layers.rend()) {
            details.spot.pass = answers.probedPass;
            details.layer = static_cast<size_t>(layers.rend() - layer) - 1;
        } else if (!inspection.canGoBack() && !questions.variable) {
            details = {.focus = program};
        }
        m_probed = details;
        m_probed.spot.at = *questions.probe;
        m_probed.focus.clear();
    });
}

} // namespace lambent
