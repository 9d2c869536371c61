#include "panels/PassList.h"

#include "look/Widgets.h"

#include <QBoxLayout>
#include <QLabel>
#include <QToolButton>

namespace lambent {
namespace {

constexpr int rowHeight = 42;
constexpr int nameRole = Qt::UserRole;

/// It lies over the right part of its row, and leaves other clicks to the list.
class Strip : public QWidget {
public:
    using Toggle = std::function<void(const QString& target)>;

    explicit Strip(QWidget* parent)
        : QWidget(parent), m_row(new QHBoxLayout(this)), m_time(mutedLabel({}, this))
    {
        m_row->setContentsMargins({});
        m_row->setSpacing(1);
        m_time->setWordWrap(false);
        m_time->setContentsMargins(0, 0, 5, 0);
        m_row->addStretch(1);
        m_row->addWidget(m_time);
    }

    void showSummary(const PassSummary& summary, const QString& shownTarget, Toggle toggle)
    {
        m_toggle = std::move(toggle);
        const double milliseconds = 1000 * summary.seconds;
        m_time->setText(summary.name.isEmpty()
                            ? QString()
                            : QString("%1 ms").arg(milliseconds, 0, 'f', milliseconds < 9.95 ? 1 : 0));
        while (m_buttons.size() < summary.pictures.size())
            addButton();
        const int width = std::min(48, 110 / std::max(static_cast<int>(summary.pictures.size()), 1));
        for (size_t index = 0; QToolButton * button : m_buttons) {
            button->setVisible(index < summary.pictures.size());
            if (index == summary.pictures.size())
                continue;
            const auto& [target, size, thumbnail] = summary.pictures[index++];
            button->setIconSize({width, 32});
            const QSize pixels = button->iconSize() * devicePixelRatioF();
            const QImage filling =
                thumbnail.scaled(pixels, Qt::KeepAspectRatioByExpanding, Qt::SmoothTransformation);
            QRect middle({}, pixels);
            middle.moveCenter(filling.rect().center());
            button->setIcon(QPixmap::fromImage(filling.copy(middle)));
            button->setObjectName(target);
            button->setChecked(target == shownTarget);
            button->setAccessibleName(QString("Show %1 of %2").arg(target, summary.name));
            button->setToolTip(
                plainToolTip(QString("%1, %2 × %3\nClick to show it as the picture")
                                 .arg(target, QString::number(size.width()), QString::number(size.height()))));
        }
    }

private:
    void addButton()
    {
        QToolButton* button = m_buttons.emplace_back(new QToolButton(this));
        button->setCheckable(true);
        button->setProperty("thumbnail", true);
        m_row->addWidget(button);
        connect(button, &QToolButton::clicked, this,
                [this, button] { Toggle{m_toggle}(button->objectName()); });
    }

    QHBoxLayout* m_row;
    QLabel* m_time;
    std::vector<QToolButton*> m_buttons;
    Toggle m_toggle;
};

} // namespace

PassList::PassList(Inspection& inspection, QWidget* parent) : QListWidget(parent), m_inspection(inspection)
{
    setAccessibleName("Passes");
    setResizeMode(Adjust);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    connect(this, &QListWidget::itemChanged, this, [this](const QListWidgetItem* item) {
        Q_EMIT switched(row(item), item->checkState() == Qt::Checked);
    });
    connect(&inspection, &Inspection::changed, this, &PassList::showSummaries);
}

void PassList::showPasses(const std::vector<Pass>& passes, int current)
{
    const QSignalBlocker blocker(this);
    const auto wanted = static_cast<int>(passes.size());
    model()->removeRows(wanted, count() - wanted);
    for (int index = 0; const Pass& pass : passes) {
        if (index == count()) {
            addItem(QString());
            item(index)->setSizeHint({0, rowHeight});
            setItemWidget(item(index), new Strip(this));
        }
        QListWidgetItem& entry = *item(index++);
        entry.setText(pass.name.simplified());
        entry.setData(nameRole, pass.name);
        entry.setCheckState(pass.enabled ? Qt::Checked : Qt::Unchecked);
    }
    setCurrentRow(current);
    setFixedHeight(wanted * rowHeight + 2);
    showSummaries();
}

/// Qt gives the delegate, which works the check box, no events of a row that has a widget.
bool PassList::edit(const QModelIndex& index, EditTrigger /*trigger*/, QEvent* event)
{
    QStyleOptionViewItem option;
    initViewItemOption(&option);
    option.rect = visualRect(index);
    return event && index.isValid() && itemDelegate()->editorEvent(event, model(), option, index);
}

void PassList::showSummaries()
{
    const std::vector<PassSummary>& summaries = m_inspection.answers().passes;
    const std::optional<VariableChoice>& shown = m_inspection.questions().variable;
    for (int index = 0; index < count() && m_inspection.questions().wantsPasses; ++index) {
        const QString pass = item(index)->data(nameRole).toString();
        const auto summary = std::ranges::find(summaries, pass, &PassSummary::name);
        static_cast<Strip*>(itemWidget(item(index)))
            ->showSummary(summary != summaries.end() ? *summary : PassSummary(),
                          shown && shown->pass == pass ? shown->name : QString(),
                          [this, pass](const QString& target) { toggleTarget(pass, target); });
    }
}

void PassList::toggleTarget(const QString& pass, const QString& target)
{
    m_inspection.ask([&](Questions& questions) {
        const bool isShown =
            questions.variable && questions.variable->pass == pass && questions.variable->name == target;
        questions.variable =
            isShown ? std::nullopt
                    : std::optional(VariableChoice{
                          .name = target, .subject = VariableChoice::Subject::Target, .pass = pass});
        questions.probe.reset(); // It was a place in another picture.
    });
}

} // namespace lambent
