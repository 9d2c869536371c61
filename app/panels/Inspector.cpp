#include "panels/Inspector.h"

#include "look/Widgets.h"
#include "scene/SceneDescription.h"

#include <QBoxLayout>
#include <QContextMenuEvent>
#include <QDockWidget>
#include <QLabel>
#include <QMenu>

namespace lambent {

Inspector::Inspector(const Workspace& workspace, QWidget* parent) : QScrollArea(parent), m_workspace(workspace)
{
    setWidget(new QWidget(this));
    setWidgetResizable(true);
    setFrameShape(NoFrame);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_layout = new QVBoxLayout(widget());
    m_layout->setContentsMargins(10, 2, 10, 8);
    m_layout->setSpacing(4);
    m_layout->addStretch(1);

    connect(&history(), &SceneHistory::changed, this, [this, before = Scene()]() mutable {
        before.camera = showsCamera() ? before.camera : scene().camera;
        if (std::exchange(before, scene()) != scene())
            follow();
    });
    connect(&workspace.document.assets(), &AssetStore::changed, this, &Inspector::follow);
    connect(&workspace.preview, &Preview::interfaceChanged, this, &Inspector::follow);
    connect(&workspace.selection, &Selection::changed, this, &Inspector::follow);
}

QSize Inspector::minimumSizeHint() const
{
    return {Field::labelWidth(fontMetrics()) + 3 * fontMetrics().horizontalAdvance("-0.000") + 100, 80};
}

QBoxLayout* Inspector::addHeading(const QString& text)
{
    auto* row = new QHBoxLayout(add(new QWidget(this)));
    row->setContentsMargins(0, 4, 0, 0);
    row->setSpacing(2);
    row->addWidget(headingLabel(text, this), 1);
    return row;
}

/// Round the panel in reading order. Qt would go by the order in which the controls were made.
bool Inspector::focusNextPrevChild(bool next)
{
    const QWidgetList controls = controlsIn(*widget());
    if (controls.isEmpty())
        return QScrollArea::focusNextPrevChild(next);
    const qsizetype own = controls.indexOf(focusWidget());
    QWidget* target = controls[(std::max<qsizetype>(own, next ? -1 : 0) + (next ? 1 : controls.size() - 1)) %
                               controls.size()];
    target->setFocus(next ? Qt::TabFocusReason : Qt::BacktabFocusReason);
    ensureWidgetVisible(target);
    return true;
}

void Inspector::showEvent(QShowEvent* event)
{
    if (const auto* dock = qobject_cast<QDockWidget*>(parentWidget()))
        connect(dock, &QDockWidget::visibilityChanged, this, &Inspector::follow, Qt::UniqueConnection);
    follow();
    QScrollArea::showEvent(event);
}

void Inspector::append(QWidget* child)
{
    m_layout->insertWidget(m_layout->count() - 1, child);
}

bool Inspector::isInView() const
{
    // A dock behind another's tab counts as visible, and is only moved out of the window.
    const auto* dock = qobject_cast<QDockWidget*>(parentWidget());
    return isVisible() && !(dock && !dock->isFloating() && dock->geometry().right() < 0);
}

void Inspector::follow()
{
    if (!isInView())
        return;
    Scene copy = scene();
    const QString program = m_workspace.selection.placeIn(copy).name;
    for (const glsl::Control& control : m_workspace.preview.controls(program))
        if (control.isSampler())
            findProgram(copy, program)->textures.try_emplace(control.name);
    refresh(describe(copy));
    for (Field* field : findChildren<Field*>())
        field->setPinned(marksPins() && scene().pinned.contains(field->objectName()));
}

void Inspector::contextMenuEvent(QContextMenuEvent* event)
{
    const Field* field =
        fieldAround(event->reason() == QContextMenuEvent::Mouse ? childAt(mapFromGlobal(event->globalPos()))
                                                                : focusWidget());
    if (!field)
        return;
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    menu->addAction(scene().pinned.contains(field->objectName()) ? "Unpin" : "Pin for Presenting", field,
                    [this, field] { togglePin(*field, history()); });
    menu->popup(event->globalPos());
}

Field* fieldAround(QWidget* widget)
{
    while (widget && !qobject_cast<Field*>(widget))
        widget = widget->parentWidget();
    return widget && !widget->objectName().isEmpty() ? static_cast<Field*>(widget) : nullptr;
}

void togglePin(const Field& field, SceneHistory& history)
{
    history.edit("pin or unpin a control", [key = field.objectName()](Scene& scene) {
        if (!scene.pinned.removeOne(key))
            scene.pinned << key;
    });
}

void connectGestures(Field& field, SceneHistory& history)
{
    QObject::connect(&field.editor(), &ValueEditor::gestureBegan, &history, [&field, &history] {
        // A reload can take the field away in mid-gesture.
        const int gesture = history.beginGesture();
        QObject::connect(&field, &QObject::destroyed, &history,
                         [&history, gesture] { history.abandonGesture(gesture); });
    });
    QObject::connect(&field.editor(), &ValueEditor::gestureEnded, &history, &SceneHistory::endGesture);
}

} // namespace lambent
