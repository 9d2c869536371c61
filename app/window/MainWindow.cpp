#include "window/MainWindow.h"

#include "coding/CodeCommands.h"
#include "coding/FindBar.h"
#include "document/Recovery.h"
#include "look/Widgets.h"
#include "panels/EditorTabs.h"
#include "panels/ImportProgress.h"
#include "panels/InspectionBars.h"
#include "panels/ProblemsPanel.h"
#include "panels/Timeline.h"
#include "panels/VersionStrip.h"
#include "teaching/LessonPanel.h"
#include "viewport/Viewport.h"
#include "window/DialectButton.h"
#include "window/EditCommands.h"
#include "window/Menus.h"
#include "window/Notices.h"
#include "window/RecoveryOffer.h"
#include "window/StageMenu.h"
#include "window/StatusText.h"

#include <QApplication>
#include <QBoxLayout>
#include <QCloseEvent>
#include <QLabel>
#include <QMenu>
#include <QScreen>
#include <QSettings>
#include <QSplitter>
#include <QStatusBar>
#include <QToolBar>

namespace lambent {
namespace {

QBoxLayout* tightColumn(QWidget* widget)
{
    auto* column = new QVBoxLayout(widget);
    column->setContentsMargins({});
    column->setSpacing(0);
    return column;
}

} // namespace

MainWindow::MainWindow(Document& document, QSettings& settings, std::optional<Snapshot> expected)
    : m_document(document), m_preview(document, std::move(expected)), m_appearance(settings),
      m_files(m_workspace, settings, *this)
{
    // A blinking caret would be the only thing to wake an idle window.
    QApplication::setCursorFlashTime(0);
    setAcceptDrops(true);

    auto* stages = new StageMenu(m_parts);
    m_parts.sides = new QSplitter(this);
    m_parts.sides->addWidget(makeCodeSide(*stages));
    m_parts.sides->addWidget(makePictureSide());
    m_parts.sides->setChildrenCollapsible(false);
    setCentralWidget(m_parts.sides);
    m_layout = std::make_unique<WindowLayout>(m_parts, settings);
    m_focus = std::make_unique<ProgramFocus>(m_parts);
    connect(m_focus.get(), &ProgramFocus::picked, m_layout.get(), &WindowLayout::showControls);
    makeMenus(*stages);
    fillStatusBar();

    connect(&document, &Document::changed, this, &MainWindow::updateTitle);
    connect(&document, &Document::opened, this, [this] {
        if (CodeEditor* editor = m_parts.tabs->currentEditor())
            editor->setFocus();
    });
    connect(&m_appearance, &Appearance::changed, this, &MainWindow::applyPreferences);
    applyPreferences();
    m_layout->restoreSize();
}

MainWindow::~MainWindow()
{
    // The widgets refer to members, which would otherwise die before them.
    std::unique_ptr<EditCommands>(m_parts.tabs->findChild<EditCommands*>()).reset();
    m_focus.reset();
    m_lessons.reset();
    m_presenter.reset();
    if (m_parts.viewport->window() != this)
        m_parts.viewport->window()->close();
    m_parts.tabs->disconnect();
    m_layout.reset();
    std::unique_ptr<QWidget>(takeCentralWidget()).reset();
}

void MainWindow::openAtStart(const QStringList& inputs, const std::vector<Assignment>& assignments)
{
    if (isLesson(inputs))
        m_course.open(inputs.first());
    if (!m_course.showsStep())
        m_document.open(inputs.isEmpty() || isLesson(inputs) ? QStringList{firstPreset} : inputs, assignments);
    m_files.remember(inputs);
    m_recovery->lookForLeftovers();
    m_preview.submit(); // It compiles while the window is being shown.
}

void MainWindow::endWithoutAsking(Ending ending)
{
    FileCommands::commitTypedNumber();
    m_document.drafts().keep();
    keepUnsavedWork(m_document);
    m_layout->save();
    QApplication::exit(static_cast<int>(ending));
}

QWidget* MainWindow::makeCodeSide(QMenu& stages)
{
    auto* top = new QWidget(this);
    QBoxLayout* column = tightColumn(top);
    column->addWidget(m_recovery = new RecoveryOffer(m_document, m_preview, m_files, top));
    column->addWidget(makeJournalNotice(m_document, top));
    column->addWidget(makeConflictNotice(m_document, top));
    column->addWidget(makeRevisionNotice(m_course, m_files, top));
    column->addWidget(m_parts.tabs = new EditorTabs(m_document, m_appearance.highlighting(), stages, top), 1);
    column->addWidget(m_parts.findBar = new FindBar(*m_parts.tabs, top));
    m_parts.codeCommands = new CodeCommands(m_workspace, *m_parts.tabs, m_appearance.preferences());
    m_parts.codeSide = new QSplitter(Qt::Vertical, this);
    m_parts.codeSide->addWidget(top);
    m_parts.codeSide->addWidget(m_parts.problems = new ProblemsPanel(this));
    m_parts.codeSide->setStretchFactor(0, 1);
    m_parts.codeSide->setChildrenCollapsible(false);

    connect(m_parts.tabs, &EditorTabs::zoomRequested, &m_appearance, &Appearance::zoom);
    connect(&m_files, &FileCommands::shaderReplaced, m_parts.tabs, &EditorTabs::reveal);
    connect(m_recovery, &RecoveryOffer::textRestored, m_parts.tabs, &EditorTabs::reveal);
    connect(m_parts.problems, &ProblemsPanel::activated, m_parts.tabs, &EditorTabs::goTo);
    connect(m_parts.problems, &ProblemsPanel::fixesRequested, m_parts.tabs, &EditorTabs::applyFixes);
    connect(&m_preview, &Preview::problemsChanged, m_parts.tabs, [this] {
        m_parts.problems->setProblems(m_preview.problems());
        m_parts.tabs->setProblems(m_preview.problems());
    });
    return m_parts.codeSide;
}

QWidget* MainWindow::makePictureSide()
{
    auto* side = m_parts.stage = new QWidget(this);
    QLabel* note = mutedLabel({}, side);
    note->setContentsMargins(12, 2, 12, 8);
    note->setAlignment(Qt::AlignTop);
    note->setObjectName("description");
    note->setMinimumWidth(1);
    QBoxLayout* column = tightColumn(side);
    column->addWidget(makeRenderingNotice(m_preview, [this] { endWithoutAsking(Ending::Restart); }, side));
    column->addWidget(m_parts.viewport = new Viewport(m_document, m_preview, m_selection, side), 1);
    column->addWidget(makeVariableBar(m_preview.inspection(), side));
    column->addWidget(makeComparisonBar(m_preview.inspection(), side));
    column->addWidget(m_parts.versions = new VersionStrip(m_workspace, *m_parts.viewport, side));
    column->addWidget(new Timeline(m_preview.clock(), side));
    column->addWidget(note);
    connect(&m_document.history(), &SceneHistory::changed, note, [this, note] {
        constexpr int longest = 2000;
        note->setText(m_document.scene().description.left(longest));
        // On a short screen the picture comes first, and the rest is in the tool tip.
        const bool isShort = screen()->size().height() < 600;
        note->setToolTip(isShort ? plainToolTip(note->text()) : QString());
        note->setMaximumHeight(
            note->text().isEmpty() ? 0 : (isShort ? 2 : 6) * note->fontMetrics().lineSpacing() + 10);
    });
    m_parts.pictureSide = new QSplitter(Qt::Vertical, this);
    m_parts.pictureSide->addWidget(side);
    m_parts.pictureSide->addWidget(m_parts.lesson = new LessonPanel(m_workspace, m_course, this));
    m_parts.pictureSide->setStretchFactor(0, 1);
    m_parts.pictureSide->setChildrenCollapsible(false);
    m_parts.lesson->hide();
    return m_parts.pictureSide;
}

void MainWindow::makeMenus(QMenu& stages)
{
    QToolBar& toolBar = *addToolBar("Tools");
    toolBar.setObjectName("tools");
    toolBar.setMovable(false);
    toolBar.setIconSize({18, 18});
    makeFileMenu(m_parts, toolBar);
    makeEditMenu(m_parts, toolBar);
    m_presets = std::make_unique<PresetCommands>(m_parts, toolBar);
    m_presenter = std::make_unique<Presenter>(m_parts, *m_layout);
    m_lessons = std::make_unique<LessonCommands>(m_parts, *m_layout, *m_presenter, toolBar);
    makeSceneMenu(m_parts, stages);
    makeViewMenu(m_parts, *m_layout, toolBar);
    makeHelpMenu(m_parts);
    connect(m_presenter.get(), &Presenter::stepWanted, this, [this](int step) {
        m_course.lesson() ? m_lessons->goToStep(m_course.index() + step) : m_presets->stepPreset(step);
    });
}

void MainWindow::fillStatusBar()
{
    auto* caret = new StatusText("Caret", "Line 0000, column 000", this);
    statusBar()->addPermanentWidget(new ImportProgress(m_document.assets(), this));
    statusBar()->addPermanentWidget(makeTimingText(m_preview, this));
    statusBar()->addPermanentWidget(caret);
    statusBar()->addPermanentWidget(makeDialectButton(m_workspace, this));
    statusBar()->setSizeGripEnabled(false);
    connect(m_parts.tabs, &EditorTabs::currentEditorChanged, caret, [this, caret] {
        const QTextCursor cursor =
            m_parts.tabs->currentEditor() ? m_parts.tabs->currentEditor()->textCursor() : QTextCursor();
        caret->setText(
            QString("Line %1, column %2").arg(cursor.blockNumber() + 1).arg(cursor.positionInBlock() + 1));
    });

    const auto report = [this](const QString& status) { m_parts.report(status); };
    connect(&m_files, &FileCommands::reported, this, report);
    connect(m_parts.codeCommands, &CodeCommands::reported, this, report);
    connect(&m_exporter, &Exporter::reported, this, report);
    connect(&m_exporter, &Exporter::unpacked, this,
            [report](const QString& scene) { report("Unpacked as " + displayPath(scene)); });
    connect(&m_document.arrival(), &ShaderArrival::sceneFitted, this,
            [report] { report("The lights and the display now suit this shader. Undo takes that back"); });
    connect(&m_document.drafts(), &DraftKeeper::failed, this, [this](const QString& reason) {
        statusBar()->showMessage("Your draft is not being kept: " + reason);
    });
}

void MainWindow::applyPreferences()
{
    const Preferences& preferences = m_appearance.preferences();
    m_parts.tabs->setEditorStyle({m_appearance.font(), preferences.tabWidth, preferences.closesBrackets});
    m_preview.texts().setOnRequest(!preferences.compilesAsTyped);
    m_document.sources().setIncludeFolders(preferences.includeFolders);
}

void MainWindow::updateTitle()
{
    const char* mark = m_document.drafts().isActive() ? " (edited)" : " •";
    setWindowTitle(m_document.title() + (m_document.isModified() ? mark : "") + " – Lambent");
}

void MainWindow::showEvent(QShowEvent* event)
{
    QMainWindow::showEvent(event);
    if (!std::exchange(m_wasShown, true))
        m_layout->restoreDocks();
}

void MainWindow::closeEvent(QCloseEvent* event)
{
    event->setAccepted(m_files.mayLeave());
    if (event->isAccepted())
        m_document.journal().close();
    if (event->isAccepted() && m_parts.viewport->window() != this)
        m_parts.viewport->window()->close();
    m_layout->save();
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event)
{
    if (!droppedFiles(*event->mimeData()).isEmpty())
        event->acceptProposedAction();
}

void MainWindow::dropEvent(QDropEvent* event)
{
    event->acceptProposedAction();
    m_parts.viewport->setFocus(); // So that Undo takes the drop back, and not some typing.
    // Later, so that a question does not hold up the program that the files came from.
    QMetaObject::invokeMethod(
        this, [this, files = droppedFiles(*event->mimeData())] { m_files.drop(files); }, Qt::QueuedConnection);
}

} // namespace lambent
