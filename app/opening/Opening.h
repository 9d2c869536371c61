#pragma once

#include "base/Diagnostic.h"
#include "export/Consent.h"
#include "linking/ProgramSource.h"
#include "scene/Assignment.h"
#include "scene/KeyPlaces.h"
#include "scene/Presets.h"

#include <functional>

namespace lambent {

/// Shadertoy exports a sketch as a file with this suffix.
inline constexpr auto sketchSuffix = "json";
inline constexpr auto lessonSuffix = "md";

enum class InputKind { Preset, Scene, Sketch, Shader, Model, Image, Lesson };

/// Throws Failure for what is none of them.
InputKind kindOfInput(const QString& input);

/// A scene, and where it came from. At most one of `preset` and `file` is set.
struct Opening {
    Scene scene;
    /// The preset or scene file before the other inputs and --set changed it.
    std::optional<Scene> asStored;
    QString preset;
    QString file;
    /// Where the relative paths of --set start, and where Save As looks first.
    QString folder;
    Unpacked unpacked;
    KeyLocations keys; ///< Those of the scene file.
    /// The files that the user has named.
    QStringList picked;
    Diagnostics warnings;
    /// Of shaders that have no file.
    glsl::Sources sources;
    /// The lights have been chosen for the shader, but their strength waits for fitLights().
    bool lightsNeedFitting = false;

    /// Which of its files may be copied or packed without asking.
    Consent consent() const;
};

/// What does not depend on the inputs.
struct OpeningPlaces {
    QStringList includeFolders;
    QString unpackRoot; ///< For the files of packed scenes.
};

/// Puts together preset ids, scenes, shaders and models as the command line takes them. Throws Failure.
Opening openInputs(const QStringList& inputs, const std::vector<Assignment>& assignments = {},
                   const OpeningPlaces& places = {},
                   const std::function<Scene(const QString&)>& presetScene = readPreset);

/// Puts a shader file in its stage's place. Throws Failure.
/// The stages of a program for objects. A lone vertex or fragment shader gets the partner that lies beside it.
/// Throws Failure.
ShaderPaths shadersFrom(const QStringList& files);
/// A compute shader that is not given to a compute pass gets one.
void replaceShader(Scene& scene, const QString& path, const QString& program = mainName);

void replaceModel(Scene& scene, const QString& path);

} // namespace lambent
