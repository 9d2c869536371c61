#include "editor/SuggestionList.h"

#include "editor/CodeEditor.h"
#include "editor/Matching.h"
#include "editor/Tip.h"

#include <QBoxLayout>
#include <QHeaderView>
#include <QTextBlock>
#include <QTreeWidget>

namespace lambent {
namespace {

constexpr size_t mostListed = 200;
constexpr int mostRows = 8;

} // namespace

SuggestionList::SuggestionList(CodeEditor& editor)
    : QFrame(&editor), m_editor(editor), m_list(new QTreeWidget(this)), m_help(new QLabel(this))
{
    floatOver(*this, editor);
    m_list->setAccessibleName("Suggestions");
    m_list->setFocusPolicy(Qt::NoFocus);
    m_list->setColumnCount(2);
    m_list->setHeaderHidden(true);
    m_list->setRootIsDecorated(false);
    m_list->setUniformRowHeights(true);
    m_list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_list->header()->setStretchLastSection(false);
    m_list->header()->setSectionResizeMode(0, QHeaderView::Stretch);
    m_list->header()->setSectionResizeMode(1, QHeaderView::ResizeToContents);
    m_help->setTextFormat(Qt::RichText);
    m_help->setWordWrap(true);
    m_help->setProperty("role", "footnote");
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(2, 2, 2, 2);
    column->setSpacing(2);
    column->setSizeConstraint(QLayout::SetNoConstraint);
    column->addWidget(m_list);
    column->addWidget(m_help);

    editor.installEventFilter(this);
    connect(&editor, &CodeEditor::cursorPositionChanged, this, [this] {
        if (isVisible())
            narrow();
    });
    connect(m_list, &QTreeWidget::itemClicked, this, &SuggestionList::accept);
}

void SuggestionList::offer(std::vector<Suggestion> suggestions, int start, int includePosition)
{
    m_all = std::move(suggestions);
    m_start = start;
    m_includePosition = includePosition;
    narrow();
}

QStringList SuggestionList::names() const
{
    QStringList names;
    for (const size_t index : isVisible() ? m_shown : std::vector<size_t>())
        names << m_all[index].name;
    return names;
}

QString SuggestionList::typed() const
{
    const QTextCursor caret = m_editor.textCursor();
    return caret.block().text().left(caret.positionInBlock()).mid(m_start - caret.block().position());
}

const Suggestion& SuggestionList::chosen() const
{
    return m_all[m_shown[static_cast<size_t>(std::max(m_list->currentIndex().row(), 0))]];
}

void SuggestionList::narrow()
{
    const QTextCursor caret = m_editor.textCursor();
    if (caret.hasSelection() || caret.position() < m_start || caret.block().position() > m_start)
        return hide();
    const QString word = typed();
    std::vector<std::pair<int, size_t>> ranked;
    for (size_t index = 0; index < m_all.size(); ++index)
        if (const auto rank = word.endsWith(' ') ? std::nullopt : matchRank(word, m_all[index].name))
            ranked.emplace_back(*rank, index);
    std::ranges::sort(ranked);
    ranked.resize(std::min(ranked.size(), mostListed));
    if (ranked.empty() ||
        (ranked.size() == 1 && ranked[0].first == 0 && m_all[ranked[0].second].include.isEmpty()))
        return hide();

    m_shown.clear();
    m_list->clear();
    for (const auto& [rank, index] : ranked) {
        const Suggestion& suggestion = m_all[m_shown.emplace_back(index)];
        auto* item = new QTreeWidgetItem(m_list, {suggestion.name, suggestion.detail + ' '});
        item->setFont(0, m_editor.font());
        item->setForeground(0, suggestion.color);
        item->setForeground(1, m_editor.colors().muted);
        item->setTextAlignment(1, Qt::AlignRight | Qt::AlignVCenter);
    }
    m_list->setCurrentItem(m_list->topLevelItem(0));
    m_list->setFixedHeight(std::min(m_list->topLevelItemCount(), mostRows) * m_list->sizeHintForRow(0));
    explain();
}

void SuggestionList::explain()
{
    const Suggestion& one = chosen();
    const EditorColors& colors = m_editor.colors();
    m_help->setText((one.declaration.isEmpty() ? QString() : codeHtml(m_editor, one.declaration)) +
                    proseHtml(one.comment, colors.muted) +
                    proseHtml(one.include.isEmpty() ? QString() : "Adds " + one.include, colors.keyword));
    m_help->setVisible(!m_help->text().isEmpty());
    const int width = 46 * m_editor.fontMetrics().averageCharWidth();
    resize(width,
           m_list->height() + 6 + (m_help->text().isEmpty() ? 0 : m_help->heightForWidth(width - 6) + 2));
    QTextCursor start(m_editor.document());
    start.setPosition(m_start);
    showBeside(*this, m_editor, m_editor.cursorRect(start).translated(-6, 0), false);
}

void SuggestionList::accept()
{
    const Suggestion one = chosen();
    hide();
    m_editor.apply([&](QTextCursor& cursor) {
        cursor.beginEditBlock();
        // In the middle of the word that is chosen, its rest goes too. Before another word, that stays.
        const int end = m_editor.wordAt(cursor.position()).end();
        if (one.name.endsWith(cursor.block().text().mid(cursor.positionInBlock(), end - cursor.position())))
            cursor.setPosition(end);
        cursor.setPosition(m_start, QTextCursor::KeepAnchor);
        cursor.insertText(one.name);
        if (!one.include.isEmpty()) {
            QTextCursor top(m_editor.document());
            top.setPosition(std::min(m_includePosition, cursor.block().position()));
            top.insertText(one.include + '\n');
        }
        cursor.endEditBlock();
    });
    Q_EMIT accepted(one.name);
}

bool SuggestionList::eventFilter(QObject* /*watched*/, QEvent* event)
{
    if (!isVisible() || (event->type() != QEvent::KeyPress && event->type() != QEvent::ShortcutOverride))
        return false;
    const auto* key = static_cast<QKeyEvent*>(event);
    const bool isEnter = key->key() == Qt::Key_Return || key->key() == Qt::Key_Enter;
    const int step = QHash<int, int>{
        {Qt::Key_Up, -1},
        {Qt::Key_Down, 1},
        {Qt::Key_PageUp, -mostRows},
        {Qt::Key_PageDown,
         mostRows}}.value(key->key());
    if ((key->modifiers() & ~Qt::KeypadModifier) ||
        !(isEnter || step != 0 || key->key() == Qt::Key_Tab || key->key() == Qt::Key_Escape))
        return false;
    event->accept();
    if (event->type() == QEvent::ShortcutOverride)
        return true;
    if (step != 0) {
        const int last = m_list->topLevelItemCount() - 1;
        m_list->setCurrentItem(m_list->topLevelItem(std::clamp(m_list->currentIndex().row() + step, 0, last)));
        explain();
        return true;
    }
    // Whoever has typed the whole word means a new line by Enter.
    const bool isDone = isEnter && chosen().name == typed() && chosen().include.isEmpty();
    if (isDone || key->key() == Qt::Key_Escape)
        hide();
    else
        accept();
    return !isDone;
}

} // namespace lambent
