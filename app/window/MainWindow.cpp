#include "window/MainWindow.h"

#include "coding/Coding.h"
#include "coding/FindBar.h"
#include "look/Theme.h"
#include "look/Widgets.h"
#include "panels/EditorTabs.h"
#include "panels/Gallery.h"
#include "panels/ImportProgress.h"
#include "panels/ProblemsPanel.h"
#include "panels/StudyBars.h"
#include "panels/Timeline.h"
#include "panels/VersionStrip.h"
#include "teaching/LessonPanel.h"
#include "viewport/Viewport.h"
#include "window/DialectButton.h"
#include "window/EditCommands.h"
#include "window/Notices.h"
#include "window/PreferencesDialog.h"
#include "window/Presentation.h"
#include "window/RecoveryOffer.h"
#include "window/StatusText.h"

#include <QApplication>
#include <QBoxLayout>
#include <QCloseEvent>
#include <QDockWidget>
#include <QLabel>
#include <QMenu>
#include <QScreen>
#include <QSettings>
#include <QSplitter>
#include <QStatusBar>
#include <QToolBar>
#include <QToolButton>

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
    : m_document(document), m_settings(settings), m_preferences(readPreferences(settings)), m_preview(document),
      m_stageMenu(new QMenu("&Stages", this))
{
    if (expected)
        m_preview.anticipate(std::move(*expected));
    // A blinking caret would be the only thing to wake an idle window.
    QApplication::setCursorFlashTime(0);
    applyTheme(m_preferences.dark);
    m_highlighting.setDark(m_preferences.dark);
    setAcceptDrops(true);

    m_sides = new QSplitter(this);
    m_sides->addWidget(makeCodeSide());
    m_sides->addWidget(makePictureSide());
    m_sides->setChildrenCollapsible(false);
    setCentralWidget(m_sides);
    makeDocks();

    QToolBar& toolBar = *addToolBar("Tools");
    toolBar.setObjectName("tools");
    toolBar.setMovable(false);
    toolBar.setIconSize({18, 18});
    makeFileMenu(toolBar);
    makeEditMenu(toolBar);
    makePresetMenu(toolBar);
    makeLessonMenu(toolBar);
    makeSceneMenu();
    makeViewMenu(toolBar);
    makeHelpMenu();

    auto* caret = new StatusText("Caret", "Line 0000, column 000", this);
    statusBar()->addPermanentWidget(new ImportProgress(m_document.assets(), this));
    statusBar()->addPermanentWidget(makeTimingText(m_preview, this));
    statusBar()->addPermanentWidget(caret);
    statusBar()->addPermanentWidget(makeDialectButton(m_workspace, this));
    statusBar()->setSizeGripEnabled(false);
    connect(m_tabs, &EditorTabs::currentEditorChanged, caret, [this, caret] {
        const QTextCursor cursor =
            m_tabs->currentEditor() ? m_tabs->currentEditor()->textCursor() : QTextCursor();
        caret->setText(
            QString("Line %1, column %2").arg(cursor.blockNumber() + 1).arg(cursor.positionInBlock() + 1));
    });
    connect(&m_files, &FileCommands::reported, this, &MainWindow::report);
    connect(m_coding, &Coding::reported, this, &MainWindow::report);
    connect(&document, &Document::sceneSuited, this,
            [this] { report("The lights and the display now suit this shader. Undo takes that back"); });
    connect(&document, &Document::draftFailed, this, [this](const QString& reason) {
        statusBar()->showMessage("Your draft is not being kept: " + reason);
    });
    connect(&document, &Document::changed, this, &MainWindow::followDocument);
    connect(&document, &Document::opened, this, [this] {
        m_selection.selectLight(0);
        m_selection.selectObject(0);
        if (CodeEditor* editor = m_tabs->currentEditor())
            editor->setFocus();
    });
    setPreferences(m_preferences);
    restoreLayout();
}

MainWindow::~MainWindow()
{
    // The widgets refer to members, which would otherwise die before them.
    std::unique_ptr<EditCommands>(m_tabs->findChild<EditCommands*>()).reset();
    std::unique_ptr<Presentation>(std::exchange(m_presentation, nullptr)).reset();
    if (m_viewport->window() != this)
        m_viewport->window()->close();
    m_tabs->disconnect();
    for (QDockWidget* dock : std::as_const(m_docks))
        std::unique_ptr<QDockWidget>(dock).reset();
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
    m_document.keepAsDraft();
    m_document.keepUnsavedWork();
    saveLayout();
    QApplication::exit(static_cast<int>(ending));
}

QWidget* MainWindow::makeCodeSide()
{
    auto* top = new QWidget(this);
    QBoxLayout* column = tightColumn(top);
    column->addWidget(m_recovery = new RecoveryOffer(m_document, m_preview, m_files, top));
    column->addWidget(makeJournalNotice(m_document, top));
    column->addWidget(makeConflictNotice(m_document, top));
    column->addWidget(makeRevisionNotice(m_course, m_files, top));
    column->addWidget(m_tabs = new EditorTabs(m_document, m_highlighting, *m_stageMenu, top), 1);
    column->addWidget(m_findBar = new FindBar(*m_tabs, top));
    m_coding = new Coding(m_workspace, *m_tabs, m_preferences);
    m_codeSide = new QSplitter(Qt::Vertical, this);
    m_codeSide->addWidget(top);
    m_codeSide->addWidget(m_problems = new ProblemsPanel(this));
    m_codeSide->setStretchFactor(0, 1);
    m_codeSide->setChildrenCollapsible(false);

    connect(m_stageMenu, &QMenu::aboutToShow, this, &MainWindow::listStages);
    connect(m_tabs, &EditorTabs::zoomRequested, this, &MainWindow::zoom);
    connect(&m_files, &FileCommands::shaderReplaced, m_tabs, &EditorTabs::reveal);
    connect(m_recovery, &RecoveryOffer::textRestored, m_tabs, &EditorTabs::reveal);
    connect(m_problems, &ProblemsPanel::activated, m_tabs, &EditorTabs::goTo);
    connect(m_problems, &ProblemsPanel::fixesRequested, m_tabs, &EditorTabs::applyFixes);
    connect(&m_preview, &Preview::problemsChanged, m_tabs, [this] {
        m_problems->setProblems(m_preview.problems());
        m_tabs->setProblems(m_preview.problems());
    });
    return m_codeSide;
}

QWidget* MainWindow::makePictureSide()
{
    auto* side = m_stage = new QWidget(this);
    QLabel* note = mutedLabel({}, side);
    note->setContentsMargins(12, 2, 12, 8);
    note->setAlignment(Qt::AlignTop);
    note->setObjectName("description");
    note->setMinimumWidth(1);
    QBoxLayout* column = tightColumn(side);
    column->addWidget(makeRenderingNotice(m_preview, [this] { endWithoutAsking(Ending::Restart); }, side));
    column->addWidget(m_viewport = new Viewport(m_document, m_preview, m_selection, side), 1);
    column->addWidget(makeVariableBar(m_preview.study(), side));
    column->addWidget(makeComparisonBar(m_preview.study(), side));
    column->addWidget(m_versions = new VersionStrip(m_workspace, *m_viewport, side));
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
    m_pictureSide = new QSplitter(Qt::Vertical, this);
    m_pictureSide->addWidget(side);
    m_pictureSide->addWidget(m_lesson = new LessonPanel(m_workspace, m_course, this));
    m_pictureSide->setStretchFactor(0, 1);
    m_pictureSide->setChildrenCollapsible(false);
    m_lesson->hide();
    return m_pictureSide;
}

void MainWindow::setPreferences(const Preferences& preferences)
{
    if (preferences.dark != m_preferences.dark) {
        applyTheme(preferences.dark, m_presentation != nullptr);
        m_highlighting.setDark(preferences.dark, m_presentation != nullptr);
    }
    if (preferences != m_preferences)
        writePreferences(m_preferences = preferences, m_settings);
    QFont font = editorFont(preferences);
    font.setPointSizeF(font.pointSizeF() * (m_presentation ? m_presentation->enlargement() : 1));
    m_tabs->setEditorStyle({font, preferences.tabWidth, preferences.closesBrackets});
    m_preview.texts().setOnRequest(!preferences.compilesAsTyped);
    m_document.sources().setIncludeFolders(preferences.includeFolders);
}

void MainWindow::zoom(int steps)
{
    Preferences changed = m_preferences;
    changed.pointSize =
        std::clamp(changed.pointSize + steps, Preferences::smallestSize, Preferences::largestSize);
    setPreferences(changed);
}

void MainWindow::report(const QString& status)
{
    constexpr int messageTime = 6000;
    statusBar()->showMessage(status, messageTime);
}

void MainWindow::showGallery()
{
    if (!m_gallery) {
        m_gallery = new Gallery(m_document, this);
        connect(m_gallery, &Gallery::chosen, this, [this](const QString& preset) { m_files.open({preset}); });
        connect(m_gallery, &Gallery::resetRequested, &m_files, &FileCommands::resetPreset);
    }
    m_gallery->popUp(m_presetButton->mapToGlobal(QPoint(-100, m_presetButton->height() + 4)));
}

void MainWindow::stepPreset(int step)
{
    const std::vector<Preset> presets = listPresets();
    const auto current = std::ranges::find(presets, m_document.preset(), &Preset::id);
    const auto index = current == presets.end()
                           ? 0
                           : (current - presets.begin() + step + std::ssize(presets)) % std::ssize(presets);
    m_files.open({presets[static_cast<size_t>(index)].id});
}

void MainWindow::followDocument()
{
    const bool modified = m_document.isModified();
    const bool preset = !m_document.preset().isEmpty();
    setWindowTitle(m_document.title() +
                   (!modified             ? ""
                    : m_document.isKept() ? " (edited)"
                                          : " •") +
                   " – Lambent");
    const QString title =
        preset ? fontMetrics().elidedText(m_document.title(), Qt::ElideRight, 170) : "Presets";
    m_presetButton->setText(' ' + withoutMnemonics(title));
}

void MainWindow::closeEvent(QCloseEvent* event)
{
    event->setAccepted(m_files.mayLeave());
    if (event->isAccepted())
        m_document.journal().close();
    if (event->isAccepted() && m_viewport->window() != this)
        m_viewport->window()->close();
    saveLayout();
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event)
{
    if (!droppedFiles(*event->mimeData()).isEmpty())
        event->acceptProposedAction();
}

void MainWindow::dropEvent(QDropEvent* event)
{
    event->acceptProposedAction();
    m_viewport->setFocus(); // So that Undo takes the drop back, and not some typing.
    // Later, so that a question does not hold up the program that the files came from.
    QMetaObject::invokeMethod(
        this, [this, files = droppedFiles(*event->mimeData())] { m_files.drop(files); }, Qt::QueuedConnection);
}

} // namespace lambent
