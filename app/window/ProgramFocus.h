#pragma once

#include "window/WindowParts.h"

namespace lambent {

/// Keeps the editor's tab, the selected program and object, and the probe on one and the same shader.
class ProgramFocus : public QObject {
    Q_OBJECT
public:
    /// `parts` must outlive this.
    explicit ProgramFocus(const WindowParts& parts);

Q_SIGNALS:
    /// A click on the picture has brought up the program of another object.
    void picked();

private:
    void followTab();
    void followSelection();
    void followProbe();
    /// Has the probe show that program's layer, if the pixel has one.
    void turnProbeTo(const QString& program);

    const WindowParts& m_parts;
    Selection& m_selection;
    int m_object = 0;
    QString m_program = mainName;
    ProbeRequest m_probed;    ///< The last that has been followed, without its focus.
    bool m_isLeading = false; ///< The selection is being changed from here.
};

} // namespace lambent
