#include "programs/SceneBuilder.h"

#include "instrument/Scrubbing.h"
#include "programs/MaterialCode.h"

#include <QFile>
#include <QScopeGuard>

namespace lambent {

Build SceneBuilder::build(const Snapshot& snapshot)
{
    const auto tidy = qScopeGuard([this, before = m_programs.compileCount()] {
        if (m_programs.compileCount() > before)
            m_programs.dropIdle();
    });
    m_materials = materialFeaturesOf(snapshot.scene, snapshot.assets);
    // The driver has the last word on what must be constant.
    std::optional<Build> fed = buildAll(snapshot, snapshot.scrub.places);
    if (fed && (fed->canDraw() || snapshot.scrub.places.empty()))
        return std::move(*fed);
    Build plain = buildAll(snapshot, {}).value();
    plain.report.refusesScrub = true;
    return plain;
}

std::optional<Build> SceneBuilder::buildAll(const Snapshot& snapshot, std::span<const Location> scrubbed)
{
    Build build;
    std::vector<ProgramPlan> plans{{mainName, recipeOf(snapshot.scene)}};
    for (size_t index = 0; index < plans.size(); ++index) {
        const std::optional<ProgramBuild> one = buildOne(plans[index], snapshot, scrubbed);
        if (!one)
            return std::nullopt;
        build.programs.push_back(*one);
        build.report.add(one->report);
        if (index == 0)
            std::ranges::move(furtherProgramsOf(snapshot.scene, *one->report.source),
                              std::back_inserter(plans));
    }
    std::erase_if(m_last, [&plans](const auto& last) {
        return std::ranges::count(plans, last.first, &ProgramPlan::name) == 0;
    });
    return build;
}

std::optional<ProgramBuild> SceneBuilder::buildOne(const ProgramPlan& plan, const Snapshot& snapshot,
                                                   std::span<const Location> scrubbed)
{
    // The last build stays until the new one is made, so that the driver's objects that they share do too.
    const auto last = m_last.extract(plan.name);
    if (last &&
        last.mapped().ingredients == ingredientsOf(plan, last.mapped().build.report, snapshot, scrubbed))
        return (m_last[plan.name] = last.mapped()).build;

    ++m_analysisCount;
    BoundProgram bound = analyze(plan.recipe, *findProgram(snapshot.scene, ownerOf(plan.name)),
                                 snapshot.sources, m_programs.driver());
    for (auto& stage : bound.program.stages.items)
        if (stage && !glsl::feedAsUniforms(*stage, scrubbed))
            return std::nullopt;
    fitToMaterials(bound.program, m_materials);
    ProgramBuild build = m_programs.build(plan.name, std::move(bound));
    if (const auto ingredients = ingredientsOf(plan, build.report, snapshot, scrubbed);
        ingredients && build.program)
        m_last[plan.name] = {*ingredients, build};
    return build;
}

std::optional<SceneBuilder::Ingredients> SceneBuilder::ingredientsOf(const ProgramPlan& plan,
                                                                     const ProgramReport& last,
                                                                     const Snapshot& snapshot,
                                                                     std::span<const Location> scrubbed) const
{
    const glsl::ProgramSource& source = *last.source;
    const glsl::Sources& sources = snapshot.sources;
    const Program& owner = *findProgram(snapshot.scene, ownerOf(plan.name));
    Ingredients ingredients{.recipe = plan.recipe, .materials = m_materials};
    for (const QString& file : source.files) {
        const bool isKnown = sources.texts.contains(file) || (isBuiltInPath(file) && QFile::exists(file));
        // A file of an include folder would give way to one that has since been put beside the shader.
        if (!isKnown || glsl::isInSharedFolder(sources.includeFolders, {}, file))
            return std::nullopt;
        ingredients.texts << (isLibraryPath(file) ? QString() : glsl::readSource(sources, file));
    }
    // It makes no difference whether the scene has taken in the build's own findings since.
    for (const glsl::Input& input : source.inputs) {
        const QString key = input.key();
        const auto given = owner.bindings.find(key);
        if (given != owner.bindings.end() &&
            !(last.findings.contains(key) && last.findings.at(key).binding == given->second))
            ingredients.bindings.insert(*given);
    }
    for (const auto& [name, value] : owner.uniforms)
        ingredients.uniformsWithValues << name;
    std::ranges::copy_if(scrubbed, std::back_inserter(ingredients.scrubbed),
                         [&source](const Location& number) { return source.files.contains(number.file); });
    return ingredients;
}

} // namespace lambent
