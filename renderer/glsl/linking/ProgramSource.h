#pragma once

#include "dialects/Translation.h"
#include "instrument/StageSource.h"
#include "linking/Inputs.h"
#include "linking/Reads.h"
#include "linking/Resources.h"

namespace lambent::glsl {

/// What a program is drawn over. The main one covers the view if it has no use for objects.
enum class Role { Main, Objects, Screen, Compute };

/// What a program is made from, beside the text of its files.
struct Recipe {
    ShaderPaths paths;
    std::optional<Dialect> dialect; ///< Recognized unless it is given.
    QString common;                 ///< The file with a Shadertoy sketch's common code.
    QString macro;                  ///< Counts as defined.
    Role role = Role::Main;

    bool operator==(const Recipe&) const = default;
};

/// Every stage of a program, preprocessed, translated and parsed.
struct ProgramSource {
    /// As asked for, with a vertex shader chosen if there was none or the dialect has no use for it.
    ShaderPaths paths;
    Role role = Role::Main;
    Dialect dialect = Dialect::Core;
    Dialect recognized = Dialect::Core;
    /// Every identifier in the fragment shader's files.
    QSet<QString> words;
    PerStage<std::optional<StageSource>> stages;
    /// Every file that it reads or misses: the stages, then their includes.
    QStringList files;
    /// Preprocessed only.
    PerStage<std::shared_ptr<const TokenStream>> untranslated;
    Inputs inputs;
    /// The inputs' elements that the user can set. Empty until the inputs are bound.
    Controls controls;
    /// What the program can read under any values of its uniforms.
    Reads reads;
    /// The bits of the material features that its text has been fitted to.
    quint32 materialFeatures = 0;
    bool cutsOut = false; ///< Code has been added that discards where the material has a hole.
    Resources resources;
    Diagnostics diagnostics;

    /// A screen pass does, and so does a main fragment shader with no inputs and no vertex shader.
    bool coversView() const;
    bool isCompute() const { return role == Role::Compute; }
    /// The fragment stage or the compute stage.
    const StageSource& lastStage() const { return *stages[isCompute() ? Stage::Compute : Stage::Fragment]; }
    /// The file of that stage, which stands for the program in messages.
    const QString& file() const { return paths[isCompute() ? Stage::Compute : Stage::Fragment]; }
    /// Leaves out the warnings that a comment such as `// @allow unnormalized` is about: on its line if it
    /// follows code, and else anywhere.
    Diagnostics withoutAllowed(Diagnostics found) const;

    /// The one that feeds the fragment shader.
    const StageSource& lastBeforeFragment() const;

    /// What is read while the switches and dropdowns have these values. A bound input counts as the library's
    /// uniforms that carry the same.
    Reads readsWith(const UniformValues& values) const;
    Reads findAllReads(const UniformValues& fixed = {}) const;

    // These place a driver's messages in the user's files.
    Diagnostics explainCompile(const QString& log, bool failed, Stage stage, const DriverText& text) const;
    Diagnostics explainLink(const QString& log, bool failed) const;
};

/// Leaves the inputs unbound, and the fragment shader's inputs unchecked.
ProgramSource analyzeProgram(const Recipe& recipe, const Sources& sources, const DriverFacts& driver);

} // namespace lambent::glsl
