#pragma once

#include "scene/ProgramPlaces.h"

#include <QObject>

namespace lambent {

/// What the viewport and the inspectors are pointed at.
class Selection : public QObject {
    Q_OBJECT
public:
    static constexpr int floor = floorIndex;

    /// An index into the scene's lights; it may be past their end.
    int light() const { return m_light; }
    /// 0 for the model, from 1 for props, or `floor`.
    int object() const { return m_object; }
    /// The name of the program that is being worked on, which may be a sketch's buffer, or gone by now.
    const QString& program() const { return m_program; }
    /// The place of that program's values, or of the main program's if the scene does not use it.
    ProgramPlace placeIn(const Scene& scene) const
    {
        const std::vector<ProgramPlace> places = placesInUse(scene);
        const auto found = std::ranges::find(places, m_program, &ProgramPlace::name);
        return found != places.end() ? *found : places.front();
    }
    /// The selected one of an object's materials, or else the first.
    QString materialIn(const QStringList& names) const
    {
        return m_material && names.contains(*m_material) ? *m_material : names.first();
    }
    /// The file in the editor.
    const QString& file() const { return m_file; }

    void selectLight(int light) { select(m_light, light); }
    void selectObject(int object) { select(m_object, object); }
    void selectMaterial(const QString& name) { select(m_material, std::optional(name)); }
    void selectProgram(const QString& program) { select(m_program, program); }
    void noteFile(const QString& file) { m_file = file; }

Q_SIGNALS:
    void changed();

private:
    template <class T>
    void select(T& field, const T& value)
    {
        if (std::exchange(field, value) != field)
            Q_EMIT changed();
    }

    int m_light = 0;
    int m_object = 0;
    QString m_program = mainName;
    std::optional<QString> m_material;
    QString m_file;
};

} // namespace lambent
