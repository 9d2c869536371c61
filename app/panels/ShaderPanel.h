#pragma once

#include "panels/Inspector.h"

class QComboBox;
class QLabel;

namespace lambent {

class PropertyForm;

/// A control for each of some programs' own uniforms and samplers.
class ControlsPanel : public Inspector {
    Q_OBJECT
public:
    ControlsPanel(const Workspace& workspace, QWidget* parent);

protected:
    struct Row {
        QString program;
        QString path; ///< That of the program's place.
        glsl::Control control;

        bool operator==(const Row&) const = default;
    };
    static constexpr size_t mostRows = 96;

    /// Adds the rows below what is there.
    void placeRows() { add(m_widget); }
    void showRows(std::vector<Row> rows, const Section& root);
    std::vector<Row> rowsOf(const ProgramPlace& place) const;

private:
    using Refresher = std::function<void(const Section&)>;

    Refresher addUniform(const Row& row);
    Refresher addSampler(const Row& row);

    QWidget* m_widget;
    std::vector<Row> m_rows;
    QStringList m_targets; ///< Those that the samplers' rows offer.
    std::vector<Refresher> m_refreshers;
};

/// The controls and the render state of the selected program.
class ShaderPanel : public ControlsPanel {
    Q_OBJECT
public:
    ShaderPanel(const Workspace& workspace, QWidget* parent);

protected:
    void refresh(const Section& root) override;

private:
    QComboBox* m_programs;
    QLabel* m_note;
    QWidget* m_stateHeading;
    PropertyForm* m_state;
};

/// "halfDistance" as "Half distance".
QString labelOfUniform(const QString& name);

} // namespace lambent
