#pragma once

#include "glsl/Controls.h"
#include "glsl/Reads.h"
#include "glsl/Sources.h"
#include "glsl/StageSource.h"

namespace lambent::glsl {

/// What the front end has to know of the driver.
struct DriverFacts {
    int version = 330; ///< The newest GLSL that it takes.
    QSet<QString> extensions;
};

/// Every stage of a program, preprocessed and parsed.
struct ProgramSource {
    /// As asked for, with a vertex shader chosen if there was none.
    ShaderPaths paths;
    PerStage<std::optional<StageSource>> stages;
    /// Every file that it reads or misses: the stages, then their includes.
    QStringList files;
    Controls controls;
    /// Whatever the uniforms' values.
    Reads reads;
    Diagnostics diagnostics;

    /// A fragment shader with no inputs and no vertex shader is drawn over the whole picture.
    bool coversView() const;

    /// What is read while the switches and dropdowns have these values.
    Reads readsWith(const UniformValues& values) const;

    // These place a driver's messages in the user's files.
    Diagnostics explainCompile(const QString& log, bool failed, Stage stage, const DriverText& text) const;
    Diagnostics explainLink(const QString& log, bool failed) const;
};

ProgramSource analyzeProgram(const ShaderPaths& paths, const Sources& sources, const DriverFacts& driver);

} // namespace lambent::glsl
