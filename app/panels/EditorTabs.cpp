#include "panels/EditorTabs.h"

#include "document/Edits.h"
#include "look/Theme.h"
#include "look/Widgets.h"
#include "scene/ProgramPlaces.h"

#include <QApplication>
#include <QBoxLayout>
#include <QMenu>
#include <QTabBar>
#include <QTextBlock>
#include <QToolButton>

namespace lambent {

EditorTabs::EditorTabs(Document& document, Highlighting& highlighting, QMenu& stageMenu, QWidget* parent)
    : QTabWidget(parent), m_document(document), m_highlighting(highlighting), m_libraryMenu(new QMenu(this))
{
    auto* corner = new QWidget(this);
    auto* row = new QHBoxLayout(corner);
    row->setContentsMargins(0, 0, 4, 2);
    row->setSpacing(0);
    for (const auto& [button, menu] :
         {std::pair(iconButton("library", "Included library files", corner), m_libraryMenu),
          std::pair(iconButton("add", "Add or remove a stage", corner), &stageMenu)}) {
        button->setMenu(menu);
        button->setPopupMode(QToolButton::InstantPopup);
        row->addWidget(button);
    }
    setCornerWidget(corner);
    setIconSize({13, 13});
    tabBar()->setFocusPolicy(Qt::NoFocus);

    connect(m_libraryMenu, &QMenu::aboutToShow, this, [this] { listLibrary(*m_libraryMenu); });
    connect(&document.sources(), &SourceSet::changed, this, &EditorTabs::synchronize);
    connect(&document.sources(), &SourceSet::textChanged, this, &EditorTabs::synchronize);
    connect(&document, &Document::opened, this, [this] {
        m_shownLibraryFiles.clear();
        reveal(shownFileOf(m_document.scene()));
    });
    connect(this, &QTabWidget::currentChanged, this, &EditorTabs::currentEditorChanged);
}

CodeEditor* EditorTabs::currentEditor() const
{
    return qobject_cast<CodeEditor*>(currentWidget());
}

void EditorTabs::setProblems(const Diagnostics& problems)
{
    m_problems = problems;
    synchronize();
    for (const auto& [buffer, editor] : m_editors.asKeyValueRange())
        editor->setMarks(marksIn(buffer->path()));
}

void EditorTabs::setNotes(QHash<QString, std::vector<LineNote>> notes)
{
    m_notes = std::move(notes);
    for (const auto& [buffer, editor] : m_editors.asKeyValueRange())
        editor->setNotes(m_notes.value(buffer->path()));
}

void EditorTabs::setStressedLines(const std::vector<Location>& lines)
{
    if (!lines.empty()) {
        m_document.useFiles({lines.front().file}, false);
        goTo({lines.front().file, lines.front().line, 1});
    }
    for (const auto& [buffer, editor] : m_editors.asKeyValueRange()) {
        std::vector<int> own;
        for (const Location& line : lines)
            if (line.file == buffer->path())
                own.push_back(line.line);
        editor->setStressedLines(own);
    }
}

Location EditorTabs::caret() const
{
    const SourceBuffer* buffer = m_editors.key(currentEditor());
    if (!buffer)
        return {};
    const QTextCursor cursor = currentEditor()->textCursor();
    return {buffer->path(), cursor.blockNumber() + 1, cursor.positionInBlock() + 1};
}

void EditorTabs::setEditorStyle(const EditorStyle& style)
{
    m_style = style;
    for (CodeEditor* editor : std::as_const(m_editors))
        editor->setEditorStyle(style);
}

void EditorTabs::goTo(const Location& location)
{
    if (!m_document.sources().find(location.file))
        return;
    reveal(location.file);
    if (CodeEditor* editor = m_editors.value(m_document.sources().find(location.file))) {
        editor->goTo(location.line, location.column);
        editor->setFocus();
    }
}

void EditorTabs::applyFixes(const Diagnostics& problems)
{
    for (SourceBuffer* buffer : m_document.sources().all()) {
        std::vector<SourceBuffer::Replacement> replacements;
        for (const Diagnostic& problem : problems) {
            const Location& at = problem.location;
            const QString line = buffer->document().findBlockByNumber(at.line - 1).text();
            if (problem.fix && problem.fix->sceneKey.isEmpty() && at.file == buffer->path() &&
                !isLibraryPath(at.file) && line.mid(at.column - 1, at.length) == problem.fix->original)
                replacements.push_back({at, problem.fix->replacement});
        }
        buffer->replace(replacements);
    }
    for (const Diagnostic& problem : problems)
        if (problem.fix && !problem.fix->sceneKey.isEmpty())
            applyFix(m_document.history(), *problem.fix);
}

void EditorTabs::reveal(const QString& path)
{
    m_shownLibraryFiles << path;
    m_toReveal = path;
    synchronize();
}

bool EditorTabs::isShelved(const SourceBuffer& buffer) const
{
    constexpr qsizetype mostFiles = 10; // Beyond that, they are a library that lies beside the shader.
    const QString& path = buffer.path();
    const Scene& scene = m_document.scene();
    const SourceSet& sources = m_document.sources();
    if (isLibraryPath(path))
        return true;
    if (buffer.isModified() || isBuiltInPath(path) || scene.shaderFiles().contains(path) ||
        folderOf(path) == folderOf(scene.shaders[Stage::Fragment]))
        return false;
    return glsl::isInSharedFolder(sources.includeFolders(), scene.shaders[Stage::Fragment], path) ||
           std::ranges::count_if(sources.used(), std::not_fn(isLibraryPath)) > mostFiles;
}

void EditorTabs::synchronize()
{
    std::vector<SourceBuffer*> buffers = m_document.sources().listed();
    std::erase_if(buffers, [this](const SourceBuffer* buffer) {
        return isShelved(*buffer) && !m_shownLibraryFiles.contains(buffer->path());
    });

    const bool hadKeyboard = isAncestorOf(QApplication::focusWidget());
    // At once, since a buffer that is closing dies as soon as this returns.
    for (const SourceBuffer* buffer : m_editors.keys())
        if (std::ranges::find(buffers, buffer) == buffers.end())
            std::unique_ptr<CodeEditor>(m_editors.take(buffer)).reset();

    for (int index = 0; SourceBuffer * buffer : buffers) {
        CodeEditor& editor = editorFor(*buffer);
        if (indexOf(&editor) < 0)
            insertTab(index, &editor, {});
        tabBar()->moveTab(indexOf(&editor), index);
        decorate(*buffer, index++);
        if (buffer->path() == m_toReveal) {
            m_toReveal.clear();
            setCurrentWidget(&editor);
        }
    }
    if (hadKeyboard && currentWidget() && !QApplication::focusWidget())
        currentWidget()->setFocus();
}

CodeEditor& EditorTabs::editorFor(SourceBuffer& buffer)
{
    if (!m_editors.contains(&buffer)) {
        auto* editor = m_editors[&buffer] = new CodeEditor(buffer.document(), m_highlighting, this);
        editor->setEditorStyle(m_style);
        editor->setMarks(marksIn(buffer.path()));
        editor->setNotes(m_notes.value(buffer.path()));
        if (isLibraryPath(buffer.path()))
            editor->setTextInteractionFlags(Qt::TextSelectableByMouse | Qt::TextSelectableByKeyboard);
        connect(editor, &CodeEditor::pastedWhole, this,
                [this, &buffer] { m_document.arrival().welcome(buffer.path()); });
        connect(editor, &CodeEditor::zoomRequested, this, &EditorTabs::zoomRequested);
        connect(editor, &CodeEditor::cursorPositionChanged, this, &EditorTabs::currentEditorChanged);
        connect(editor, &CodeEditor::undoAvailable, this, &EditorTabs::currentEditorChanged);
        connect(editor, &CodeEditor::redoAvailable, this, &EditorTabs::currentEditorChanged);
        Q_EMIT editorAdded(*editor, buffer);
    }
    return *m_editors[&buffer];
}

void EditorTabs::decorate(const SourceBuffer& buffer, int index)
{
    const QString& path = buffer.path();
    const bool library = isLibraryPath(path);
    const bool used = m_document.sources().used().contains(path);
    const bool faulty = std::ranges::any_of(marksIn(path), &Mark::isError);
    const QString text = withoutMnemonics(fileNameOf(path)) + (buffer.isModified() ? " •" : "");
    const QString tip = plainToolTip(displayPath(path) +
                                     (library ? "\nPart of the library; read-only"
                                      : used  ? ""
                                              : "\nNo longer used, but not saved") +
                                     (faulty ? "\nHas errors" : ""));
    if (text == tabText(index) && tip == tabToolTip(index))
        return;
    setTabText(index, text);
    setTabToolTip(index, tip);
    setTabIcon(index, faulty ? icon("error", "#ef5350") : library ? icon("lock") : QIcon());
    widget(index)->setAccessibleName(fileNameOf(path));

    if (QWidget* old = tabBar()->tabButton(index, QTabBar::RightSide))
        old->deleteLater();
    QToolButton* close = isShelved(buffer) || !used ? iconButton("close", "Close", this) : nullptr;
    if (close) {
        close->setFixedSize(16, 16);
        close->setStyleSheet("padding: 0");
        connect(close, &QToolButton::clicked, this, [this, path] { closeTab(path); }, Qt::QueuedConnection);
    }
    tabBar()->setTabButton(index, QTabBar::RightSide, close);
}

void EditorTabs::listLibrary(QMenu& menu)
{
    menu.clear();
    for (const SourceBuffer* buffer : m_document.sources().listed())
        if (const QString path = buffer->path(); isShelved(*buffer))
            menu.addAction(withoutMnemonics(isLibraryPath(path) ? displayPath(path) : path.section('/', -3)),
                           this, [this, path] { reveal(path); });
    if (menu.isEmpty())
        menu.addAction("Nothing is included from a library")->setEnabled(false);
}

void EditorTabs::closeTab(const QString& path)
{
    const SourceBuffer* buffer = m_document.sources().find(path);
    if (!buffer || (isShelved(*buffer) && m_shownLibraryFiles.remove(path)))
        synchronize();
    else if (confirmLoss(this, QString("The changes to %1 have not been saved.").arg(fileNameOf(path)),
                         "Discard"))
        m_document.sources().close(path);
}

std::vector<Mark> EditorTabs::marksIn(const QString& path) const
{
    std::vector<Mark> marks;
    for (const Diagnostic& problem : m_problems)
        if (const Location& at = problem.location; at.file == path && at.line > 0)
            marks.push_back({at.line, at.column, at.length, problem.severity == Severity::Error, problem.text,
                             problem.driverText});
    return marks;
}

} // namespace lambent
