#pragma once

#include "planning/FramePlan.h"

// What connects a program's samplers, images, storage blocks and outputs to a frame's targets. All versions are
// left at the start of the frame here.

namespace lambent {

/// Fills in what the draw reads.
void wireSamplers(DrawPlan& draw, const glsl::ProgramSource& source, const Scene& scene, Diagnostics& found);

/// The target that each sampler of a program reads, for those that read one.
std::map<QString, QString> targetsReadBy(const QString& program, const glsl::ProgramSource& source,
                                         const Scene& scene);

/// Fills in the images and storage blocks of the pass's only draw, and the targets of a compute pass.
void wireStorage(PassPlan& pass, DrawPlan& draw, const glsl::ProgramSource& source, FramePlan& plan,
                 const Scene& scene, Diagnostics& found);

/// Says which outputs have no target, and which targets have no output.
void checkOutputs(const PassPlan& pass, const Scene& scene, const BuildReport& build, Diagnostics& found);

} // namespace lambent
