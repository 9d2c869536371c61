#include "panels/ProblemsPanel.h"

#include "base/Paths.h"
#include "look/Theme.h"
#include "look/Widgets.h"

#include <QBoxLayout>
#include <QLabel>
#include <QListWidget>
#include <QPainter>
#include <QStyledItemDelegate>
#include <QToolButton>

namespace lambent {
namespace {

constexpr int driverTextRole = Qt::UserRole;

/// Puts the driver's own words, small and muted, beneath Lambent's.
class ProblemDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override
    {
        return QStyledItemDelegate::sizeHint(option, index) + QSize(0, footerHeight(option, index));
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override
    {
        constexpr int textLeft = 29;
        QStyleOptionViewItem upper = option;
        upper.rect.adjust(0, 0, 0, -footerHeight(option, index));
        QStyledItemDelegate::paint(painter, upper, index);
        const QRect footer(QPoint(option.rect.left() + textLeft, upper.rect.bottom()),
                           option.rect.bottomRight());
        painter->setPen(option.palette.color(QPalette::PlaceholderText));
        painter->drawText(footer, option.fontMetrics.elidedText(index.data(driverTextRole).toString(),
                                                                Qt::ElideRight, footer.width()));
    }

private:
    static int footerHeight(const QStyleOptionViewItem& option, const QModelIndex& index)
    {
        return index.data(driverTextRole).toString().isEmpty() ? 0 : option.fontMetrics.height() + 2;
    }
};

QString counted(qsizetype count, const QString& noun)
{
    return QString("%1 %2%3").arg(count).arg(noun, count == 1 ? "" : "s");
}

} // namespace

ProblemsPanel::ProblemsPanel(QWidget* parent)
    : QWidget(parent), m_summary(mutedLabel({}, this)), m_fix(new QToolButton(this)),
      m_list(new QListWidget(this))
{
    m_fix->setProperty("framed", true);
    m_fix->setStyleSheet("padding: 0 10px");
    m_fix->setAccessibleName("Apply the fixes");
    m_list->setAccessibleName("Problems");
    setFocusProxy(m_list);
    m_list->setItemDelegate(new ProblemDelegate(m_list));
    m_list->setIconSize({16, 16});
    m_list->setWordWrap(true);
    m_list->setResizeMode(QListView::Adjust);
    m_list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_list->setVerticalScrollMode(QListView::ScrollPerPixel);
    m_list->setMinimumHeight(3 * fontMetrics().height());

    auto* heading = new QHBoxLayout;
    heading->setContentsMargins(6, 0, 6, 0);
    heading->addWidget(m_summary, 1);
    heading->addWidget(m_fix);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(4, 6, 4, 0);
    column->setSpacing(3);
    column->addLayout(heading);
    column->addWidget(m_list, 1);

    const auto jump = [this](const QListWidgetItem* item) {
        Q_EMIT activated(m_problems[static_cast<size_t>(m_list->row(item))].location);
    };
    connect(m_list, &QListWidget::itemClicked, this, jump);
    connect(m_list, &QListWidget::itemActivated, this, jump);
    connect(m_fix, &QToolButton::clicked, this, &ProblemsPanel::requestFixes);
    setProblems({});
}

void ProblemsPanel::setProblems(const Diagnostics& problems)
{
    m_problems = problems;
    m_list->clear();
    QStringList fixes;
    for (const Diagnostic& problem : problems) {
        const Location& at = problem.location;
        const QString place = fileNameOf(at.file) + (at.line > 0 ? QString(":%1").arg(at.line) : QString());
        const QIcon mark =
            problem.severity == Severity::Error ? icon("error", "#ef5350") : icon("warning", "#d99a1e");
        auto* item =
            new QListWidgetItem(mark, place.isEmpty() ? problem.text : place + "   " + problem.text, m_list);
        item->setToolTip(plainToolTip(toString(problem)));
        if (!problem.driverText.isEmpty())
            item->setData(driverTextRole, "Driver: " + problem.driverText);
        if (problem.fix)
            fixes << problem.fix->original + "  →  " + problem.fix->replacement;
    }
    const auto errors = std::ranges::count(problems, Severity::Error, &Diagnostic::severity);
    QStringList counts;
    if (errors > 0)
        counts << counted(errors, "error");
    if (std::ssize(problems) > errors)
        counts << counted(std::ssize(problems) - errors, "warning");
    m_summary->setText(counts.isEmpty() ? "No problems" : "Problems: " + counts.join(", "));
    m_fix->setText(fixes.size() == 1 ? "Fix it" : QString("Fix %1 of them").arg(fixes.size()));
    m_fix->setToolTip(plainToolTip(fixes.mid(0, 20).join('\n')));
    m_fix->setVisible(!fixes.isEmpty());
}

void ProblemsPanel::activateNext()
{
    if (m_problems.empty())
        return;
    m_list->setCurrentRow((m_list->currentRow() + 1) % m_list->count());
    Q_EMIT activated(m_problems[static_cast<size_t>(m_list->currentRow())].location);
}

} // namespace lambent
