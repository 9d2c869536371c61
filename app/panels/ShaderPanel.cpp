#include "panels/ShaderPanel.h"

#include "document/Edits.h"
#include "look/Widgets.h"
#include "panels/PropertyForm.h"
#include "panels/TextureWell.h"

#include <QBoxLayout>
#include <QLabel>
#include <QToolButton>

namespace lambent {
namespace {

constexpr size_t mostRows = 96;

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

ShaderPanel::ShaderPanel(const Workspace& workspace, QWidget* parent)
    : Inspector(workspace, parent), m_note(mutedLabel({}, this)), m_rows(new QWidget(this))
{
    auto* rows = new QVBoxLayout(add(m_rows));
    rows->setContentsMargins({});
    rows->setSpacing(3);
    add(m_note);
    rebuild();
}

void ShaderPanel::refresh(const Section& root)
{
    if (glsl::Controls wanted = controls(); wanted != m_controls) {
        m_controls = std::move(wanted);
        rebuild();
    }
    for (const Refresher& refresher : m_refreshers)
        refresher(root);
}

void ShaderPanel::rebuild()
{
    m_refreshers.clear();
    for (QWidget* row : m_rows->findChildren<QWidget*>(Qt::FindDirectChildrenOnly)) {
        row->hide();
        row->deleteLater();
    }
    for (const bool samplers : {false, true})
        for (const glsl::Control& control : m_controls)
            if (control.isSampler() == samplers && m_refreshers.size() < mostRows)
                m_refreshers.push_back(samplers ? addSampler(control) : addUniform(control));

    const bool noUniforms = std::ranges::all_of(m_controls, &glsl::Control::isSampler);
    m_note->setText(
        noUniforms ? "Declare a uniform, and it gets a control here:\nuniform float glow = 0.5;  // @range 0 2"
                   : QString("Only the first %1 are shown.").arg(mostRows));
    m_note->setVisible(noUniforms || m_controls.size() > mostRows);
}

ShaderPanel::Refresher ShaderPanel::addUniform(const glsl::Control& control)
{
    const FieldSpec spec = specFor(control);
    auto* field = new Field(spec, m_rows);
    field->setObjectName("uniforms." + control.name);
    QToolButton* reset = iconButton("reset", "Back to the value in the code", field);
    reset->setIconSize({13, 13});
    reset->setStyleSheet("padding: 1px");
    QSizePolicy keepsPlace = reset->sizePolicy();
    keepsPlace.setRetainSizeWhenHidden(control.type.components() ==
                                       1); // A slider must not move under the mouse.
    reset->setSizePolicy(keepsPlace);
    field->append(reset);
    m_rows->layout()->addWidget(field);

    connectGestures(*field, history());
    connect(&field->editor(), &ValueEditor::edited, this,
            [this, control, label = spec.info.label.toLower()](const FieldValue& value) {
                history().edit("change " + label, [&](Scene& scene) {
                    scene.uniforms.erase(control.name);
                    // Back at the code's value, it follows the code again.
                    if (value.numbers != control.valueIn(scene.uniforms).value_or(control.initial))
                        scene.uniforms[control.name] = {value.numbers,
                                                        control.type.base == glsl::BaseType::Bool};
                });
            });
    connect(reset, &QToolButton::clicked, this, [this, field, name = control.name] {
        field->setFocus();
        history().edit("reset a uniform", [&name](Scene& scene) { scene.uniforms.erase(name); });
    });
    return [this, control, field, reset](const Section&) {
        field->editor().showValue({control.valueIn(scene().uniforms).value_or(control.initial)},
                                  scene().display.srgb);
        field->setDimmed(!workspace().preview.reads(control.path));
        reset->setVisible(scene().uniforms.contains(control.name));
    };
}

ShaderPanel::Refresher ShaderPanel::addSampler(const glsl::Control& control)
{
    const QString path = "textures." + control.name;
    auto* well = new TextureWell(control.name, m_rows);
    auto* source = new PropertyForm(workspace(), m_rows, {"source"});
    auto* options = new PropertyForm(workspace(), m_rows);
    options->omit("source");
    for (QWidget* row : std::initializer_list<QWidget*>{source, well, options})
        m_rows->layout()->addWidget(row);

    const auto use = [this, sampler = control.name](const QString& picture) {
        putPicture(history(), sampler, picture);
    };
    source->takeOver("source", labelOfUniform(control.name),
                     [use](const FieldValue& value) { use(value.text); });
    acceptPictures(*source, use);
    acceptPictures(*well, use);
    return [this, path, well, source, options](const Section& root) {
        source->refresh(root, path);
        options->refresh(root, path);
        well->showTexture(scene(), workspace().document.assets().assets());
    };
}

} // namespace lambent
