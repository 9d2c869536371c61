#include "window/Presentation.h"

#include "look/Widgets.h"
#include "panels/PlotsPanel.h"
#include "teaching/PinnedPanel.h"

#include <QApplication>
#include <QBoxLayout>
#include <QDockWidget>
#include <QKeyEvent>
#include <QLabel>
#include <QMainWindow>
#include <QMenuBar>
#include <QPushButton>
#include <QScreen>
#include <QSplitter>
#include <QStatusBar>
#include <QTabBar>
#include <QToolBar>
#include <QWindow>

namespace lambent {
namespace {

/// A menu bar's keys work only while it shows, and only in its window.
QList<QAction*> commandsWithKeys(const QMainWindow& window)
{
    QList<QAction*> commands = window.menuBar()->findChildren<QAction*>();
    commands.removeIf([](const QAction* command) { return command->shortcut().isEmpty(); });
    return commands;
}

class PictureWindow : public QWidget {
public:
    PictureWindow(QWidget& viewport, QMainWindow& window)
        : QWidget(&window, Qt::Window), m_viewport(viewport),
          m_home(*qobject_cast<QBoxLayout*>(viewport.parentWidget()->layout())),
          m_standIn(new QWidget(viewport.parentWidget()))
    {
        resize(viewport.size());
        auto* back = new QPushButton("Bring the Picture Back");
        connect(back, &QPushButton::clicked, this, &QWidget::close);
        (new QVBoxLayout(m_standIn))->addWidget(back, 0, Qt::AlignCenter);
        m_home.insertWidget(m_home.indexOf(&viewport), m_standIn, 1);
        setWindowTitle("Picture – Lambent");
        setAttribute(Qt::WA_DeleteOnClose);
        addActions(commandsWithKeys(window));
        auto* layout = new QVBoxLayout(this);
        layout->setContentsMargins({});
        layout->addWidget(&viewport);
        m_standIn->show();
    }

protected:
    void closeEvent(QCloseEvent* /*event*/) override
    {
        m_standIn->hide();
        m_home.insertWidget(m_home.indexOf(m_standIn), &m_viewport, 1);
        m_standIn->deleteLater();
    }

private:
    QWidget& m_viewport;
    QBoxLayout& m_home;
    QWidget* m_standIn;
};

} // namespace

Presentation::Presentation(const Parts& parts, const Workspace& workspace, Course& course)
    : m_parts(parts), m_workspace(workspace), m_course(course), m_docks(parts.window.saveState()),
      m_sides(parts.sides.saveState()), m_state(parts.window.windowState()),
      m_commands(commandsWithKeys(parts.window)), m_caption(headingLabel({}, &parts.stage)),
      m_pinned(new PinnedPanel(workspace, &parts.stage)),
      m_plotsDock(*qobject_cast<QDockWidget*>(parts.plots.parentWidget()))
{
    QMainWindow& window = parts.window;
    m_hidden = parts.others + QWidgetList{window.menuBar(), window.statusBar()};
    for (QWidget* part : window.findChildren<QWidget*>(Qt::FindDirectChildrenOnly))
        if (qobject_cast<QDockWidget*>(part) || qobject_cast<QToolBar*>(part))
            m_hidden << part;
    m_hidden.removeIf([](const QWidget* part) { return part->isHidden(); });
    for (QWidget* part : std::as_const(m_hidden))
        part->hide();
    window.addActions(m_commands);

    // A style sheet keeps fonts from being inherited.
    const QString larger = QString("* { font-size: %1pt }").arg(window.font().pointSizeF() * enlargement());
    // The timeline is hidden, and its number box would not shrink again.
    parts.stage.setStyleSheet(larger +
                              QString("#timeline * { font-size: %1pt }").arg(window.font().pointSizeF()));
    for (QTabBar* tabs : parts.sides.findChildren<QTabBar*>())
        tabs->setStyleSheet(larger);
    m_caption->setWordWrap(true);
    m_caption->setContentsMargins(12, 4, 12, 8);
    auto* column = qobject_cast<QBoxLayout*>(parts.stage.layout());
    column->insertWidget(0, m_caption);
    column->addWidget(&parts.plots, 1); // Under the picture, so that the code keeps its width.
    column->addWidget(m_pinned);
    window.setWindowState(m_state | Qt::WindowFullScreen);
    parts.sides.setSizes({5400, 4600});

    qApp->installEventFilter(this);
    connect(&course, &Course::changed, this, &Presentation::followStep);
    connect(&workspace.document.history(), &SceneHistory::changed, this, &Presentation::followStep);
    followStep();
}

Presentation::~Presentation()
{
    std::unique_ptr<QWidget>(m_caption).reset();
    std::unique_ptr<QWidget>(m_pinned).reset();
    m_parts.stage.setStyleSheet({});
    for (QTabBar* tabs : m_parts.sides.findChildren<QTabBar*>())
        tabs->setStyleSheet({});
    m_parts.plots.setInView(false);
    m_plotsDock.setWidget(&m_parts.plots);
    m_parts.plots.show();
    for (QAction* command : std::as_const(m_commands))
        m_parts.window.removeAction(command);
    for (QWidget* part : std::as_const(m_hidden))
        part->show();
    m_parts.window.setWindowState(m_state);
    m_parts.window.restoreState(m_docks);
    m_parts.sides.restoreState(m_sides);
}

double Presentation::enlargement() const
{
    constexpr double usualHeight = 480; // 720 rows get one and a half times the type.
    return std::clamp(m_parts.window.screen()->size().height() / usualHeight, 1.4, 3.0);
}

void Presentation::followStep()
{
    const LessonStep* step = m_course.showsStep() ? m_course.step() : nullptr;
    m_caption->setText(step ? QString("%1/%2  %3")
                                  .arg(QString::number(m_course.index() + 1),
                                       QString::number(m_course.lesson()->steps.size()), step->title)
                            : m_workspace.document.scene().title);
    m_caption->setVisible(!m_caption->text().isEmpty());
    m_pinned->setVisible(!m_workspace.document.scene().pinned.isEmpty());
    m_parts.plots.setVisible(step && step->plot);
    m_parts.plots.setInView(step && step->plot);
}

bool Presentation::eventFilter(QObject* watched, QEvent* event)
{
    if ((event->type() != QEvent::KeyPress && event->type() != QEvent::ShortcutOverride) ||
        !watched->isWidgetType() || QApplication::activePopupWidget() || QApplication::activeModalWidget())
        return false;
    const auto* key = static_cast<QKeyEvent*>(event);
    const auto isFloating = [](const QWidget* one) {
        return one->isVisible() && one->windowType() == Qt::ToolTip;
    };
    const bool ends = key->key() == Qt::Key_Escape &&
                      m_workspace.preview.inspection().questions() == Questions() &&
                      std::ranges::none_of(QApplication::topLevelWidgets(), isFloating);
    if (key->modifiers() != Qt::NoModifier ||
        !(ends || key->key() == Qt::Key_PageUp || key->key() == Qt::Key_PageDown))
        return false;
    event->accept();
    if (event->type() == QEvent::KeyPress)
        ends ? Q_EMIT endWanted() : Q_EMIT stepWanted(key->key() == Qt::Key_PageUp ? -1 : 1);
    return true;
}

QWidget* showOnSecondScreen(QWidget& viewport, QMainWindow& window)
{
    auto* second = new PictureWindow(viewport, window);
    QList<QScreen*> others = QApplication::screens();
    others.removeAll(window.screen());
    if (others.isEmpty()) {
        second->show();
    } else {
        second->setScreen(others.first());
        second->setGeometry(others.first()->geometry());
        second->showFullScreen();
    }
    return second;
}

} // namespace lambent
