#pragma once

#include "scene/Property.h"
#include "scene/Scene.h"

namespace lambent {

/// The one description of every scene property, bound to `scene`. The file reader and writer, --set and the
/// inspectors all work from it. Uniforms are not in it: the shader describes those.
Section describe(Scene& scene);

/// Calls `replacement` with the path of each file that the scene names.
void replaceFiles(Scene& scene, const std::function<QString(const QString&)>& replacement);
/// The paths that stand in the scene itself, without what those files name in turn.
QStringList filesNamedBy(Scene scene);

QStringList builtInShapes();
QStringList generatedTextures();
inline constexpr auto blackTexture = "black";
inline constexpr auto previousFrameTexture = "previous-frame";
/// The texture sources that are drawn: each buffer, and then the picture of the frame before.
QStringList drawnTextures();
QStringList generatedSkies();
/// The environment source that stands for six pictures.
inline constexpr auto sixFaces = "faces";

bool isNormalMap(const QString& sampler);
/// Color or data; never auto.
TextureContent contentOf(const QString& sampler, const Texture& texture);

QStringList modelSuffixes();
QStringList imageSuffixes();
/// For a file dialog: "Models (*.obj *.stl)".
QString fileFilter(const QString& title, const QStringList& suffixes);

} // namespace lambent
