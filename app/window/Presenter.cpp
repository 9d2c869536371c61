#include "window/Presenter.h"

#include "panels/EditorTabs.h"
#include "panels/PlotsPanel.h"
#include "panels/ProblemsPanel.h"
#include "panels/VersionStrip.h"
#include "viewport/Viewport.h"
#include "window/MenuCommand.h"

#include <QApplication>
#include <QToolBar>

namespace lambent {

void Presenter::addCommands(QMenu& menu, QToolBar& toolBar)
{
    QAction* present = addCommand(menu, "present", "&Present", "Shift+F5",
                                  [this] { setPresenting(m_presentation == nullptr); });
    addCommand(menu, {}, "Pin or &Unpin This Control", "Ctrl+Shift+U", [this] {
        if (const Field* field = fieldAround(QApplication::focusWidget()))
            togglePin(*field, m_parts.document().history());
        else
            m_parts.report("Go to a control in a panel first, or right-click its label");
    });
    addCommand(menu, {}, "Picture on a &Second Screen", "Ctrl+Shift+F5", [this] {
        if (m_parts.viewport->window() != &m_parts.window)
            m_parts.viewport->window()->close();
        else
            showOnSecondScreen(*m_parts.viewport, m_parts.window);
    });

    toolBar.addAction(present);
}

void Presenter::setPresenting(bool presenting)
{
    m_presentation.reset();
    if (presenting) {
        if (m_parts.viewport->window() != &m_parts.window &&
            m_parts.viewport->screen() == m_parts.window.screen()) // It would be covered.
            m_parts.viewport->window()->close();
        m_layout.save();
        m_presentation = std::make_unique<Presentation>(
            Presentation::Parts{m_parts.window,
                                *m_parts.sides,
                                *m_parts.stage,
                                m_layout.plots(),
                                {m_parts.problems, m_parts.versions, m_parts.tabs->cornerWidget(),
                                 m_parts.stage->findChild<QWidget*>("description"),
                                 m_parts.stage->findChild<QWidget*>("timeline")}},
            m_parts.workspace, m_parts.course);
        connect(
            m_presentation.get(), &Presentation::endWanted, this, [this] { setPresenting(false); },
            Qt::QueuedConnection);
        connect(m_presentation.get(), &Presentation::stepWanted, this, &Presenter::stepWanted,
                Qt::QueuedConnection);
    }
    m_parts.appearance.setPresenting(presenting ? std::optional(m_presentation->enlargement()) : std::nullopt);
    if (CodeEditor* editor = m_parts.tabs->currentEditor()) {
        editor->setFocus();
        editor->centerCursor();
    }
}

} // namespace lambent
