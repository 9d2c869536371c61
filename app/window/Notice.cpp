#include "window/Notice.h"

#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>

namespace lambent {

Notice::Notice(QWidget* parent) : QFrame(parent), m_label(new QLabel(this))
{
    setObjectName("notice");
    m_label->setTextFormat(Qt::PlainText);
    m_label->setWordWrap(true);
    m_label->setMinimumWidth(1);
    auto* row = new QHBoxLayout(this);
    row->addWidget(m_label, 1);
    hide();
}

void Notice::setText(const QString& text)
{
    m_label->setText(text);
    setVisible(!text.isEmpty());
}

QString Notice::text() const
{
    return m_label->text();
}

QPushButton* Notice::addButton(const QString& name, const std::function<void()>& action)
{
    auto* button = new QPushButton(name, this);
    layout()->addWidget(button);
    connect(button, &QPushButton::clicked, this, action);
    return button;
}

} // namespace lambent
