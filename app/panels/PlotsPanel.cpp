#include "panels/PlotsPanel.h"

#include "panels/Chart.h"

#include <QBoxLayout>
#include <QComboBox>

namespace lambent {

PlotsPanel::PlotsPanel(const Workspace& workspace, QWidget* parent)
    : QWidget(parent), m_workspace(workspace), m_kind(new QComboBox(this))
{
    m_kind->addItems({"Falloff with distance", "Angle of incidence", "Specular lobe"});
    m_kind->setAccessibleName("Kind of plot");
    auto* chart = new Chart(this);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(8, 4, 8, 4);
    column->addWidget(m_kind);
    column->addWidget(chart, 1);

    Preview& preview = workspace.preview;
    connect(m_kind, &QComboBox::currentIndexChanged, this, &PlotsPanel::measure);
    connect(&preview.watch(), &LightingWatch::subjectChanged, this, &PlotsPanel::measure);
    connect(&preview.inspection(), &Inspection::questionsChanged, this,
            [this, &inspection = preview.inspection(), pinned = std::shared_ptr<const Snapshot>()]() mutable {
                if (std::exchange(pinned, inspection.questions().pinned) != pinned)
                    measure();
            });
    connect(&workspace.selection, &Selection::changed, this, &PlotsPanel::measure);
    connect(&preview.analysis(), &AnalysisThread::plotted, chart, &Chart::setResult);
}

void PlotsPanel::setInView(bool inView)
{
    if (std::exchange(m_inView, inView) != inView)
        measure();
}

std::optional<PlotKind> PlotsPanel::shownKind() const
{
    return m_inView ? std::optional(static_cast<PlotKind>(m_kind->currentIndex())) : std::nullopt;
}

void PlotsPanel::setKind(PlotKind kind)
{
    m_kind->setCurrentIndex(static_cast<int>(kind));
}

void PlotsPanel::measure()
{
    if (!m_inView)
        return;
    Preview& preview = m_workspace.preview;
    PlotRequest request{static_cast<PlotKind>(m_kind->currentIndex()), m_workspace.selection.light()};
    if (const auto& present = preview.watch().subject()) {
        if (const auto& pinned = preview.inspection().questions().pinned)
            request.subjects.push_back(*pinned);
        request.subjects.push_back(present->snapshot);
    }
    preview.analysis().plot(std::move(request));
}

} // namespace lambent
