#include "teaching/FormDialog.h"

#include "base/Diagnostic.h"
#include "base/Paths.h"
#include "editor/TextBox.h"
#include "look/Widgets.h"

#include <QAbstractSpinBox>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QPushButton>

namespace lambent {

FormDialog::FormDialog(const QString& title, const QString& verb, QWidget* parent)
    : QDialog(parent), m_form(new QFormLayout), m_trouble(mutedLabel({}, this))
{
    setWindowTitle(title);
    setAttribute(Qt::WA_DeleteOnClose);
    m_trouble->setProperty("role", "trouble");
    m_trouble->hide();
    auto* buttons = new QDialogButtonBox(this);
    buttons->addButton(verb, QDialogButtonBox::AcceptRole)->setDefault(true);
    buttons->addButton("Cancel", QDialogButtonBox::RejectRole);
    connect(buttons, &QDialogButtonBox::accepted, this, &FormDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &FormDialog::reject);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(16, 16, 16, 12);
    column->addLayout(m_form, 1);
    column->addWidget(m_trouble);
    column->addWidget(buttons);
    m_form->setHorizontalSpacing(12);
}

void FormDialog::addRow(const QString& label, QWidget* field)
{
    if (!label.isEmpty())
        field->setAccessibleName(QString(label).remove('&'));
    m_form->addRow(label, field);
}

QLineEdit* FormDialog::addLine(const QString& label, const QString& text)
{
    auto* field = new QLineEdit(text, this);
    field->setMinimumWidth(50 * fontMetrics().averageCharWidth());
    field->selectAll();
    addRow(label, field);
    return field;
}

QPlainTextEdit* FormDialog::addText(const QString& label, const QString& placeholder, int lines)
{
    auto* field = new TextBox(this);
    field->setProperty("framed", true);
    field->setPlaceholderText(placeholder);
    field->setTabChangesFocus(true);
    field->setMinimumSize(70 * fontMetrics().averageCharWidth(), lines * fontMetrics().lineSpacing() + 12);
    if (lines < 6)
        field->setMaximumHeight(field->minimumHeight());
    addRow(label, field);
    return field;
}

void FormDialog::addNote(const QString& text)
{
    m_form->addRow(QString(), mutedLabel(text, this));
}

void FormDialog::run(std::function<bool()> action)
{
    m_action = std::move(action);
    open();
    const QWidgetList fields = controlsIn(*this);
    for (qsizetype i = 1; i < fields.size(); ++i)
        setTabOrder(fields[i - 1], fields[i]);
    focusWithin(*this);
    if (auto* number = qobject_cast<QAbstractSpinBox*>(fields.value(0))) // Showing a box rewrites its text.
        QMetaObject::invokeMethod(number, &QAbstractSpinBox::selectAll, Qt::QueuedConnection);
}

void FormDialog::accept()
{
    for (QAbstractSpinBox* number : findChildren<QAbstractSpinBox*>())
        number->interpretText();
    try {
        if (m_action())
            QDialog::accept();
    } catch (const Failure& failure) {
        m_trouble->setText(toSentence(failure.diagnostic()));
        m_trouble->show();
    }
}

void FormDialog::reject()
{
    const auto isEdited = [](const QPlainTextEdit* field) { return field->document()->isUndoAvailable(); };
    if (std::ranges::none_of(findChildren<QPlainTextEdit*>(), isEdited) ||
        confirmLoss(this, "What you have written here will be lost.", "Discard"))
        QDialog::reject();
}

} // namespace lambent
