#pragma once

#include "viewport/Navigation.h"

#include <QRegion>

class QPainter;

namespace lambent {

/// A point that can be dragged: a light, or where a spot light aims.
struct LightHandle {
    int light = 0;
    bool aims = false;
    glm::vec3 world{0};
    /// This is in the widget's coordinates. A light that is out of view is held at the edge, so that it can
    /// always be fetched back.
    QPointF point;
    bool atEdge = false;
};

/// The lights of one scene at one moment, as seen in a widget. The scene must outlive this.
class LightGizmos {
public:
    LightGizmos(const Scene& scene, double time, QSizeF size, int selected);

    const std::vector<LightHandle>& handles() const { return m_handles; }
    std::optional<LightHandle> handleAt(QPointF point) const;

    /// The light with that handle moved to `point`: across the view, or if `level`, at its present height.
    Light dragged(const LightHandle& handle, QPointF point, bool level) const;

    void paint(QPainter& painter) const;
    /// The region that paint() touches.
    QRegion reach() const;

private:
    Light placed(int index) const;
    float reachOf(const Light& spot) const;
    float sunDistance() const;
    void add(int light, bool aims, glm::vec3 world);
    QList<QLineF> guidesOf(const LightHandle& handle, const Light& light) const;

    const Scene& m_scene;
    double m_time;
    QSizeF m_size;
    int m_selected;
    Lens m_lens;
    std::vector<LightHandle> m_handles;
};

/// The light's hue at full brightness, as it looks on the screen.
QColor lightColor(const Light& placedLight, bool srgb);

} // namespace lambent
