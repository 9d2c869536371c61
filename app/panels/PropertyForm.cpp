#include "panels/PropertyForm.h"

#include <QBoxLayout>

namespace lambent {
namespace {

FieldValue toField(const PropertyValue& value)
{
    const auto convert = []<class T>(const T& held) -> FieldValue {
        if constexpr (std::is_same_v<T, QString>)
            return {.text = held};
        else if constexpr (std::is_same_v<T, glm::vec3>)
            return {{held.x, held.y, held.z}};
        else if constexpr (std::is_arithmetic_v<T>)
            return {{static_cast<double>(held)}};
        else
            return {};
    };
    return std::visit(convert, value);
}

/// A switch that may be left unset is shown as one choice of three, and not as two check boxes.
bool isThreeWay(const PropertyInfo& info)
{
    return info.kind == PropertyKind::Toggle && std::holds_alternative<bool>(info.initial);
}

PropertyValue fromField(const FieldValue& value, const PropertyInfo& info)
{
    if (isThreeWay(info))
        return value.numbers[0] == 0 ? PropertyValue() : PropertyValue(value.numbers[0] == 1);
    switch (info.kind) {
    case PropertyKind::Toggle:
        return value.numbers[0] != 0;
    case PropertyKind::Integer:
    case PropertyKind::Choice:
        return static_cast<int>(value.numbers[0]);
    case PropertyKind::Number:
        return static_cast<float>(value.numbers[0]);
    case PropertyKind::Vector:
    case PropertyKind::Color:
        return glm::vec3(value.numbers[0], value.numbers[1], value.numbers.size() > 2 ? value.numbers[2] : 1);
    case PropertyKind::Text:
    case PropertyKind::Texts:
    case PropertyKind::File:
        break;
    }
    return value.text;
}

} // namespace

PropertyForm::PropertyForm(const Workspace& workspace, QWidget* parent, QStringList keys)
    : QWidget(parent), m_workspace(workspace), m_keys(std::move(keys))
{
    auto* rows = new QVBoxLayout(this);
    rows->setContentsMargins({});
    rows->setSpacing(3);
}

void PropertyForm::refresh(const Section* section, const QString& path)
{
    setVisible(section != nullptr);
    if (!section)
        return;
    for (const Property& property : section->properties) {
        const PropertyInfo& info = property.info;
        if (m_omitted.contains(info.key) || (!m_keys.isEmpty() && !m_keys.contains(info.key)))
            continue;
        const bool isRead = m_workspace.preview.readsAny(info.feeds);
        const bool shows = info.applies && (isRead || !info.hidesIfUnread || !m_keys.isEmpty());
        Field& field = fieldFor(info);
        m_initials[info.key] = info.initial;
        const PropertyValue value = property.get();
        const bool present = !std::holds_alternative<std::monostate>(value);
        field.setObjectName(path.isEmpty() ? info.key : path + '.' + info.key);
        FieldValue shown = toField(present ? value : info.initial);
        shown.placeholder = m_placeholder;
        if (isThreeWay(info))
            shown.numbers = {!present ? 0 : 2 - shown.numbers[0]};
        else if (info.wholeNumbers > 0)
            shown.numbers.resize(static_cast<size_t>(info.wholeNumbers));
        field.editor().showValue(shown, m_workspace.document.scene().display.srgb);
        field.showPresent(present || isThreeWay(info));
        field.setDimmed(!isRead);
        field.setVisible(shows);
    }
}

Field& PropertyForm::fieldFor(const PropertyInfo& info)
{
    if (m_fields.contains(info.key))
        return *m_fields[info.key];
    const auto [label, apply] = m_takenOver.value(info.key, {info.label, {}});
    FieldSpec spec{info};
    spec.info.label = label;
    spec.info.choices.removeIf([this](const QString& name) { return m_omittedSources.contains(name); });
    if (isThreeWay(info))
        spec.info = {.key = info.key,
                     .kind = PropertyKind::Choice,
                     .label = label,
                     .help = info.help,
                     .choices = {"auto", "on", "off"}};
    if (info.wholeNumbers > 0)
        spec = {spec.info, info.wholeNumbers, 1, true};
    auto* field = m_fields[info.key] = new Field(spec, this);
    layout()->addWidget(field);

    SceneHistory& history = m_workspace.document.history();
    const auto store = [this, &history, field, key = info.key](const PropertyValue& value) {
        m_redirect ? m_redirect(key, value) : history.set(field->objectName(), value);
    };
    const auto set = [store, info](const FieldValue& value) { store(fromField(value, info)); };
    connectGestures(*field, history);
    connect(&field->editor(), &ValueEditor::edited, this, apply ? apply : set);
    connect(field, &Field::presenceToggled, this, [this, store, key = info.key](bool present) {
        store(present ? m_initials[key] : PropertyValue());
    });
    return *field;
}

} // namespace lambent
