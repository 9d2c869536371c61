#include "coding/QuickPick.h"

#include "editor/Matching.h"
#include "look/Widgets.h"

#include <QApplication>
#include <QBoxLayout>
#include <QHeaderView>
#include <QKeyEvent>
#include <QLabel>
#include <QLineEdit>
#include <QStyle>
#include <QTreeWidget>

namespace lambent {
namespace {

constexpr int mostRows = 13;
constexpr size_t mostListed = 300;

/// A match of the whole beats one word by word, in any order.
std::optional<int> rankOf(const QString& typed, const QuickPick::Choice& choice)
{
    if (const auto rank = matchRank(typed, choice.label); rank || typed.isEmpty())
        return choice.label.contains(' ' + typed, Qt::CaseInsensitive) && rank > 2 ? 2 : rank;
    const QString all = choice.label + ' ' + choice.detail + ' ' + choice.keys;
    const auto isThere = [&all](const QString& word) { return all.contains(word, Qt::CaseInsensitive); };
    return std::ranges::all_of(typed.split(' '), isThere) ? std::optional(5) : std::nullopt;
}

} // namespace

QuickPick::QuickPick(QWidget& over, const QString& purpose, const QString& text)
    : QFrame(&over, Qt::Popup), m_text(new QLineEdit(text, this)), m_note(mutedLabel({}, this)),
      m_list(new QTreeWidget(this))
{
    setAttribute(Qt::WA_DeleteOnClose);
    setProperty("floating", true);
    m_text->setAccessibleName(purpose);
    m_text->setPlaceholderText(purpose);
    m_text->selectAll();
    m_text->installEventFilter(this);
    m_list->setAccessibleName("Choices");
    m_list->setFocusPolicy(Qt::NoFocus);
    m_list->setColumnCount(3);
    m_list->setHeaderHidden(true);
    m_list->setRootIsDecorated(false);
    m_list->setUniformRowHeights(true);
    m_list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_list->setStyleSheet("QTreeWidget::item { padding: 3px 4px }");
    m_list->header()->setStretchLastSection(false);
    m_list->header()->setSectionResizeMode(QHeaderView::ResizeToContents);
    m_list->header()->setSectionResizeMode(1, QHeaderView::Stretch);
    m_list->hide();
    m_note->hide();
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(6, 6, 6, 6);
    column->setSizeConstraint(QLayout::SetNoConstraint);
    for (QWidget* part : std::initializer_list<QWidget*>{m_text, m_note, m_list})
        column->addWidget(part);

    connect(m_text, &QLineEdit::textEdited, this, &QuickPick::narrow);
    connect(m_text, &QLineEdit::returnPressed, this, &QuickPick::take);
    connect(m_list, &QTreeWidget::itemClicked, this, &QuickPick::take);
    setFixedWidth(std::clamp(over.width() - 40, 42 * fontMetrics().averageCharWidth(),
                             80 * fontMetrics().averageCharWidth()));
    move(over.mapToGlobal(QPoint(std::max((over.width() - width()) / 2, 0), 2 * fontMetrics().height() + 4)));
    fit();
    show();
    m_text->setFocus();
}

void QuickPick::setChoices(std::vector<Choice> choices)
{
    m_choices = std::move(choices);
    narrow();
    if (m_enteredEarly)
        take();
}

void QuickPick::setNote(const QString& text, bool isTrouble)
{
    m_note->setText(text);
    m_note->setProperty("role", isTrouble ? "trouble" : "muted");
    style()->polish(m_note);
    m_note->setVisible(!text.isEmpty());
    fit();
}

void QuickPick::fit()
{
    layout()->invalidate();
    resize(width(),
           layout()->hasHeightForWidth() ? layout()->totalHeightForWidth(width()) : sizeHint().height());
}

void QuickPick::narrow()
{
    if (!m_choices) {
        if (m_note->property("role") == "trouble")
            setNote({}, false);
        return;
    }
    const QString typed = m_text->text().simplified();
    std::vector<std::tuple<bool, int, size_t>> ranked;
    for (size_t index = 0; index < m_choices->size(); ++index)
        if (const auto rank = rankOf(typed, (*m_choices)[index]))
            ranked.emplace_back(!(*m_choices)[index].take, *rank, index);
    std::ranges::sort(ranked);
    ranked.resize(std::min(ranked.size(), mostListed));
    m_shown.clear();
    m_list->clear();
    for (const auto& [disabled, rank, index] : ranked) {
        const Choice& choice = (*m_choices)[m_shown.emplace_back(index)];
        auto* item = new QTreeWidgetItem(m_list, {choice.label.left(60), choice.detail, choice.keys});
        item->setTextAlignment(2, Qt::AlignRight | Qt::AlignVCenter);
        for (const int column : {disabled ? 0 : 1, 1, 2})
            item->setForeground(column, palette().placeholderText());
    }
    m_list->setCurrentItem(m_list->topLevelItem(0));
    m_list->setFixedHeight(std::min(m_list->topLevelItemCount(), mostRows) *
                           std::max(m_list->sizeHintForRow(0), 0));
    m_list->setVisible(!ranked.empty());
    setNote(ranked.empty() ? "Nothing matches" : "", false);
}

void QuickPick::take()
{
    m_enteredEarly = !m_choices;
    if (!m_choices) {
        Q_EMIT entered(m_text->text().trimmed());
        return;
    }
    const int row = m_list->currentIndex().row();
    if (const auto chosen = row >= 0 ? (*m_choices)[m_shown[static_cast<size_t>(row)]].take : nullptr) {
        close();
        QMetaObject::invokeMethod(parentWidget(), chosen, Qt::QueuedConnection); // Once the focus is back.
    }
}

bool QuickPick::eventFilter(QObject* /*watched*/, QEvent* event)
{
    const int key = event->type() == QEvent::KeyPress ? static_cast<QKeyEvent*>(event)->key() : 0;
    const bool moves =
        key == Qt::Key_Up || key == Qt::Key_Down || key == Qt::Key_PageUp || key == Qt::Key_PageDown;
    if (moves)
        QApplication::sendEvent(m_list, event);
    return moves;
}

} // namespace lambent
