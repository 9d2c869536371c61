#include "panels/ShaderPanel.h"

#include "document/Edits.h"
#include "document/MaterialEdits.h"
#include "look/Widgets.h"
#include "panels/PropertyForm.h"
#include "panels/TextureWell.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>
#include <QToolButton>

namespace lambent {
namespace {

FieldSpec specFor(const glsl::Control& control)
{
    const glsl::Type& type = control.type;
    FieldSpec spec{{.label = labelOfUniform(control.name),
                    .help = (toString(type) + ' ' + control.name + '\n' + control.help).trimmed(),
                    .choices = control.choices},
                   type.rows,
                   type.columns,
                   type.isWhole()};
    PropertyInfo& info = spec.info;
    if (type.base == glsl::BaseType::Uint || type.base == glsl::BaseType::Bool)
        info.limits = {0, type.base == glsl::BaseType::Bool ? 1 : Range().high};
    if (type.components() > 1)
        info.kind = control.color ? PropertyKind::Color : PropertyKind::Vector;
    else if (!control.choices.isEmpty())
        info.kind = PropertyKind::Choice;
    else if (type.base == glsl::BaseType::Bool)
        info.kind = PropertyKind::Toggle;
    else
        info.kind = type.isWhole() ? PropertyKind::Integer : PropertyKind::Number;
    if (const auto [low, high] = glsl::sliderRangeOf(control); type.components() == 1 || control.range)
        info.slider = {static_cast<float>(low), static_cast<float>(high)};
    return spec;
}

/// Whether a material of the model feeds that sampler of the library.
bool hasMapFor(const QString& sampler, const Document& document)
{
    const auto* info = std::ranges::find(mapInfos, sampler, &MapInfo::sampler);
    const auto hasIt = [&](const QString& name) {
        return materialAt(document, {0, name}, [](const QString&) { return Asset(); })
            .maps.contains(info->slot);
    };
    return info != mapInfos.end() && std::ranges::any_of(materialsOf(document, 0), hasIt);
}

} // namespace

QString labelOfUniform(const QString& name)
{
    QString label;
    for (qsizetype i = 0; i < name.size(); ++i) {
        const bool startsWord = i > 0 && name[i].isUpper() && name[i - 1].isLower();
        const bool isAcronym = i + 1 < name.size() && name[i + 1].isUpper();
        if (startsWord || name[i] == '_' || name[i] == '.')
            label += ' ';
        if (name[i] != '_' && name[i] != '.')
            label += startsWord && !isAcronym ? name[i].toLower() : name[i];
    }
    label = label.simplified();
    if (label.startsWith("u ") && label.size() > 3) // As in u_gain and uGain.
        label.remove(0, 2);
    return label.left(1).toUpper() + label.mid(1);
}

ControlsPanel::ControlsPanel(const Workspace& workspace, QWidget* parent)
    : Inspector(workspace, parent), m_widget(new QWidget(this))
{
    auto* rows = new QVBoxLayout(m_widget);
    rows->setContentsMargins({});
    rows->setSpacing(3);
}

std::vector<ControlsPanel::Row> ControlsPanel::rowsOf(const ProgramPlace& place) const
{
    const QStringList targets = scene().passes.empty() ? QStringList() : targetNamesOf(scene());
    std::vector<Row> rows;
    for (const glsl::Control& control : workspace().preview.controls(place.name))
        // A sampler that is named like a target has nothing left to choose.
        if (!control.isSampler() || !targets.contains(control.name) ||
            findProgram(scene(), place.name)->textures.contains(control.name))
            rows.push_back({place.name, place.path, control});
    return rows;
}

void ControlsPanel::showRows(std::vector<Row> rows, const Section& root)
{
    const QStringList targets = scene().passes.empty() ? QStringList() : targetNamesOf(scene());
    if (rows != m_rows || targets != m_targets) {
        m_rows = std::move(rows);
        m_targets = targets;
        m_refreshers.clear();
        for (QWidget* row : m_widget->findChildren<QWidget*>(Qt::FindDirectChildrenOnly)) {
            row->hide();
            row->deleteLater();
        }
        for (const bool samplers : {false, true})
            for (const Row& row : m_rows)
                if (row.control.isSampler() == samplers && m_refreshers.size() < mostRows)
                    m_refreshers.push_back(samplers ? addSampler(row) : addUniform(row));
    }
    for (const Refresher& refresher : m_refreshers)
        refresher(root);
}

ControlsPanel::Refresher ControlsPanel::addUniform(const Row& row)
{
    const glsl::Control& control = row.control;
    const FieldSpec spec = specFor(control);
    auto* field = new Field(spec, m_widget);
    field->setObjectName(row.path + "uniforms." + control.name);
    QToolButton* reset = iconButton("reset", "Back to the value in the code", field);
    reset->setIconSize({13, 13});
    reset->setStyleSheet("padding: 1px");
    QSizePolicy keepsPlace = reset->sizePolicy();
    keepsPlace.setRetainSizeWhenHidden(control.type.components() ==
                                       1); // A slider must not move under the mouse.
    reset->setSizePolicy(keepsPlace);
    field->append(reset);
    m_widget->layout()->addWidget(field);

    const auto edit = [this, program = row.program](const QString& what,
                                                    const std::function<void(UniformValues&)>& change) {
        history().edit(what, [&](Scene& scene) {
            if (Program* owner = findProgram(scene, program))
                change(owner->uniforms);
        });
    };
    connectGestures(*field, history());
    connect(&field->editor(), &ValueEditor::edited, this,
            [edit, control, label = spec.info.label.toLower()](const FieldValue& value) {
                edit("change " + label, [&](UniformValues& values) {
                    values.erase(control.name);
                    // Back at the code's value, it follows the code again.
                    if (value.numbers != control.valueIn(values).value_or(control.initial))
                        values[control.name] = {value.numbers, control.type.base == glsl::BaseType::Bool};
                });
            });
    connect(reset, &QToolButton::clicked, this, [edit, field, name = control.name] {
        field->setFocus();
        edit("reset a uniform", [&name](UniformValues& values) { values.erase(name); });
    });
    return [this, row, field, reset](const Section&) {
        const UniformValues& values = findProgram(scene(), row.program)->uniforms;
        field->editor().showValue({row.control.valueIn(values).value_or(row.control.initial)},
                                  scene().display.srgb);
        field->setDimmed(!workspace().preview.reads(row.control.path));
        reset->setVisible(values.contains(row.control.name));
    };
}

ControlsPanel::Refresher ControlsPanel::addSampler(const Row& row)
{
    const QString& sampler = row.control.name;
    auto* well = new TextureWell(sampler, m_widget);
    auto* source = new PropertyForm(workspace(), m_widget, {"source"});
    auto* options = new PropertyForm(workspace(), m_widget);
    options->omit("source");
    if (m_targets.isEmpty())
        source->omitSources({sceneColor, sceneDepth});
    for (QWidget* part : std::initializer_list<QWidget*>{source, well, options})
        m_widget->layout()->addWidget(part);

    const auto use = [this, sampler, program = row.program](const QString& picture) {
        putPicture(history(), sampler, picture, program);
    };
    source->takeOver("source", labelOfUniform(sampler), [use](const FieldValue& value) { use(value.text); });
    acceptPictures(*source, use);
    acceptPictures(*well, use);
    return [this, sampler, path = row.path + "textures." + sampler, program = row.program, well, source,
            options](const Section& root) {
        source->setPlaceholder(hasMapFor(sampler, workspace().document) ? "The material's" : "");
        source->refresh(root, path);
        options->refresh(root, path);
        well->showTexture(*findProgram(scene(), program), workspace().document.assets().assets());
    };
}

ShaderPanel::ShaderPanel(const Workspace& workspace, QWidget* parent)
    : ControlsPanel(workspace, parent), m_programs(add(makeDropdown(this)))
{
    placeRows();
    m_note = add(mutedLabel({}, this));
    m_stateHeading = addHeading("Render state")->parentWidget();
    m_state = add(new PropertyForm(workspace, this));
    m_programs->setAccessibleName("Program");
    connect(m_programs, &QComboBox::activated, this,
            [this] { this->workspace().selection.selectProgram(m_programs->currentData().toString()); });
}

void ShaderPanel::refresh(const Section& root)
{
    const ProgramPlace selected = workspace().selection.placeIn(scene());
    std::vector<std::pair<QString, QVariant>> entries;
    for (const ProgramPlace& place : placesInUse(scene()))
        entries.emplace_back(
            QString("%1  ·  %2")
                .arg(titleOf(place),
                     fileNameOf(lastStageFirst(findProgram(scene(), place.name)->shaders).value(0))),
            place.name);
    showEntries(*m_programs, entries, selected.name);
    m_programs->setVisible(entries.size() > 1);

    const std::vector<Row> rows = rowsOf(selected);
    showRows(rows, root);
    const bool noUniforms = std::ranges::all_of(rows, [](const Row& row) { return row.control.isSampler(); });
    m_note->setText(
        noUniforms ? "Declare a uniform, and it gets a control here:\nuniform float glow = 0.5;  // @range 0 2"
                   : QString("Only the first %1 are shown.").arg(mostRows));
    m_note->setVisible(noUniforms || rows.size() > mostRows);

    const bool computes = selected.pass && scene().passes[*selected.pass].draw == Draw::Compute;
    const bool isSketch =
        selected.name == mainName && workspace().preview.coversView() && scene().state == RenderState();
    m_stateHeading->setVisible(!computes && !isSketch);
    m_state->refresh(root, computes || isSketch ? "none" : selected.path + "state");
}

} // namespace lambent
