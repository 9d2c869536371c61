#pragma once

#include "fields/Field.h"
#include "preview/Preview.h"
#include "preview/Selection.h"

#include <QScrollArea>

class QVBoxLayout;

namespace lambent {

/// What every panel works on. Each part outlives the panels.
struct Workspace {
    Document& document;
    Preview& preview;
    Selection& selection;
};

/// A scrolling panel that follows the scene while it can be seen.
class Inspector : public QScrollArea {
    Q_OBJECT
public:
    Inspector(const Workspace& workspace, QWidget* parent);

    QSize minimumSizeHint() const override;

protected:
    /// `root` describes a copy of the scene.
    virtual void refresh(const Section& root) = 0;

    const Workspace& workspace() const { return m_workspace; }
    const Scene& scene() const { return m_workspace.document.scene(); }
    SceneHistory& history() const { return m_workspace.document.history(); }

    /// Below what is there.
    template <class Widget>
    Widget* add(Widget* child)
    {
        append(child);
        return child;
    }
    /// Returns the heading's row, to put buttons in.
    QBoxLayout* addHeading(const QString& text);

    /// Refreshes the panel, if it can be seen.
    void follow();
    bool isInView() const;

    void showEvent(QShowEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;
    virtual bool marksPins() const { return true; }
    /// Otherwise an orbit passes it by.
    virtual bool showsCamera() const { return false; }
    bool focusNextPrevChild(bool next) override;

private:
    void append(QWidget* child);

    Workspace m_workspace;
    QVBoxLayout* m_layout;
};

/// The field that the widget is part of, if it stands for a value of the scene.
Field* fieldAround(QWidget* widget);
void togglePin(const Field& field, SceneHistory& history);

/// Makes what a field does between the beginning and end of a gesture one undo step.
void connectGestures(Field& field, SceneHistory& history);

} // namespace lambent
