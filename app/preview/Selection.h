#pragma once

#include <QObject>

namespace lambent {

/// What the viewport and the inspectors are pointed at.
class Selection : public QObject {
    Q_OBJECT
public:
    static constexpr int floor = -1;

    /// An index into the scene's lights; it may be past their end.
    int light() const { return m_light; }
    /// 0 for the model, from 1 for props, or `floor`.
    int object() const { return m_object; }

    void selectLight(int light) { select(m_light, light); }
    void selectObject(int object) { select(m_object, object); }

Q_SIGNALS:
    void changed();

private:
    void select(int& field, int value)
    {
        if (std::exchange(field, value) != value)
            Q_EMIT changed();
    }

    int m_light = 0;
    int m_object = 0;
};

} // namespace lambent
