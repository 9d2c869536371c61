#pragma once

#include "passes/Renderer.h"

namespace lambent {

/// What an exercise is judged by.
struct Rubric {
    static constexpr QSize pictureSize{200, 150};

    struct Case {
        QString name;
        Scene scene;
        double time = 0;
        QImage target; ///< RGBX8888.
    };

    std::vector<Case> cases;
    Assets assets;
    /// Of a hand-out there is none. Otherwise the targets wait for drawTargets().
    std::optional<Snapshot> solution;
};

/// The solution's scene as it is, from other sides, under other lights and with other materials.
Rubric rubricFor(Snapshot solution);

/// Throws Failure.
Rubric readRubric(const Exercise& exercise, const QStringList& includeFolders, const AssetLoader& load);

/// Draws those that are missing, and forgets the solution. Throws Failure.
void drawTargets(Renderer& renderer, Rubric& rubric, const Slicing& slicing = {});

/// The case with the shaders of `work` in it.
Snapshot snapshotOf(const Rubric& rubric, const Rubric::Case& one, const Snapshot& work);
View viewOf(const Rubric::Case& one);

} // namespace lambent
