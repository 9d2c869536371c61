#include "panels/ProbePanel.h"

#include "base/Paths.h"
#include "look/Widgets.h"
#include "panels/ProbeNotes.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>
#include <QSpinBox>
#include <QToolButton>
#include <QTreeWidget>

namespace lambent {
namespace {

QString summaryOf(const Trace* trace)
{
    if (!trace)
        return "Click the picture to see how a pixel got its color. Where the shader reads the mouse, hold "
               "Ctrl.";
    if (!trace->isHit)
        return "The probed point is out of sight.";
    const std::array<double, 4> color{trace->color.r, trace->color.g, trace->color.b, trace->color.a};
    return (trace->isDiscarded ? "Discarded" : "Output " + formatValue({glsl::BaseType::Float, 4}, color)) +
           (trace->run.isCutShort ? QString("\nOnly the first %L1 steps are shown").arg(traceEventLimit) : "");
}

QIcon swatchIcon(const QColor& color)
{
    QPixmap square(12, 12);
    square.fill(color);
    return color.isValid() ? QIcon(square) : QIcon();
}

} // namespace

ProbePanel::ProbePanel(const Workspace& workspace, QWidget* parent)
    : QWidget(parent), m_workspace(workspace), m_inspection(workspace.preview.inspection()),
      m_summary(mutedLabel({}, this)), m_stage(new QComboBox(this)), m_scope(new QComboBox(this)),
      m_iteration(new QSpinBox(this)), m_values(new QTreeWidget(this))
{
    m_summary->setAlignment(Qt::AlignTop);
    m_stage->addItems({"Pixel", "Corner 1", "Corner 2", "Corner 3"});
    m_stage->setAccessibleName("Pixel or corner");
    m_scope->setAccessibleName("Loop or function");
    m_scope->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    m_iteration->setAccessibleName("Iteration");
    m_iteration->setKeyboardTracking(false);
    m_iteration->setButtonSymbols(QSpinBox::NoButtons);
    m_values->setAccessibleName("Probed values");
    m_values->setColumnCount(2);
    m_values->setHeaderHidden(true);
    m_values->setRootIsDecorated(false);
    m_values->setUniformRowHeights(true);
    m_values->setTextElideMode(Qt::ElideRight);
    m_values->setMinimumHeight(fontMetrics().height());

    auto* row = new QHBoxLayout;
    row->addWidget(m_stage);
    row->addWidget(m_scope, 1);
    row->setSpacing(2);
    for (const int step : {-1, 1}) {
        QToolButton* button = m_steps.emplace_back(iconButton(
            step < 0 ? "previous" : "next", step < 0 ? "Previous iteration" : "Next iteration", this));
        connect(button, &QToolButton::clicked, m_iteration,
                [this, step] { m_iteration->setValue(m_iteration->value() + step); });
        row->addWidget(button);
    }
    row->insertWidget(3, m_iteration);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(8, 4, 8, 4);
    column->addWidget(m_summary);
    column->addLayout(row);
    column->addWidget(m_values, 1);

    connect(&m_inspection, &Inspection::changed, this, &ProbePanel::refresh);
    connect(m_stage, &QComboBox::activated, this, [this](int index) {
        m_inspection.read([&](Reading& reading) { reading.corner = index > 0 ? index - 1 : reading.corner; });
        refresh();
    });
    connect(m_scope, &QComboBox::activated, this, [this] { chooseIteration(0); });
    connect(m_iteration, &QSpinBox::valueChanged, this,
            [this](int iteration) { chooseIteration(iteration - 1); });
    connect(m_values, &QTreeWidget::itemActivated, this, [this](QTreeWidgetItem* item) {
        Q_EMIT activated(m_places[static_cast<size_t>(m_values->indexOfTopLevelItem(item))]);
    });
    connect(m_values, &QTreeWidget::itemChanged, this, [this](const QTreeWidgetItem* item) {
        m_inspection.read(
            [name = item->text(0), checked = item->checkState(0) == Qt::Checked](Reading& reading) {
                reading.arrows.removeAll(name);
                if (checked)
                    reading.arrows << name;
            });
    });
}

void ProbePanel::showEvent(QShowEvent* event)
{
    QWidget::showEvent(event);
    refresh();
}

Stage ProbePanel::stage() const
{
    return m_stage->currentIndex() > 0 ? Stage::Vertex : Stage::Fragment;
}

void ProbePanel::chooseIteration(int iteration)
{
    m_inspection.read([&](Reading& reading) {
        reading.stage = stage();
        reading.iteration = {m_scopes[static_cast<size_t>(m_scope->currentIndex())], iteration};
    });
}

void ProbePanel::refresh()
{
    if (!isVisible())
        return;
    const bool hasCorners = m_inspection.moment(Stage::Vertex).has_value();
    if (!hasCorners)
        m_stage->setCurrentIndex(0);
    const auto moment = m_inspection.moment(stage());
    m_scopes = moment ? moment->repeatedScopes() : std::vector<int>();
    std::erase_if(m_scopes, [&](int scope) {
        return scope != m_inspection.reading().iteration.scope &&
               isLibraryPath(moment->run().code->sites[static_cast<size_t>(scope)].location.file);
    });
    const bool repeats = !m_scopes.empty();
    m_summary->setText(summaryOf(m_inspection.answers().trace.get()));
    m_stage->setVisible(hasCorners);
    m_scope->setVisible(repeats);
    m_iteration->setVisible(repeats);
    for (QToolButton* button : std::as_const(m_steps))
        button->setVisible(repeats);
    m_values->setVisible(moment.has_value());
    if (repeats)
        listScopes(*moment);
    if (moment)
        listValues(*moment);
}

void ProbePanel::listScopes(const Moment& moment)
{
    QStringList names;
    int shown = 0;
    for (const int scope : m_scopes) {
        const glsl::Site& site = moment.run().code->sites[static_cast<size_t>(scope)];
        const bool chosen =
            m_inspection.reading().stage == stage() && m_inspection.reading().iteration.scope == scope;
        if (chosen)
            shown = static_cast<int>(names.size());
        names << QString("%1:%2").arg(site.name).arg(site.location.line);
    }
    // In place, so that an open list stays open while time runs.
    for (int i = 0; i < names.size(); ++i)
        i < m_scope->count() ? m_scope->setItemText(i, names[i]) : m_scope->addItem(names[i]);
    while (m_scope->count() > names.size())
        m_scope->removeItem(m_scope->count() - 1);
    m_scope->setCurrentIndex(shown);
    m_scope->view()->setMinimumWidth(m_scope->view()->sizeHintForColumn(0) + 24);

    const int scope = m_scopes[static_cast<size_t>(m_scope->currentIndex())];
    const QSignalBlocker blocker(m_iteration);
    m_iteration->setRange(1, moment.iterationCount(scope));
    m_iteration->setSuffix(QString("/%1").arg(moment.iterationCount(scope)));
    m_iteration->setValue(moment.iterationOf(scope) + 1);
}

void ProbePanel::listValues(const Moment& moment)
{
    const QSignalBlocker blocker(m_values);
    m_places.clear();
    for (const Run::Event* event : moment.events()) {
        const glsl::Site& site = moment.run().siteOf(*event);
        if (!site.type.isNumeric() || site.kind == glsl::Site::Kind::Counter ||
            isLibraryPath(site.location.file))
            continue;
        const auto row = static_cast<int>(m_places.size());
        m_places.push_back(site.location);
        QTreeWidgetItem* item =
            row < m_values->topLevelItemCount() ? m_values->topLevelItem(row) : new QTreeWidgetItem(m_values);
        const auto [name, value, swatch] =
            describeValue(site, event->numbers, m_workspace.document.scene().display.srgb);
        const bool points = stage() == Stage::Fragment && site.type == glsl::Type{glsl::BaseType::Float, 3} &&
                            name != "return" && m_stage->isVisible();
        item->setText(0, name);
        item->setText(1, value);
        item->setIcon(1, swatchIcon(swatch));
        item->setData(0, Qt::CheckStateRole,
                      points
                          ? QVariant(m_inspection.reading().arrows.contains(name) ? Qt::Checked : Qt::Unchecked)
                          : QVariant());
        const QString tip =
            QString("%1 = %2\n%3:%4")
                .arg(name, value, fileNameOf(site.location.file), QString::number(site.location.line));
        item->setToolTip(0, plainToolTip(tip + (points ? "\nCheck it to draw it as an arrow" : "")));
        item->setToolTip(1, plainToolTip(tip));
    }
    while (m_values->topLevelItemCount() > std::ssize(m_places))
        std::unique_ptr<QTreeWidgetItem>(m_values->takeTopLevelItem(m_values->topLevelItemCount() - 1)).reset();
    m_values->resizeColumnToContents(0);
    m_values->setColumnWidth(0, std::min(m_values->columnWidth(0), width() / 2));
}

} // namespace lambent
