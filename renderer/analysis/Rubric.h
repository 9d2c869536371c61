#pragma once

#include "passes/Renderer.h"

namespace lambent {

/// What an exercise is judged by.
struct Rubric {

    struct Case {
        QString name;
        Scene scene;
        double time = 0;
        QImage target;        ///< RGBX8888.
        QSize size{200, 150}; ///< The size at which a target is to be drawn.
    };

    std::vector<Case> cases;
    Assets assets;
    /// A hand-out has no solution. If there is one, the targets are empty until drawTargets() is called.
    std::optional<Snapshot> solution;
};

/// The solution's scene as it is, from other sides, under other lights and with other materials.
Rubric rubricFor(Snapshot solution);

/// Throws Failure.
Rubric readRubric(const Exercise& exercise, const QStringList& includeFolders, const AssetLoader& load);

/// Adds a case for the solution's own uniforms, if it has any. Draws the targets, and forgets the solution.
/// Throws Failure.
void drawTargets(Renderer& renderer, Rubric& rubric, const Slicing& slicing = {});

/// The case with the shaders of `work` in it.
/// The shaders, render state and passes are the work's, and the rest is the case's.
Snapshot snapshotOf(const Rubric& rubric, const Rubric::Case& one, const Snapshot& work);
View viewOf(const Rubric::Case& one);

} // namespace lambent
