#pragma once

#include "planning/FramePlan.h"

namespace lambent {

/// An error about a key of the scene.
Diagnostic errorAt(const QString& key, const QString& text, const QString& code = "passes");
Diagnostic warningAt(const QString& key, const QString& text, const QString& code);

/// What is wrong with a scene's passes, targets and programs, as far as the scene alone tells.
Diagnostics checkPasses(const Scene& scene);

/// Warns of what is written and never read, or read and never written.
Diagnostics findLooseEnds(const FramePlan& plan, const Scene& scene, const BuildReport& build);

} // namespace lambent
