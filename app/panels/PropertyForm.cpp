#include "panels/PropertyForm.h"

#include "scene/SceneDescription.h"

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

PropertyValue fromField(const FieldValue& value, PropertyKind kind)
{
    switch (kind) {
    case PropertyKind::Toggle:
        return value.numbers[0] != 0;
    case PropertyKind::Integer:
    case PropertyKind::Choice:
        return static_cast<int>(value.numbers[0]);
    case PropertyKind::Number:
        return static_cast<float>(value.numbers[0]);
    case PropertyKind::Vector:
    case PropertyKind::Color:
        return glm::vec3(value.numbers[0], value.numbers[1], value.numbers[2]);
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

void PropertyForm::refresh(const Section& root, const QString& path)
{
    const Section* section = root.section(path);
    setVisible(section != nullptr);
    if (!section)
        return;
    for (const Property& property : section->properties) {
        const PropertyInfo& info = property.info;
        if (m_omitted.contains(info.key) || (!m_keys.isEmpty() && !m_keys.contains(info.key)))
            continue;
        Field& field = fieldFor(info);
        const PropertyValue value = property.get();
        const bool present = !std::holds_alternative<std::monostate>(value);
        field.setObjectName(path.isEmpty() ? info.key : path + '.' + info.key);
        field.editor().showValue(toField(present ? value : info.initial),
                                 m_workspace.document.scene().display.srgb);
        field.showPresent(present);
        field.setDimmed(!m_workspace.preview.readsAny(info.feeds));
        field.setVisible(info.applies);
    }
}

Field& PropertyForm::fieldFor(const PropertyInfo& info)
{
    if (m_fields.contains(info.key))
        return *m_fields[info.key];
    const auto [label, apply] = m_takenOver.value(info.key, {info.label, {}});
    FieldSpec spec{info};
    spec.info.label = label;
    auto* field = m_fields[info.key] = new Field(spec, this);
    layout()->addWidget(field);

    SceneHistory& history = m_workspace.document.history();
    const auto set = [&history, field, kind = info.kind](const FieldValue& value) {
        history.set(field->objectName(), fromField(value, kind));
    };
    connectGestures(*field, history);
    connect(&field->editor(), &ValueEditor::edited, this, apply ? apply : set);
    connect(field, &Field::presenceToggled, this, [&history, field](bool present) {
        Scene copy = history.scene();
        const Section root = describe(copy);
        history.set(field->objectName(),
                    present ? root.property(field->objectName())->info.initial : PropertyValue());
    });
    return *field;
}

} // namespace lambent
