#pragma once

#include <QStringList>

#include <array>
#include <optional>

namespace lambent {

/// The stages of a program, in the order in which they run. A compute stage is a program by itself.
enum class Stage { Compute, Vertex, TessControl, TessEvaluation, Geometry, Fragment };

inline constexpr std::array allStages{Stage::Compute,        Stage::Vertex,   Stage::TessControl,
                                      Stage::TessEvaluation, Stage::Geometry, Stage::Fragment};

struct StageInfo {
    const char* key;    ///< Its key in a scene's "shaders".
    const char* name;   ///< Its name in a sentence.
    const char* suffix; ///< The suffix that a new file gets.
    /// A stage in the middle cannot give an input and an output one name, so its outputs carry this prefix.
    const char* outputPrefix;
};

const StageInfo& infoOf(Stage stage);

/// Every suffix that a shader's file may have, in lower case.
QStringList shaderSuffixes();
/// Empty for a suffix such as "glsl", which leaves the stage to be told from the text.
std::optional<Stage> stageOfSuffix(const QString& suffix);

template <class T>
struct PerStage {
    std::array<T, allStages.size()> items{};

    T& operator[](Stage stage) { return items[static_cast<size_t>(stage)]; }
    const T& operator[](Stage stage) const { return items[static_cast<size_t>(stage)]; }
    bool operator==(const PerStage&) const = default;
};

/// The file of each stage; empty where there is none.
using ShaderPaths = PerStage<QString>;

inline constexpr size_t bufferCount = 4;

/// The files of a Shadertoy sketch beside its image; empty where there is none.
struct SketchPaths {
    QString common; ///< Goes ahead of the image and of each buffer.
    std::array<QString, bufferCount> buffers;

    QStringList all() const;
    bool operator==(const SketchPaths&) const = default;
};

/// "bufferA" to "bufferD": the key of a buffer's file, and the source of a texture that reads it.
QString bufferKey(size_t buffer);

/// A program that is given only by these two files.
ShaderPaths shaderPair(const QString& vertex, const QString& fragment);

/// The order of the tabs: the fragment shader is the one that most people come to edit.
QStringList lastStageFirst(const ShaderPaths& paths);

} // namespace lambent
