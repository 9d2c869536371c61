#pragma once

#include <QDialog>

#include <functional>

class QFormLayout;
class QLabel;
class QLineEdit;
class QPlainTextEdit;

namespace lambent {

/// Asks for a few things. It stays open, with all that has been typed, until `action` succeeds.
class FormDialog : public QDialog {
    Q_OBJECT
public:
    FormDialog(const QString& title, const QString& verb, QWidget* parent);

    QLineEdit* addLine(const QString& label, const QString& text = {});
    QPlainTextEdit* addText(const QString& label, const QString& placeholder, int lines);
    void addRow(const QString& label, QWidget* field);
    void addNote(const QString& text);

    /// `action` returns whether it is done, or throws Failure, which is shown here.
    void run(std::function<bool()> action);

    void accept() override;
    void reject() override;

private:
    QFormLayout* m_form;
    QLabel* m_trouble;
    std::function<bool()> m_action;
};

} // namespace lambent
