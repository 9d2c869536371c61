#include "panels/ChecklistField.h"

#include "fields/Field.h"
#include "look/Widgets.h"

#include <QMenu>
#include <QToolButton>

namespace lambent {

ChecklistField::ChecklistField(const QString& label, const QString& help, QString emptyText, QString moreText,
                               QWidget* parent)
    : QWidget(parent), m_button(new QToolButton(this)), m_emptyText(std::move(emptyText)),
      m_moreText(std::move(moreText))
{
    layOutAsField(*this, label, m_button);
    setToolTip(plainToolTip(help));
    m_button->setProperty("framed", true);
    m_button->setStyleSheet("padding: 1px 4px");
    m_button->setFocusPolicy(Qt::StrongFocus);
    m_button->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    m_button->setPopupMode(QToolButton::InstantPopup);
    m_button->setMenu(new QMenu(m_button));
    connect(m_button->menu(), &QMenu::aboutToShow, this, &ChecklistField::listChoices);
}

void ChecklistField::showList(const QStringList& checked, std::vector<Choice> choices)
{
    m_checked = checked;
    m_choices = std::move(choices);
    QStringList titles;
    for (const QString& name : checked) {
        // One that the scene lacks is listed too, so that it can be taken off.
        auto choice = std::ranges::find(m_choices, name, &Choice::name);
        if (choice == m_choices.end())
            choice = m_choices.insert(choice, {name, name});
        titles << choice->title;
    }
    m_button->setText(withoutMnemonics(titles.isEmpty() ? m_emptyText : titles.join(", ")));
}

void ChecklistField::listChoices()
{
    QMenu& menu = *m_button->menu();
    menu.clear();
    for (const Choice& choice : m_choices) {
        QAction* action = menu.addAction(withoutMnemonics(choice.title), this, [this, name = choice.name] {
            QStringList checked = m_checked;
            if (checked.removeAll(name) == 0)
                checked << name;
            Q_EMIT edited(checked);
        });
        action->setCheckable(true);
        action->setChecked(m_checked.contains(choice.name));
    }
    if (!m_moreText.isEmpty()) {
        menu.addSeparator();
        menu.addAction(m_moreText, this, &ChecklistField::moreWanted);
    }
}

} // namespace lambent
