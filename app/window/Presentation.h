#pragma once

#include "course/Course.h"
#include "panels/Inspector.h"

class QDockWidget;
class QLabel;
class QMainWindow;
class QSplitter;

namespace lambent {

class PlotsPanel;

class PinnedPanel;

/// For as long as this lives, the window fills the screen with only the code, the picture and the pinned
/// controls.
class Presentation : public QObject {
    Q_OBJECT
public:
    struct Parts {
        QMainWindow& window;
        QSplitter& sides;
        QWidget& stage; ///< The viewport with its bars.
        PlotsPanel& plots;
        QWidgetList others; ///< These are hidden, as are the window's own bars and docks.
    };

    Presentation(const Parts& parts, const Workspace& workspace, Course& course);
    ~Presentation() override;

    /// How many times larger the text is than usual. It goes by the screen's height.
    double enlargement() const;

Q_SIGNALS:
    /// Page Up or Page Down has been pressed, which is what a clicker sends.
    void stepWanted(int step);
    void endWanted();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void followStep();

    Parts m_parts;
    Workspace m_workspace;
    Course& m_course;
    QByteArray m_docks;
    QByteArray m_sides;
    Qt::WindowStates m_state;
    QWidgetList m_hidden;
    QList<QAction*> m_commands;
    QLabel* m_caption;
    PinnedPanel* m_pinned;
    QDockWidget& m_plotsDock;
};

/// Moves the viewport into a window of its own, which fills another screen if there is one. Closing that brings
/// it back.
QWidget* showOnSecondScreen(QWidget& viewport, QMainWindow& window);

} // namespace lambent
