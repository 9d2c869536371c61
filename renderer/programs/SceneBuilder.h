#pragma once

#include "assets/Materials.h"
#include "programs/Programs.h"
#include "programs/Snapshot.h"

namespace lambent {

/// Builds all of a scene's programs. A program that an edit has not touched is taken over from the last build.
class SceneBuilder {
public:
    /// `programs` must outlive this.
    explicit SceneBuilder(Programs& programs) : m_programs(programs) {}

    Build build(const Snapshot& snapshot);
    /// How many programs have been preprocessed and bound so far.
    int analysisCount() const { return m_analysisCount; }

private:
    /// Everything that a program's build follows from.
    struct Ingredients {
        glsl::Recipe recipe;
        QStringList texts; ///< Those of the program's files.
        Bindings bindings; ///< Those of its inputs.
        QStringList uniformsWithValues;
        std::vector<Location> scrubbed;
        MaterialFeatures materials;

        bool operator==(const Ingredients&) const = default;
    };
    struct Built {
        Ingredients ingredients;
        ProgramBuild build;
    };

    /// `scrubbed` are the numbers to feed as uniforms. These two return nothing if one has to be a constant.
    std::optional<Build> buildAll(const Snapshot& snapshot, std::span<const Location> scrubbed);
    std::optional<ProgramBuild> buildOne(const ProgramPlan& plan, const Snapshot& snapshot,
                                         std::span<const Location> scrubbed);
    /// Empty if the program depends on the disk, which may have changed unseen.
    std::optional<Ingredients> ingredientsOf(const ProgramPlan& plan, const ProgramReport& last,
                                             const Snapshot& snapshot,
                                             std::span<const Location> scrubbed) const;

    Programs& m_programs;
    MaterialFeatures m_materials;    ///< Of the snapshot that is being built.
    std::map<QString, Built> m_last; ///< By the program's name.
    int m_analysisCount = 0;
};

} // namespace lambent
