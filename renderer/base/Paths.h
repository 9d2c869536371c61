#pragma once

#include <QString>

// In memory every path is absolute and clean. Lambent's own files are Qt resources, whose paths start with
// ":/".

namespace lambent {

inline constexpr auto libraryFolder = ":/shaders/lambent";
/// What other hosts give their shaders. Read-only like the library, but no part of its interface.
inline constexpr auto dialectFolder = ":/shaders/lambent/dialects";
/// For text that has no file yet.
inline constexpr auto newFolder = ":/new";
inline constexpr auto presetFolder = ":/examples/presets";
inline constexpr auto standardVertexShader = ":/examples/presets/lit.vert";
inline constexpr auto standardFragmentShader = ":/examples/presets/phong.frag";
inline constexpr auto fullViewVertexShader = ":/shaders/lambent/full-view.vert";
inline constexpr auto screenVertexShader = ":/shaders/lambent/screen-pass.vert";
inline constexpr auto sketchVertexShader = ":/shaders/lambent/dialects/sketch.vert";

inline constexpr auto exerciseFolder = ":/examples/exercises";
inline constexpr auto lessonFolder = ":/examples/lessons";
/// Begins the name of a folder that a packed scene has been unpacked into. Messages leave out the path up to
/// there.
inline constexpr auto unpackedMark = "lambent-unpacked-";

bool isBuiltInPath(const QString& path);
bool isLibraryPath(const QString& path);
bool isDialectPath(const QString& path);

/// Whether the path is inside the folder, both as written and after following links.
bool liesInside(const QString& path, const QString& folder);

QString resolvePath(const QString& folder, const QString& path);
QString folderOf(const QString& path);
QString fileNameOf(const QString& path);

/// A hash of the text, short and safe enough to be the name of a file or of a setting.
QString keyOf(const QString& text);

/// The path as messages show it: relative to the working folder, if the file lies under that.
QString displayPath(const QString& path);

} // namespace lambent
