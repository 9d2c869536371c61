#include "fields/Field.h"

#include "look/Widgets.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QEvent>
#include <QGraphicsOpacityEffect>
#include <QLabel>
#include <QPainter>

namespace lambent {

Field::Field(const FieldSpec& spec, QWidget* parent)
    : QWidget(parent), m_help(spec.info.help), m_layout(new QHBoxLayout(this)),
      m_editor(makeValueEditor(spec, this))
{
    QWidget* label = nullptr;
    if (std::holds_alternative<std::monostate>(spec.info.initial)) {
        label = mutedLabel(spec.info.label, this);
    } else {
        label = m_present = new QCheckBox(spec.info.label, this);
        connect(m_present, &QCheckBox::clicked, this, &Field::presenceToggled);
    }
    label->setFixedWidth(labelWidth(fontMetrics()));
    m_layout->setContentsMargins({});
    m_layout->setSpacing(4);
    m_layout->addWidget(label);
    m_layout->addWidget(m_editor, 1);
    setMinimumHeight(fontMetrics().height() + 7);
    setToolTip(plainToolTip(m_help));

    // Undo follows the focus, so it must not stay in the code editor while a number is dragged.
    connect(m_editor, &ValueEditor::gestureBegan, this, [this] {
        if (!m_editor->isAncestorOf(window()->focusWidget()))
            setFocus();
    });
}

void Field::append(QWidget* widget)
{
    m_layout->addWidget(widget);
}

void Field::showPresent(bool present)
{
    if (m_present)
        m_present->setChecked(present);
    m_editor->setEnabled(present);
}

void Field::setPinned(bool pinned)
{
    if (std::exchange(m_pinned, pinned) != pinned)
        m_layout->setContentsMargins(pinned ? 7 : 0, 0, 0, 0);
}

void Field::changeEvent(QEvent* event)
{
    if (event->type() == QEvent::FontChange && m_layout->count() > 0)
        m_layout->itemAt(0)->widget()->setFixedWidth(labelWidth(fontMetrics()));
}

void Field::paintEvent(QPaintEvent* /*event*/)
{
    if (m_pinned)
        QPainter(this).fillRect(0, 3, 3, height() - 6, palette().highlight());
}

void Field::setDimmed(bool dimmed)
{
    if (dimmed == isDimmed())
        return;
    auto* effect = dimmed ? new QGraphicsOpacityEffect(this) : nullptr;
    if (effect)
        effect->setOpacity(0.38);
    setGraphicsEffect(effect);
    setToolTip(
        plainToolTip(dimmed ? QString(m_help + "\nThe shader does not read this now.").trimmed() : m_help));
}

void layOutAsField(QWidget& row, const QString& label, QWidget* control)
{
    QLabel* name = mutedLabel(label, &row);
    name->setFixedWidth(Field::labelWidth(row.fontMetrics()));
    control->setAccessibleName(label);
    auto* layout = new QHBoxLayout(&row);
    layout->setContentsMargins({});
    layout->setSpacing(4);
    layout->addWidget(name);
    layout->addWidget(control, 1);
}

} // namespace lambent
