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
    const QString output = formatValue({glsl::BaseType::Float, 4}, color);
    const auto& at = trace->invocation;
    const QString instance = trace->surface && trace->surface->instance > 0
                                 ? QString(", of instance %1").arg(trace->surface->instance)
                                 : QString();
    return (at                   ? QString("Invocation (%1, %2, %3)").arg(at->x).arg(at->y).arg(at->z)
            : trace->isDiscarded ? "Discarded"
                                 : "Output " + output + instance) +
           (trace->run.isCutShort ? QString("\nOnly the first %L1 steps are shown").arg(traceEventLimit) : "");
}

QString describe(const Layer& layer, const Scene& scene)
{
    QStringList parts{layer.pass};
    if (const std::optional<ProgramPlace> place = findPlace(scene, layer.program); layer.object)
        parts << titleOf({.object = layer.object, .material = place ? place->material : QString()});
    if (layer.blend != Blend::None && layer.color)
        parts << QString("alpha %1").arg(layer.color->a, 0, 'g', 2);
    return parts.join("  ·  ");
}

LineNote::Part describeRead(const glsl::Site& site, const TexelRead& read)
{
    const QString texel = QString("texel %1, %2").arg(read.texel.x()).arg(read.texel.y());
    return {site.name,
            read.source.pass.isEmpty() ? texel + ", as the frame began" : texel + "  →  " + read.source.pass};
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
      m_summary(mutedLabel({}, this)),
      m_back(iconButton("previous", "Back to the pixel that read this one", this)), m_layer(makeDropdown(this)),
      m_stage(new QComboBox(this)), m_scope(new QComboBox(this)), m_iteration(new QSpinBox(this)),
      m_values(new QTreeWidget(this))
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
    auto* layers = new QHBoxLayout;
    layers->setSpacing(2);
    layers->addWidget(m_back);
    layers->addWidget(m_layer, 1);
    m_layer->setAccessibleName("Layer");
    m_layer->setToolTip("What has drawn this pixel, the topmost first");
    column->addLayout(layers);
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
    connect(m_back, &QToolButton::clicked, &m_inspection, &Inspection::goBack);
    connect(m_layer, &QComboBox::activated, this, [this] {
        m_inspection.ask([this](Questions& questions) {
            questions.probeDetails.spot.pass = m_inspection.answers().probedPass;
            questions.probeDetails.layer = m_layer->currentData().toUInt();
        });
    });
    connect(m_values, &QTreeWidget::itemActivated, this,
            [this](QTreeWidgetItem* item) { activate(m_values->indexOfTopLevelItem(item)); });
    connect(m_values, &QTreeWidget::itemClicked, this, [this](QTreeWidgetItem* item) {
        if (const int clicked = m_values->indexOfTopLevelItem(item); m_texels.contains(clicked))
            activate(clicked);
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
    listLayers();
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

void ProbePanel::activate(int row)
{
    if (!m_texels.contains(row))
        return Q_EMIT activated(m_places[static_cast<size_t>(row)]);
    const Spot spot = m_texels[row];
    m_inspection.follow(spot, spot.target != sceneColor && spot.target != sceneDepth);
}

void ProbePanel::listLayers()
{
    const Answers& answers = m_inspection.answers();
    const Scene& scene = m_workspace.document.scene();
    std::vector<std::pair<QString, QVariant>> entries;
    for (size_t index = answers.layers.size(); index-- > 0;)
        entries.emplace_back(describe(answers.layers[index], scene), static_cast<uint>(index));
    showEntries(*m_layer, entries, static_cast<uint>(answers.layer.value_or(0)));
    m_layer->setVisible(entries.size() > 1 ||
                        (!entries.empty() && (!scene.passes.empty() || m_inspection.canGoBack())));
    m_back->setVisible(m_inspection.canGoBack());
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
    m_texels.clear();
    for (const Run::Event* event : moment.events()) {
        const glsl::Site& site = moment.run().siteOf(*event);
        const auto read = texelReadBy(*m_inspection.answers().trace, moment.run(), *event);
        if (!site.type.isNumeric() || site.kind == glsl::Site::Kind::Counter ||
            (site.kind == glsl::Site::Kind::Lookup && !read) || isLibraryPath(site.location.file))
            continue;
        const auto row = static_cast<int>(m_places.size());
        m_places.push_back(site.location);
        QTreeWidgetItem* item =
            row < m_values->topLevelItemCount() ? m_values->topLevelItem(row) : new QTreeWidgetItem(m_values);
        const auto [name, value, swatch] =
            read ? describeRead(site, *read)
                 : describeValue(site, event->numbers, m_workspace.document.scene().display.srgb);
        if (read && !read->source.pass.isEmpty())
            m_texels[row] = read->spot();
        item->setData(1, Qt::ForegroundRole,
                      m_texels.contains(row) ? QVariant(palette().highlight()) : QVariant());
        const bool points = stage() == Stage::Fragment && site.type == glsl::Type{glsl::BaseType::Float, 3} &&
                            name != "return" && !read && m_stage->isVisible();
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
        item->setToolTip(1, plainToolTip(tip + (m_texels.contains(row) ? "\nClick to probe that texel" : "")));
    }
    while (m_values->topLevelItemCount() > std::ssize(m_places))
        std::unique_ptr<QTreeWidgetItem>(m_values->takeTopLevelItem(m_values->topLevelItemCount() - 1)).reset();
    m_values->resizeColumnToContents(0);
    m_values->setColumnWidth(0, std::min(m_values->columnWidth(0), width() / 2));
}

} // namespace lambent
