#pragma once

#include <QFrame>

#include <functional>
#include <optional>

class QLabel;
class QLineEdit;
class QTreeWidget;

namespace lambent {

/// A pop-up that asks for one line of text, which may narrow a list. It deletes itself when it closes.
class QuickPick : public QFrame {
    Q_OBJECT
public:
    struct Choice {
        QString label;
        QString detail;
        QString keys;
        std::function<void()> take; ///< Empty if it cannot be taken now.
    };

    /// Opens at the top of `over`.
    QuickPick(QWidget& over, const QString& purpose, const QString& text = {});

    void setChoices(std::vector<Choice> choices);
    /// Shows a note under the text, until the user changes the text.
    void setNote(const QString& text, bool isTrouble);

Q_SIGNALS:
    /// Enter has been pressed, and there is no list.
    void entered(const QString& text);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void narrow();
    void take();
    void fit();

    QLineEdit* m_text;
    QLabel* m_note;
    QTreeWidget* m_list;
    std::optional<std::vector<Choice>> m_choices;
    std::vector<size_t> m_shown;
    bool m_enteredEarly = false;
};

} // namespace lambent
