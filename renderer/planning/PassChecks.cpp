#include "planning/PassChecks.h"

#include "scene/SceneDescription.h"
#include "syntax/Spelling.h"

namespace lambent {
namespace {

Target targetNamed(const QString& name, const Scene& scene)
{
    return scene.targets.contains(name)
               ? scene.targets.at(name)
               : Target{.format = name == sceneDepth ? TargetFormat::Depth : TargetFormat::Rgba16f};
}

void checkInto(const Pass& pass, const QString& key, const Scene& scene, Diagnostics& found)
{
    const QStringList names = targetNamesOf(scene);
    int depths = 0;
    for (int index = 0; index < pass.into.size(); ++index) {
        const QString& name = pass.into[index];
        const QString at = QString("%1.into.%2").arg(key).arg(index);
        const Target target = targetNamed(name, scene);
        const Target first = targetNamed(pass.into.first(), scene);
        depths += target.format == TargetFormat::Depth ? 1 : 0;
        if (!names.contains(name))
            found.push_back(
                errorAt(at,
                        QString("the pass \"%1\" draws into \"%2\", and \"targets\" has none of that name%3")
                            .arg(pass.name, name, glsl::didYouMean(glsl::nearestName(name, names))),
                        "missing-target"));
        else if (pass.into.indexOf(name) < index)
            found.push_back(errorAt(at, QString("the pass \"%1\" names \"%2\" twice").arg(pass.name, name)));
        else if (depths > 1)
            found.push_back(
                errorAt(at, QString("the pass \"%1\" can draw into only one depth target").arg(pass.name)));
        else if (index - depths == maxOutputs)
            found.push_back(
                errorAt(at, QString("a pass draws into at most %1 color targets").arg(maxOutputs), "limit"));
        else if (pass.draw != Draw::Compute &&
                 (target.size != first.size || (!target.size && target.scale != first.scale)))
            found.push_back(errorAt(
                at, QString("\"%1\" and \"%2\" must be of one size, since the pass \"%3\" draws into both")
                        .arg(pass.into.first(), name, pass.name)));
    }
}

void checkShaders(const Pass& pass, const QString& key, Diagnostics& found)
{
    const ShaderPaths& shaders = pass.program.shaders;
    if (pass.isMain() && (pass.program != Program() || pass.draw != Draw::Objects || pass.vertices))
        found.push_back(
            errorAt(key, "the pass \"main\" draws each object with its own program. Put shaders, state and "
                         "values at the top of the scene, or give this pass another name"));
    else if (pass.draw == Draw::Compute && lastStageFirst(shaders) != QStringList{shaders[Stage::Compute]})
        found.push_back(errorAt(
            key + ".shaders",
            QString("the compute pass \"%1\" needs \"shaders.compute\", and no other stage").arg(pass.name)));
    else if (pass.draw == Draw::Screen && shaders[Stage::Fragment].isEmpty())
        found.push_back(errorAt(key + ".shaders",
                                QString("the screen pass \"%1\" needs \"shaders.fragment\"").arg(pass.name)));
    else if (pass.vertices && pass.draw == Draw::Objects && shaders[Stage::Vertex].isEmpty())
        found.push_back(
            errorAt(key + ".vertices",
                    QString("the pass \"%1\" needs a vertex shader that places its vertices").arg(pass.name)));
}

void checkWhatIsDrawn(const Pass& pass, const QString& key, const Scene& scene, Diagnostics& found)
{
    const Pass usual;
    const bool drawsObjects = pass.draw == Draw::Objects;
    for (const auto& [name, isIdle] :
         {std::pair("objects", (!drawsObjects || pass.vertices) && !pass.objects.isEmpty()),
          {"instances", !drawsObjects && pass.instances != usual.instances},
          {"primitive", !drawsObjects && pass.primitive != usual.primitive},
          {"vertices", !drawsObjects && pass.vertices},
          {"light", !drawsObjects && pass.light},
          {"groups", pass.draw != Draw::Compute && pass.groups}})
        if (isIdle)
            found.push_back(
                warningAt(key + '.' + name,
                          QString("\"%1\" means nothing for what the pass \"%2\" draws").arg(name, pass.name),
                          "unused-key"));
    QStringList objects{opaqueObjects};
    for (int object = floorIndex; object <= std::ssize(scene.props); ++object)
        objects << keyOfObject(object);
    for (int index = 0; index < pass.objects.size(); ++index)
        if (!objects.contains(pass.objects[index]))
            found.push_back(errorAt(QString("%1.objects.%2").arg(key).arg(index),
                                    QString("the pass \"%1\" draws \"%2\", and the objects are %3")
                                        .arg(pass.name, pass.objects[index], objects.join(", "))));
    if (drawsObjects && pass.light && *pass.light >= std::ssize(scene.lights))
        found.push_back(
            errorAt(key + ".light",
                    QString("the pass \"%1\" looks from light %2, and the scene has %3, counted from 0")
                        .arg(pass.name, QString::number(*pass.light), QString::number(scene.lights.size()))));
}

bool isNamedByAnyPass(const QString& target, const Scene& scene)
{
    return std::ranges::any_of(scene.passes, [&](const Pass& pass) { return pass.into.contains(target); });
}

Location placeOfReader(const QString& sampler, const glsl::ProgramSource& source)
{
    const auto input = std::ranges::find(source.inputs, sampler, &glsl::Input::name);
    return input != source.inputs.end() && !input->fromDialect ? input->location : Location{source.file()};
}

void findEarlyReads(const FramePlan& plan, const DrawPlan& draw, const Scene& scene,
                    const glsl::ProgramSource& source, Diagnostics& found)
{
    for (const auto& [sampler, read] : draw.reads) {
        const auto& [name, writer] = read.version;
        const bool isWritten = plan.last(name).writer != TargetVersion::startOfFrame;
        if (!scene.targets.contains(name) || writer != TargetVersion::startOfFrame ||
            (isWritten ? scene.targets.at(name).keep : isNamedByAnyPass(name, scene)))
            continue;
        merge(found, source.withoutAllowed(
                         {warning(placeOfReader(sampler, source),
                                  QString(isWritten ? "\"%1\" is still empty here, since no pass before this "
                                                      "one draws into it. Reorder the "
                                                      "passes, or give it \"keep\" to read the last frame"
                                                    : "\"%1\" is empty, since no pass draws into it")
                                      .arg(name),
                                  "empty-target")}));
    }
    for (const glsl::Resources::Block& block : source.resources.blocks) {
        const TargetVersion& version = draw.buffers.at(block.name);
        const bool isOff = std::ranges::count(scene.passes, false, &Pass::enabled) > 0;
        if (!block.isWritten && version.writer == TargetVersion::startOfFrame && !isOff &&
            (!plan.buffers.at(block.name).keep || plan.last(version.name) == version))
            merge(
                found,
                {warning(block.location,
                         QString("'%1' holds only zeros here, since no compute pass before this one writes it")
                             .arg(block.name),
                         "empty-target")});
    }
}

} // namespace

Diagnostic errorAt(const QString& key, const QString& text, const QString& code)
{
    Diagnostic found = error({}, text, code);
    found.sceneKey = key;
    return found;
}

Diagnostic warningAt(const QString& key, const QString& text, const QString& code)
{
    Diagnostic found = errorAt(key, text, code);
    found.severity = Severity::Warning;
    return found;
}

Diagnostics checkPasses(const Scene& scene)
{
    Diagnostics found;
    QStringList names;
    for (const Pass& pass : scene.passes) {
        const QString key = QString("passes.%1").arg(names.size());
        if (names.contains(pass.name))
            found.push_back(errorAt(key + ".name", QString("two passes are named \"%1\"").arg(pass.name)));
        names << pass.name;
        if (!pass.enabled)
            continue;
        checkShaders(pass, key, found);
        checkInto(pass, key, scene, found);
        checkWhatIsDrawn(pass, key, scene, found);
    }
    for (const auto& [name, target] : scene.targets)
        if ((QStringList{sceneColor, sceneDepth, ""} + drawnTextures()).contains(name))
            found.push_back(
                errorAt("targets." + name,
                        QString("\"%1\" is a name of Lambent's own. Give the target another").arg(name)));
    forEachProgram(scene, [&](const ProgramPlace& place, const Program& program) {
        const Pass* pass = place.pass ? &scene.passes[*place.pass] : nullptr;
        if (!program.shaders[Stage::Compute].isEmpty() &&
            (!pass || (pass->enabled && pass->draw != Draw::Compute)))
            found.push_back(errorAt(place.path + "shaders.compute",
                                    "a compute shader needs a pass of its own, with \"draw\": \"compute\""));
        if (place.name != mainName && !program.hasShaders() && program != Program() &&
            !(pass && pass->isMain()))
            found.push_back(warningAt(
                place.path.chopped(1),
                QString("\"%1\" has no \"shaders\", so its state, uniforms, textures and bindings are not used")
                    .arg(place.name),
                "unused-key"));
    });
    return found;
}

Diagnostics findLooseEnds(const FramePlan& plan, const Scene& scene, const BuildReport& build)
{
    Diagnostics found;
    const bool areAllOn = std::ranges::all_of(scene.passes, &Pass::enabled);
    for (const PassPlan& pass : plan.passes) {
        // A pass that takes only the objects' depth has no use for what their colors are made from.
        for (const DrawPlan& draw :
             pass.colors.empty() && pass.depth ? std::span<const DrawPlan>() : pass.draws)
            findEarlyReads(plan, draw, scene, *build.programs[draw.program].source, found);
        for (const TargetVersion& target : pass.targets()) {
            const bool isSharedDepth = pass.depth == target && !pass.colors.empty();
            if (areAllOn && scene.targets.contains(target.name) && !plan.reads(target.name) && !isSharedDepth)
                merge(found, {warningAt("targets." + target.name,
                                        QString("what is drawn into \"%1\" goes nowhere. A later pass can read "
                                                "it with: uniform sampler2D %1;")
                                            .arg(target.name),
                                        "unused-output")});
        }
    }
    for (const auto& [name, buffer] : scene.buffers)
        if (areAllOn && !plan.buffers.contains(name))
            found.push_back(warningAt("buffers." + name,
                                      QString("no shader has a storage block named '%1'").arg(name),
                                      "unused-key"));
    for (const auto& [sampler, texture] : scene.textures)
        if (drawnTextures().contains(texture.source) && !plan.targets.contains(texture.source))
            found.push_back(warning({build.source->file()},
                                    QString("'%1' reads %2, which the scene does not have, so it is black")
                                        .arg(sampler, texture.source),
                                    "unbound"));
    return found;
}

} // namespace lambent
