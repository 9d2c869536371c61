#include "coding/FindBar.h"

#include "look/Widgets.h"
#include "panels/EditorTabs.h"

#include <QGridLayout>
#include <QLabel>
#include <QLineEdit>
#include <QToolButton>

namespace lambent {
namespace {

Span selectionOf(const CodeEditor& editor)
{
    const QTextCursor cursor = editor.textCursor();
    return {cursor.selectionStart(), cursor.selectionEnd() - cursor.selectionStart()};
}

} // namespace

FindBar::FindBar(EditorTabs& tabs, QWidget* parent)
    : QFrame(parent), m_tabs(tabs), m_query(new QLineEdit(this)), m_replacement(new QLineEdit(this)),
      m_matchesCase(addOption("Aa", "Match the case")), m_wholeWords(addOption("W", "Whole words")),
      m_isPattern(addOption(".*", "Regular expression")), m_count(mutedLabel({}, this)),
      m_trouble(mutedLabel({}, this))
{
    setObjectName("findBar");
    QToolButton* previous = iconButton("previous", "Previous match", this);
    QToolButton* next = iconButton("next", "Next match", this);
    QToolButton* close = iconButton("close", "Close the search", this);
    QToolButton* one = addOption("Replace", "Replace this match");
    QToolButton* all = addOption("All", "Replace all");
    for (const auto& [field, name] : {std::pair(m_query, "Find"), {m_replacement, "Replace with"}}) {
        field->setAccessibleName(name);
        field->setPlaceholderText(name);
    }
    for (QToolButton* button : {one, all}) {
        button->setCheckable(false);
        button->setProperty("framed", true);
    }
    m_count->setWordWrap(false);
    m_count->setAlignment(Qt::AlignCenter);
    m_count->setFixedWidth(fontMetrics().horizontalAdvance("999 of 9999"));
    m_replaceRow = {m_replacement, one, all};

    auto* grid = new QGridLayout(this);
    grid->setContentsMargins(6, 5, 4, 4);
    grid->setSpacing(3);
    for (int column = 0; QWidget * part : std::initializer_list<QWidget*>{
                             m_query, m_matchesCase, m_wholeWords, m_isPattern, m_count, previous, next, close})
        grid->addWidget(part, 0, column++);
    grid->addWidget(m_replacement, 1, 0);
    grid->addWidget(one, 1, 1, 1, 3);
    grid->addWidget(all, 1, 4, Qt::AlignLeft);
    grid->addWidget(m_trouble, 2, 0, 1, -1);
    m_trouble->setProperty("role", "trouble");
    for (QWidget* part : findChildren<QWidget*>())
        part->installEventFilter(this);
    hide();

    m_refresh.setSingleShot(true);
    m_refresh.setInterval(std::chrono::milliseconds(120));
    const auto findAsTyped = [this] { selectFrom(m_editor ? selectionOf(*m_editor).position : 0, true); };
    connect(&m_refresh, &QTimer::timeout, this, &FindBar::search);
    connect(m_query, &QLineEdit::textEdited, this, findAsTyped);
    for (const QToolButton* option : {m_matchesCase, m_wholeWords, m_isPattern})
        connect(option, &QToolButton::toggled, this, findAsTyped);
    connect(previous, &QToolButton::clicked, this, [this] { step(false); });
    connect(next, &QToolButton::clicked, this, [this] { step(true); });
    connect(close, &QToolButton::clicked, this, &FindBar::dismiss);
    connect(one, &QToolButton::clicked, this, &FindBar::replaceOne);
    connect(all, &QToolButton::clicked, this, &FindBar::replaceAll);
    connect(&tabs, &QTabWidget::currentChanged, this,
            [this] { follow(isVisible() ? m_tabs.currentEditor() : nullptr); });
}

QToolButton* FindBar::addOption(const QString& text, const QString& purpose)
{
    auto* button = new QToolButton(this);
    button->setText(text);
    button->setToolTip(purpose);
    button->setAccessibleName(purpose);
    button->setCheckable(true);
    button->setFocusPolicy(Qt::TabFocus);
    return button;
}

void FindBar::follow(CodeEditor* editor)
{
    if (m_editor) {
        m_editor->setHighlights(CodeEditor::Highlight::Matches, {});
        m_editor->removeEventFilter(this);
    }
    disconnect(m_edits);
    m_editor = editor;
    if (!editor)
        return;
    editor->installEventFilter(this);
    m_edits = connect(editor, &CodeEditor::textChanged, &m_refresh, qOverload<>(&QTimer::start));
    m_refresh.start();
}

void FindBar::open(bool replacing)
{
    follow(m_tabs.currentEditor());
    const QString selected = m_editor ? m_editor->textCursor().selectedText() : QString();
    if (!selected.isEmpty() && !selected.contains(QChar::ParagraphSeparator) && m_editor->hasFocus())
        m_query->setText(m_isPattern->isChecked() ? QRegularExpression::escape(selected) : selected);
    for (QWidget* part : std::as_const(m_replaceRow))
        part->setVisible(replacing);
    show();
    m_query->setFocus();
    m_query->selectAll();
    search();
}

void FindBar::dismiss()
{
    if (m_editor)
        m_editor->setFocus();
    follow(nullptr);
    hide();
}

Search FindBar::search()
{
    m_refresh.stop();
    CodeEditor* editor = m_tabs.currentEditor();
    Search found(
        {m_query->text(), m_matchesCase->isChecked(), m_wholeWords->isChecked(), m_isPattern->isChecked()},
        editor ? editor->document()->toRawText().replace(QChar::ParagraphSeparator, '\n') : QString());
    if (!m_editor)
        return found;
    const std::vector<Span>& matches = found.matches();
    const auto current = std::ranges::find(matches, selectionOf(*m_editor));
    m_count->setText(!found.trouble().isEmpty() || m_query->text().isEmpty() ? ""
                     : current != matches.end()
                         ? QString("%1 of %2").arg(current - matches.begin() + 1).arg(matches.size())
                     : matches.empty() ? "None"
                                       : QString("%1 found").arg(matches.size()));
    m_trouble->setText(found.trouble());
    m_trouble->setVisible(!found.trouble().isEmpty());
    m_editor->setHighlights(CodeEditor::Highlight::Matches, matches);
    return found;
}

void FindBar::selectFrom(int position, bool forward)
{
    const std::vector<Span> matches = search().matches();
    if (matches.empty())
        return;
    const auto after = std::ranges::lower_bound(matches, position, {}, &Span::position) - matches.begin();
    m_tabs.currentEditor()->select(
        matches[static_cast<size_t>(after + (forward ? 0 : std::ssize(matches) - 1)) % matches.size()]);
    search();
}

void FindBar::step(bool forward)
{
    if (m_query->text().isEmpty())
        open(false);
    else if (const CodeEditor* editor = m_tabs.currentEditor())
        selectFrom(forward ? std::max(selectionOf(*editor).end(), selectionOf(*editor).position + 1)
                           : selectionOf(*editor).position,
                   forward);
}

void FindBar::replaceOne()
{
    const Search found = search();
    if (!m_editor)
        return;
    const Span selected = selectionOf(*m_editor);
    if (std::ranges::count(found.matches(), selected) > 0)
        m_editor->apply(
            [&](QTextCursor& cursor) { cursor.insertText(found.expand(selected, m_replacement->text())); });
    selectFrom(selectionOf(*m_editor).end(), true);
}

void FindBar::replaceAll()
{
    const Search found = search();
    if (!m_editor || m_editor->isReadOnly() || found.matches().empty())
        return;
    QTextCursor cursor = m_editor->textCursor();
    cursor.beginEditBlock();
    for (auto match = found.matches().rbegin(); match != found.matches().rend(); ++match) {
        cursor.setPosition(match->position);
        cursor.setPosition(match->end(), QTextCursor::KeepAnchor);
        cursor.insertText(found.expand(*match, m_replacement->text()));
    }
    cursor.endEditBlock();
    search();
    m_count->setText(QString("Replaced %1").arg(found.matches().size()));
}

bool FindBar::eventFilter(QObject* watched, QEvent* event)
{
    if (event->type() != QEvent::KeyPress && event->type() != QEvent::ShortcutOverride)
        return false;
    const auto* key = static_cast<QKeyEvent*>(event);
    const bool isEnter = (key->key() == Qt::Key_Return || key->key() == Qt::Key_Enter) &&
                         (watched == m_query || watched == m_replacement);
    const auto popups = m_editor ? m_editor->findChildren<QWidget*>(Qt::FindDirectChildrenOnly) : QWidgetList();
    const bool closes = key->key() == Qt::Key_Escape && std::ranges::none_of(popups, [](const QWidget* part) {
                            return part->isWindow() && part->isVisible();
                        });
    if (!isEnter && !closes)
        return false;
    event->accept();
    if (event->type() == QEvent::ShortcutOverride)
        return true;
    if (closes)
        dismiss();
    else if (watched == m_query)
        step(!key->modifiers().testFlag(Qt::ShiftModifier));
    else if (key->modifiers().testFlag(Qt::ControlModifier))
        replaceAll();
    else
        replaceOne();
    return true;
}

} // namespace lambent
