#pragma once

#include <QWidget>

class QToolButton;

namespace lambent {

/// An inspector's row for a list of names, which are checked in a menu. They keep the order of checking.
class ChecklistField : public QWidget {
    Q_OBJECT
public:
    struct Choice {
        QString name;
        QString title;
    };

    /// `emptyText` says what an empty list means. `moreText`, if any, is a last entry that emits moreWanted().
    ChecklistField(const QString& label, const QString& help, QString emptyText, QString moreText,
                   QWidget* parent);

    void showList(const QStringList& checked, std::vector<Choice> choices);

Q_SIGNALS:
    void edited(const QStringList& checked);
    void moreWanted();

private:
    void listChoices();

    QToolButton* m_button;
    QString m_emptyText;
    QString m_moreText;
    QStringList m_checked;
    std::vector<Choice> m_choices;
};

} // namespace lambent
