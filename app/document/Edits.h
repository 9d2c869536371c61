#pragma once

#include "document/Document.h"

// Changes that are more than setting one property. Each is one undo step.

namespace lambent {

void addLight(SceneHistory& history, LightType type);
void addProp(SceneHistory& history);
void bakeLights(SceneHistory& history);
/// A pass that looked from it is switched off.
void removeLight(SceneHistory& history, int light);
void removeProp(SceneHistory& history, int prop);

/// Makes the choice that a fix to the scene names.
void applyFix(SceneHistory& history, const Fix& fix);

/// The first picture on `diffuseMap` also turns the diffuse color white, so that the picture shows as it is.
void putPicture(SceneHistory& history, const QString& sampler, const QString& source,
                const QString& program = mainName);

/// Adds a stage that hands its input on unchanged. `stage` is Geometry, or TessEvaluation for both tessellation
/// stages.
void addStage(Document& document, Stage stage, const QString& program = mainName);
void removeStage(Document& document, Stage stage, const QString& program = mainName);

// A Shadertoy buffer or, without an index, the common code.
/// A new buffer reads itself, and goes on the image's channel of its own number if that is free.
void addSketchPart(Document& document, std::optional<size_t> buffer);
void removeSketchPart(Document& document, std::optional<size_t> buffer);

/// Which of an environment's faces each file is, going by names such as posx, nx or top. Empty unless each has
/// one.
std::optional<std::array<QString, 6>> matchFaces(const QStringList& files);

/// Moves what those programs keep for a uniform or an input to its new name.
void renameInput(Scene& scene, const QStringList& programs, const QString& from, const QString& to);

} // namespace lambent
