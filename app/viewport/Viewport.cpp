#include "viewport/Viewport.h"

#include "viewport/OverlayPainting.h"

#include <QMouseEvent>
#include <QPainter>

namespace lambent {
namespace {

constexpr double clickSlack = 3; // A hand that clicks moves a little.

QString describeActivity(Preview& preview)
{
    const auto [kind, percent] = preview.activity();
    const Frame& frame = preview.frame();
    if (kind == Activity::Kind::Compiling)
        return "Compiling…";
    if (frame.coarseness > 1 && preview.clock().isRunning())
        return "Coarse while playing; pause to refine";
    if (kind == Activity::Kind::None)
        return {};
    return QString("%1… %2%").arg(frame.coarseness > 1 ? "Refining" : "Drawing").arg(percent);
}

} // namespace

Viewport::Viewport(Document& document, Preview& preview, Selection& selection, QWidget* parent)
    : QWidget(parent), m_document(document), m_preview(preview), m_selection(selection)
{
    makePicture();
    setMinimumSize(160, 120);
    setFocusPolicy(Qt::StrongFocus);
    setMouseTracking(true);
    setAccessibleName("Viewport");

    const auto updateOverlay = [this] { m_picture->updateOverlay(); };
    connect(&preview, &Preview::problemsChanged, this, &Viewport::followLabels);
    connect(&preview.texts(), &TextSupply::changed, this, &Viewport::followLabels);
    connect(&selection, &Selection::changed, this, updateOverlay);
    connect(&preview.inspection(), &Inspection::changed, this, updateOverlay);
    connect(&preview, &Preview::activityChanged, this, &Viewport::followLabels);
    connect(&preview, &Preview::frameChanged, this, &Viewport::followLabels);
    connect(&document, &Document::opened, this, [this] { m_drag.reset(); });
}

void Viewport::makePicture()
{
    m_picture.emplace(m_preview, *this,
                      PictureWidget::Overlay{[this](QPainter& painter) { paintOverlay(painter); },
                                             [this] { return overlayReach(); }});
}

void Viewport::changeEvent(QEvent* event)
{
    // A native child would go on being composed for the window that it has left.
    if (event->type() == QEvent::ParentChange && m_picture && m_picture->testAttribute(Qt::WA_NativeWindow) &&
        !m_picture->isWindow()) {
        makePicture();
        m_picture->followSize();
        m_picture->updateOverlay();
    }
}

void Viewport::frameScene()
{
    m_document.history().moveCamera(framed(m_document.scene().camera, m_preview.frame().report.bounds, size()));
}

void Viewport::setShowsLights(bool shown)
{
    m_showsLights = shown;
    m_picture->updateOverlay();
}

std::optional<LightGizmos> Viewport::gizmos() const
{
    const Frame& frame = m_preview.frame();
    if (!m_showsLights || !frame.canvas || frame.report.panes.size() != 1 || !m_preview.reads("lights") ||
        studyOverlay().isSideBySide() || (m_preview.coversView() && !m_preview.reads("viewMatrix")))
        return std::nullopt;
    return LightGizmos(frame.scene, frame.time, size(), m_selection.light());
}

std::vector<Viewport::Label> Viewport::labels() const
{
    const Frame& frame = m_preview.frame();
    std::vector<Label> all;
    for (const Pane& pane : frame.report.panes) {
        const double scale = static_cast<double>(width()) / frame.size.width();
        if (!pane.label.isEmpty())
            all.push_back({pane.label, QTransform::fromScale(scale, scale).mapRect(QRectF(pane.rect)),
                           Qt::AlignLeft | Qt::AlignBottom});
    }
    if (const QString busy = describeActivity(m_preview); !busy.isEmpty())
        all.push_back({busy, rect(), Qt::AlignRight | Qt::AlignBottom});
    if (!frame.canvas && hasErrors(m_preview.problems()))
        all.push_back({"There is no picture yet. See the problems under the editor.", rect(), Qt::AlignCenter});
    if (m_preview.texts().holdsEdits())
        all.push_back({"Edited: Ctrl+Enter compiles", rect(), Qt::AlignHCenter | Qt::AlignTop});
    else if (frame.canvas && m_preview.isOutOfDate())
        all.push_back({"Out of date: showing the last shader that worked", rect(),
                       Qt::AlignHCenter | Qt::AlignTop, true});
    return all;
}

void Viewport::followLabels()
{
    if (const std::vector<Label> now = labels(); std::exchange(m_labels, now) != now)
        m_picture->updateOverlay();
}

void Viewport::paintOverlay(QPainter& painter) const
{
    studyOverlay().paintPictures(painter);
    if (const auto lights = gizmos())
        lights->paint(painter);
    studyOverlay().paintMarks(painter, m_selection.light());
    for (const auto& [text, area, alignment, warns] : labels())
        warns ? paintLabel(painter, text, area, alignment, QColor(255, 190, 70), Qt::black)
              : paintLabel(painter, text, area, alignment);
}

QRegion Viewport::overlayReach() const
{
    if (m_preview.inspection().questions() != Questions() || !labels().empty())
        return rect();
    const auto lights = gizmos();
    return lights ? lights->reach() : QRegion();
}

void Viewport::resizeEvent(QResizeEvent* /*event*/)
{
    m_picture->followSize();
}

void Viewport::followMouse(const QMouseEvent& event)
{
    Mouse mouse = m_preview.mouse();
    mouse.hover = glm::vec2(event.position().x() / width(), 1 - event.position().y() / height());
    const bool down = event.buttons().testFlag(Qt::LeftButton) &&
                      !(m_drag && (m_drag->handle || m_drag->wipes)) &&
                      !event.modifiers().testFlag(Qt::ControlModifier);
    if (down && !mouse.isDown)
        mouse.pressedAt = mouse.hover;
    if (down)
        mouse.draggedTo = mouse.hover;
    mouse.isDown = down;
    m_preview.setMouse(mouse);
}

void Viewport::mousePressEvent(QMouseEvent* event)
{
    if (m_drag)
        return;
    const bool left = event->button() == Qt::LeftButton;
    m_drag = {event->position(), m_document.scene(), !left || event->modifiers().testFlag(Qt::ShiftModifier)};
    const auto lights = gizmos();
    if (const auto handle = lights && left ? lights->handleAt(event->position()) : std::nullopt;
        handle && handle->light < std::ssize(m_drag->scene.lights)) {
        m_drag->handle = handle;
        m_document.history().beginGesture();
        m_selection.selectLight(handle->light);
        Q_EMIT lightPicked();
    } else {
        m_drag->wipes = left && studyOverlay().isOnWipe(event->position());
    }
    followMouse(*event);
}

void Viewport::mouseMoveEvent(QMouseEvent* event)
{
    followMouse(*event);
    if (!m_drag) {
        const auto lights = gizmos();
        setCursor(lights && lights->handleAt(event->position()) ? Qt::SizeAllCursor
                  : studyOverlay().isOnWipe(event->position())  ? Qt::SplitHCursor
                                                                : Qt::ArrowCursor);
        return;
    }
    // Always from where the drag began, so that rounding does not add up.
    const QPointF moved = event->position() - m_drag->start;
    const Camera& camera = m_drag->scene.camera;
    m_drag->hasMoved |= moved.manhattanLength() > clickSlack;
    if (m_drag->wipes) {
        m_preview.inspection().read(
            [&](Reading& reading) { reading.wipe = std::clamp(event->position().x() / width(), 0.01, 0.99); });
    } else if (const auto handle = m_drag->handle) {
        const LightGizmos lights(m_drag->scene, m_preview.clock().seconds(), size(), handle->light);
        const Light light = lights.dragged(*handle, handle->point + moved, m_drag->pans);
        m_document.history().edit("move a light", [&](Scene& scene) {
            if (handle->light < std::ssize(scene.lights))
                scene.lights[static_cast<size_t>(handle->light)] = light;
        });
    } else if (m_drag->hasMoved &&
               (!m_preview.reads("mouse.drag") || m_preview.readsAny({"viewMatrix", "cameraPosition"}))) {
        m_document.history().moveCamera(m_drag->pans ? panned(camera, moved, size()) : orbited(camera, moved));
    }
}

void Viewport::mouseReleaseEvent(QMouseEvent* event)
{
    followMouse(*event);
    if (event->buttons() != Qt::NoButton)
        return;
    const bool clicked = m_drag && !m_drag->hasMoved && !m_drag->pans && !m_drag->handle && !m_drag->wipes;
    m_drag.reset();
    m_document.history().endGesture();
    // A shader that reads clicks gets the plain ones.
    if (clicked && m_preview.hasPicture() &&
        (!m_preview.reads("mouse.drag") || event->modifiers().testFlag(Qt::ControlModifier))) {
        m_probeBeforeClick = m_preview.inspection().questions().probe;
        probeAt(studyOverlay().inPicture(event->position()));
    }
}

void Viewport::probeAt(std::optional<QPointF> point)
{
    m_preview.inspection().probeAt(point, m_selection.program());
}

void Viewport::mouseDoubleClickEvent(QMouseEvent* event)
{
    const auto lights = gizmos();
    if (event->button() == Qt::LeftButton && !(m_preview.hasPicture() && m_preview.reads("mouse.drag")) &&
        !(lights && lights->handleAt(event->position()))) {
        probeAt(m_probeBeforeClick);
        frameScene();
    } else {
        mousePressEvent(event);
    }
}

void Viewport::wheelEvent(QWheelEvent* event)
{
    if (!m_drag)
        m_document.history().moveCamera(zoomed(
            m_document.scene().camera, event->angleDelta().y() / double{QWheelEvent::DefaultDeltasPerStep}));
}

void Viewport::keyPressEvent(QKeyEvent* event)
{
    constexpr double step = 12;
    static const QHash<int, QPointF> arrows{{Qt::Key_Left, {-step, 0}},
                                            {Qt::Key_Right, {step, 0}},
                                            {Qt::Key_Up, {0, -step}},
                                            {Qt::Key_Down, {0, step}}};
    const Camera& camera = m_document.scene().camera;
    if (const QPointF drag = arrows.value(event->key()); !drag.isNull())
        m_document.history().moveCamera(event->modifiers().testFlag(Qt::ShiftModifier)
                                            ? panned(camera, drag, size())
                                            : orbited(camera, drag));
    else if (event->key() == Qt::Key_Plus || event->key() == Qt::Key_Equal || event->key() == Qt::Key_Minus)
        m_document.history().moveCamera(zoomed(camera, event->key() == Qt::Key_Minus ? -1 : 1));
    else if (event->key() == Qt::Key_F)
        frameScene();
    else if (event->key() == Qt::Key_Space)
        m_preview.clock().setPlaying(!m_preview.clock().isPlaying());
    else
        QWidget::keyPressEvent(event);
}

} // namespace lambent
