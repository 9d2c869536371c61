#pragma once

#include "panels/Inspector.h"

class QLabel;

namespace lambent {

/// A control for each of the shader's own uniforms and samplers.
class ShaderPanel : public Inspector {
    Q_OBJECT
public:
    ShaderPanel(const Workspace& workspace, QWidget* parent);

protected:
    void refresh(const Section& root) override;

    /// The controls that it shows.
    virtual glsl::Controls controls() const { return workspace().preview.controls(); }
    QLabel& note() const { return *m_note; }

private:
    using Refresher = std::function<void(const Section&)>;

    void rebuild();
    Refresher addUniform(const glsl::Control& control);
    Refresher addSampler(const glsl::Control& control);

    QLabel* m_note;
    QWidget* m_rows;
    glsl::Controls m_controls;
    std::vector<Refresher> m_refreshers;
};

/// "halfDistance" as "Half distance".
QString labelOfUniform(const QString& name);

} // namespace lambent
