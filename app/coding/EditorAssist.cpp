#include "coding/EditorAssist.h"

#include "editor/SuggestionList.h"
#include "editor/Tip.h"
#include "language/Help.h"
#include "language/Navigation.h"

#include <QTextBlock>

namespace lambent {
namespace {

using language::CodeModel;
using Topic = LanguageService::Topic;

QString htmlOf(const CodeEditor& editor, const std::vector<language::Description>& forms,
               std::optional<size_t> argument = {})
{
    constexpr size_t mostForms = 5;
    QString html;
    for (const language::Description& form : std::span(forms).first(std::min(forms.size(), mostForms)))
        html += codeHtml(editor, form.declaration,
                         argument && *argument < form.parameters.size() ? form.parameters[*argument]
                                                                        : std::pair(0, 0));
    return forms.empty() ? html : html + proseHtml(forms.front().comment, editor.colors().text);
}

QColor colorOf(language::Completion::Kind kind, const EditorColors& colors)
{
    using enum language::Completion::Kind;
    return kind == Function ? colors.function
           : kind == Type   ? colors.type
           : kind == Word   ? colors.keyword
                            : colors.text;
}

} // namespace

EditorAssist::EditorAssist(CodeEditor& editor, const SourceBuffer& buffer, LanguageService& language,
                           const Preferences& preferences)
    : QObject(&editor), m_editor(editor), m_buffer(buffer), m_language(language), m_preferences(preferences),
      m_suggestions(new SuggestionList(editor)), m_call(new Tip(editor, "Signature")),
      m_hover(new Tip(editor, "Description"))
{
    m_rest.setSingleShot(true);
    m_rest.setInterval(std::chrono::milliseconds(200));
    editor.viewport()->setMouseTracking(true);
    editor.viewport()->installEventFilter(this);
    editor.installEventFilter(this);
    connect(&m_rest, &QTimer::timeout, this, &EditorAssist::markUses);
    connect(&editor, &CodeEditor::characterTyped, this, &EditorAssist::followTyping);
    connect(m_suggestions, &SuggestionList::accepted, this, &EditorAssist::finishInclude);
    connect(&editor, &CodeEditor::cursorPositionChanged, this, [this] {
        m_rest.start();
        if (m_call->isVisible() || m_awaitsCall) // Queued, since the buffer may not know of the edit yet.
            QMetaObject::invokeMethod(this, &EditorAssist::helpWithCall, Qt::QueuedConnection);
    });
}

Location EditorAssist::placeOf(int position) const
{
    const QTextBlock line = m_editor.document()->findBlock(position);
    return {m_buffer.path(), line.blockNumber() + 1, position - line.position() + 1};
}

bool EditorAssist::isInInclude() const
{
    return m_editor.textCursor().block().text().remove(' ').startsWith("#include");
}

void EditorAssist::followTyping(QChar character)
{
    const QTextCursor caret = m_editor.textCursor();
    const bool goesOn = character.isLetterOrNumber() || character == '_';
    const bool begins = QStringView(isInInclude() ? u"<\"/" : u".#@").contains(character);
    if (m_preferences.suggestsAsTyped && (begins || (goesOn && !m_suggestions->isVisible())))
        suggest();
    else if (!goesOn)
        m_language.cancel(Topic::Completion);
    if ((character == '(' || character == ',') && !continuesComment(caret.block(), caret.positionInBlock()))
        helpWithCall();
}

void EditorAssist::suggest()
{
    const QTextCursor caret = m_editor.textCursor();
    const Location place = placeOf(caret.position());
    const bool inComment = continuesComment(caret.block(), caret.positionInBlock());
    if (m_editor.isReadOnly() || (inComment && !caret.block().text().contains('@')))
        return;
    m_language.ask(
        Topic::Completion, *this, [=](CodeModel& model) { return language::complete(model, place, inComment); },
        [this, place](const language::Completions& found) { offer(found, place.line); });
}

void EditorAssist::offer(const language::Completions& completions, int line)
{
    if (!m_editor.hasFocus())
        return;
    std::vector<Suggestion> suggestions;
    for (const auto& [name, kind, detail, declaration, comment, include] : completions.items)
        suggestions.push_back({name, colorOf(kind, m_editor.colors()), detail, declaration, comment, include});
    m_suggestions->offer(std::move(suggestions), m_editor.positionOf(line, completions.column),
                         m_editor.positionOf(completions.includeLine, 1));
}

void EditorAssist::finishInclude(const QString& accepted)
{
    if (!isInInclude() || accepted == "include")
        return;
    if (accepted.endsWith('/'))
        return suggest();
    const QString line = m_editor.textCursor().block().text();
    const QChar closer = line.contains('<') ? '>' : '"';
    if (!line.mid(m_editor.textCursor().positionInBlock()).contains(closer))
        m_editor.insertPlainText(closer);
}

void EditorAssist::helpWithCall()
{
    m_awaitsCall = true;
    m_language.ask(
        Topic::Call, *this,
        [place = placeOf(m_editor.textCursor().position())](CodeModel& model) {
            return language::helpWithCall(model, place);
        },
        [this](const language::CallHelp& help) {
            m_awaitsCall = false;
            const QRect name = m_editor.rectOf(Span{m_editor.positionOf(help.line, help.column), 1}).toRect();
            m_call->showAt(m_editor.hasFocus() ? htmlOf(m_editor, help.forms, help.argument) : QString(),
                           name.translated(-6, 0), true);
        });
}

void EditorAssist::describe(int position)
{
    const QTextBlock line = m_editor.document()->findBlock(position);
    const Span word = m_editor.wordAt(position);
    const EditorColors& colors = m_editor.colors();
    QString more;
    if (word.length > 0 && m_editor.document()->characterAt(word.position).isDigit() &&
        !m_editor.isReadOnly() && !isComment(line, word.position - line.position()) &&
        !line.text().startsWith("#version"))
        more += proseHtml("Ctrl+drag or Ctrl+Up and Down changes this number. Ctrl+U gives it a slider.",
                          colors.muted);
    if (const LineNote* note = m_editor.noteOn(line.blockNumber() + 1))
        more += proseHtml(note->toString(), colors.text);
    if (const Mark* mark = m_editor.markOn(line))
        more += proseHtml(mark->message, m_editor.colorOf(*mark)) +
                proseHtml(mark->detail.isEmpty() ? QString() : "Driver: " + mark->detail, colors.muted);
    m_hovered = m_editor.rectOf(word).toRect();
    m_language.ask(
        Topic::Hover, *this,
        [place = placeOf(position)](CodeModel& model) { return language::describeAt(model, place); },
        [this, more, anchor = m_hovered](const std::vector<language::Description>& forms) {
            m_hover->showAt(htmlOf(m_editor, forms) + more, anchor.translated(-6, 0), false);
        });
}

void EditorAssist::hideHover()
{
    m_language.cancel(Topic::Hover);
    m_hover->hide();
}

void EditorAssist::markUses()
{
    if (m_editor.wordAtCaret().isEmpty())
        return m_editor.setHighlights(CodeEditor::Highlight::Uses, {});
    m_language.ask(
        Topic::Uses, *this,
        [place = placeOf(m_editor.textCursor().position())](CodeModel& model) {
            return language::findUses(model, place);
        },
        [this](const std::vector<Location>& uses) {
            std::vector<Span> spans;
            for (const Location& use : uses)
                if (uses.size() > 1)
                    spans.push_back({m_editor.positionOf(use.line, use.column), use.length});
            m_editor.setHighlights(CodeEditor::Highlight::Uses, std::move(spans));
        });
}

/// With Ctrl, a name is a link to its definition.
bool EditorAssist::followMouse(const QMouseEvent& mouse)
{
    const QPoint point = mouse.position().toPoint();
    if (mouse.type() == QEvent::MouseButtonPress || !m_hovered.contains(point))
        hideHover();
    const int position = mouse.modifiers() == Qt::ControlModifier ? m_editor.positionAt(point) : -1;
    const Span word = position >= 0 ? m_editor.wordAt(position) : Span();
    const bool links = word.length > 0 && position < word.end();
    m_editor.setHighlights(CodeEditor::Highlight::Link, links ? std::vector{word} : std::vector<Span>());
    m_editor.viewport()->setCursor(links ? Qt::PointingHandCursor : Qt::IBeamCursor);
    if (!links || mouse.type() != QEvent::MouseButtonPress || mouse.button() != Qt::LeftButton)
        return links;
    m_editor.select({position});
    Q_EMIT definitionWanted();
    return true;
}

bool EditorAssist::eventFilter(QObject* watched, QEvent* event)
{
    const QEvent::Type type = event->type();
    if (type == QEvent::ShortcutOverride || type == QEvent::KeyPress) {
        const bool closes = static_cast<QKeyEvent*>(event)->key() == Qt::Key_Escape &&
                            !m_suggestions->isVisible() && (m_call->isVisible() || m_hover->isVisible());
        if (closes)
            event->accept();
        if (type == QEvent::KeyPress)
            hideHover();
        if (type == QEvent::KeyPress && closes)
            m_call->hide();
        return closes;
    }
    if (type == QEvent::KeyRelease && static_cast<QKeyEvent*>(event)->key() == Qt::Key_Control) {
        m_editor.setHighlights(CodeEditor::Highlight::Link, {});
        m_editor.viewport()->setCursor(Qt::IBeamCursor);
    }
    if (watched == &m_editor)
        return false;
    if (type == QEvent::ToolTip) {
        const QPoint point = static_cast<QHelpEvent*>(event)->pos();
        const QTextBlock line = m_editor.cursorForPosition(point).block();
        const int position = m_editor.positionAt(point);
        if (m_editor.rectOf(line).bottom() >= point.y() && !m_suggestions->isVisible())
            describe(position >= 0 ? position : line.position() + line.length() - 1);
        return true;
    }
    if (type == QEvent::Leave)
        hideHover();
    return (type == QEvent::MouseMove || type == QEvent::MouseButtonPress) &&
           followMouse(*static_cast<QMouseEvent*>(event));
}

} // namespace lambent
