#include "planning/Wiring.h"

#include "planning/PassChecks.h"
#include "scene/SceneDescription.h"
#include "syntax/Spelling.h"

namespace lambent {
namespace {

/// The target of a sketch that a bound input stands for, if it stands for one.
std::optional<TargetRead> readOf(const Binding& binding)
{
    if (binding.meaning == Meaning::PreviousFrame)
        return TargetRead{.version = {previousFrameTexture}, .filter = Filter::Nearest};
    if (binding.meaning == Meaning::Buffer)
        return TargetRead{{bufferKey(std::min(static_cast<size_t>(binding.index), bufferCount - 1))}};
    return std::nullopt;
}

TargetRead readOf(const QString& name, const Scene& scene)
{
    const Target target = scene.targets.contains(name) ? scene.targets.at(name) : Target();
    // A depth between a near and a far surface belongs to neither.
    return {{name}, target.wrap, name == sceneDepth ? Filter::Nearest : target.filter};
}

/// Hosts call the picture by many names, such as tDiffuse and screenTexture, so a pass without objects gets it
/// on any sampler that nothing else explains.
bool wantsPicture(const glsl::Input& input, const glsl::ProgramSource& source)
{
    using enum Meaning;
    const Binding& binding = input.binding;
    const bool isExplained = binding.origin == Origin::Chosen || binding.meaning == Reflectance ||
                             (binding.meaning == Noise && input.name.contains("noise", Qt::CaseInsensitive)) ||
                             binding.meaning == ShadowMap;
    return (source.role == glsl::Role::Screen || source.isCompute()) && input.type.name == "sampler2D" &&
           !isExplained;
}

Diagnostic describeMissingTarget(const QString& name, const Location& at, const Scene& scene)
{
    const QString nearest = glsl::nearestName(name, targetNamesOf(scene));
    return warning(at,
                   QString("no target is named '%1', so it reads the picture so far, as sceneColor does%2")
                       .arg(name, glsl::didYouMean(nearest)),
                   "missing-target");
}

QString formatNameOf(TargetFormat format)
{
    constexpr std::array names{"rgba16f", "rgba8", "rgba32f", "depth"};
    return names[static_cast<size_t>(format)];
}

void checkImage(const glsl::Resources::Image& image, const QString& name, const FramePlan& plan,
                Diagnostics& found)
{
    const TargetFormat format = plan.targets.at(name).format;
    if (image.type != "image2D" || format == TargetFormat::Depth) {
        found.push_back(error(image.location,
                              QString("only an image2D can be a target, and not a depth one. '%1' is %2")
                                  .arg(image.name, image.type != "image2D" ? "an " + image.type : "depth"),
                              "passes"));
    } else if (!image.format.isEmpty() && image.format != formatNameOf(format)) {
        Diagnostic& mismatch =
            found.emplace_back(error(image.formatLocation,
                                     QString("'%1' is declared as %2, and the target \"%3\" is %4")
                                         .arg(image.name, image.format, name, formatNameOf(format)),
                                     "passes"));
        mismatch.fix = {image.format, formatNameOf(format)};
    }
}

void wireImages(PassPlan& pass, DrawPlan& draw, const glsl::ProgramSource& source, const FramePlan& plan,
                const Scene& scene, Diagnostics& found)
{
    const auto& images = source.resources.images;
    // An image that is not named like a target takes the next of `into` that no image is named like.
    QStringList spare = pass.settings.into.isEmpty() ? QStringList{sceneColor} : pass.settings.into;
    spare.removeIf([&](const QString& name) {
        return std::ranges::count(images, name, &glsl::Resources::Image::name) > 0;
    });
    for (const glsl::Resources::Image& image : images) {
        const QString name = plan.targets.contains(image.name) ? image.name
                             : draw.reads.contains(image.name) ? draw.reads.at(image.name).version.name
                             : !image.isWritten                ? sceneColor
                             : !spare.isEmpty()                ? spare.takeFirst()
                                                               : QString();
        if (!image.isWritten && name != image.name && !draw.reads.contains(image.name))
            merge(found, source.withoutAllowed({describeMissingTarget(image.name, image.location, scene)}));
        if (image.isWritten && !source.isCompute()) {
            found.push_back(error(image.location, "only a compute pass can write to an image", "passes"));
        } else if (!plan.targets.contains(name)) {
            found.push_back(error(image.location,
                                  QString("no target is named '%1'. Add one to \"targets\"").arg(image.name),
                                  "missing-target"));
        } else if (checkImage(image, name, plan, found); image.isWritten) {
            draw.reads.erase(image.name);
            draw.stores[image.name] = name;
            if (!pass.writes(name))
                pass.colors.push_back({name});
        } else {
            draw.reads[image.name] = {{name}};
        }
    }
    for (int index = 0; source.isCompute() && index < pass.settings.into.size(); ++index)
        if (spare.contains(pass.settings.into[index]))
            found.push_back(errorAt(
                QString("%1.into.%2").arg(pass.key).arg(index),
                QString("the compute shader writes no image for \"%1\"").arg(pass.settings.into[index])));
}

bool drawsAnything(const PassPlan& pass, const DrawPlan& draw, const Scene& scene)
{
    bool draws = draw.coversView || pass.settings.vertices;
    for (int object = scene.floor ? floorIndex : 0; object <= std::ssize(scene.props) && !draws; ++object)
        draws = pass.drawOf(object, draw.place.material) == static_cast<size_t>(&draw - pass.draws.data());
    return draws;
}

Diagnostic describeUnfilled(const PassPlan& pass, size_t slot, const DrawPlan& draw,
                            const glsl::ProgramSource& source)
{
    const QString& name = pass.colors[slot].name;
    return errorAt(QString("%1.into.%2").arg(pass.key).arg(pass.settings.into.indexOf(name)),
                   QString("the pass \"%1\" draws into \"%2\", and %3 sets no output for that. It needs one "
                           "with layout(location = %4)%5")
                       .arg(pass.settings.name, name, fileNameOf(source.file()), QString::number(slot),
                            draw.place.object ? ", or its object must be left to a later pass" : ""));
}

} // namespace

void wireSamplers(DrawPlan& draw, const glsl::ProgramSource& source, const Scene& scene, Diagnostics& found)
{
    const QStringList names = targetNamesOf(scene);
    for (const auto& [sampler, texture] : std::exchange(draw.values.textures, {})) {
        if (drawnTextures().contains(texture.source)) {
            draw.reads[sampler] = {{texture.source}, texture.wrap, texture.filter};
        } else if (names.contains(texture.source)) {
            const TargetRead& read = draw.reads[sampler] = readOf(texture.source, scene);
            if ((texture.wrap != Texture().wrap && texture.wrap != read.wrap) ||
                (texture.filter != Texture().filter && texture.filter != read.filter))
                found.push_back(warningAt(
                    draw.place.path + "textures." + sampler,
                    QString("'%1' is read with the wrap and filter of the target \"%2\". Set them there")
                        .arg(sampler, texture.source),
                    "unused-key"));
        } else {
            draw.values.textures[sampler] = texture;
        }
    }
    // A shader from elsewhere may call one of its maps sceneColor, and must look as before in a plain scene.
    const bool wiresByName = !scene.passes.empty() || !scene.targets.empty();
    for (const glsl::Input& input : source.inputs) {
        if (!input.isRead || input.fromLibrary || input.type.base != glsl::BaseType::Opaque)
            continue;
        for (const glsl::Input::Element& element : input.elements) {
            const QString& sampler = element.control.name;
            if (draw.values.textures.contains(sampler))
                continue;
            if (wiresByName && names.contains(sampler)) {
                draw.reads.try_emplace(sampler, readOf(sampler, scene));
            } else if (const auto read = readOf(input.binding)) {
                draw.reads.try_emplace(sampler, *read);
            } else if (!draw.reads.contains(sampler) && wantsPicture(input, source)) {
                draw.reads[sampler] = readOf(sceneColor, scene);
                merge(found,
                      source.withoutAllowed({describeMissingTarget(
                          input.name, input.fromDialect ? Location{source.file()} : input.location, scene)}));
            }
            if (draw.reads.contains(sampler))
                draw.reads[sampler].compares = input.type.name == "sampler2DShadow";
        }
    }
    QSet<QString> fed;
    for (const auto& [sampler, texture] : draw.values.textures)
        fed << sampler;
    for (const auto& [sampler, read] : draw.reads)
        fed << sampler;
    Diagnostics unbound = binding::findUnbound(source, draw.values.uniforms, fed);
    std::erase_if(unbound,
                  [&draw](const Diagnostic& one) { // A shadow sampler takes a target, though no picture.
                      return std::ranges::any_of(draw.reads, [&one](const auto& entry) {
                          return entry.second.compares && one.text.contains('\'' + entry.first + '\'');
                      });
                  });
    merge(found, unbound);
}

std::map<QString, QString> targetsReadBy(const QString& program, const glsl::ProgramSource& source,
                                         const Scene& scene)
{
    DrawPlan draw{.values = valuesOf(program, scene)};
    Diagnostics ignored;
    wireSamplers(draw, source, scene, ignored);
    std::map<QString, QString> targets;
    for (const auto& [sampler, read] : draw.reads)
        if (!drawnTextures().contains(read.version.name))
            targets[sampler] = read.version.name;
    return targets;
}

void wireStorage(PassPlan& pass, DrawPlan& draw, const glsl::ProgramSource& source, FramePlan& plan,
                 const Scene& scene, Diagnostics& found)
{
    wireImages(pass, draw, source, plan, scene, found);
    for (const glsl::Resources::Block& block : source.resources.blocks) {
        plan.buffers.try_emplace(block.name);
        draw.buffers[block.name] = {bufferTargetOf(block.name)};
        if (block.isWritten && source.isCompute())
            pass.buffers.push_back(draw.buffers[block.name]);
        else if (block.isWritten)
            found.push_back(
                error(block.location, "only a compute pass can write to a storage buffer", "passes"));
    }
}

void checkOutputs(const PassPlan& pass, const Scene& scene, const BuildReport& build, Diagnostics& found)
{
    // A pass that takes only the depth of the objects' own programs is meant to drop their colors.
    if (pass.settings.draw == Draw::Compute || (pass.colors.empty() && !pass.settings.program.hasShaders()))
        return;
    const size_t count = pass.colors.size();
    for (const DrawPlan& draw : pass.draws) {
        if (!drawsAnything(pass, draw, scene))
            continue;
        std::vector<bool> isFilled(count);
        const glsl::ProgramSource& source = *build.programs[draw.program].source;
        for (const glsl::Resources::Output& output : source.resources.outputs) {
            const Location at = isLibraryPath(output.location.file) ? Location{source.file()} : output.location;
            if (output.slot < count)
                isFilled[output.slot] = true;
            else if (output.slot >= maxOutputs && count > 1)
                merge(
                    found,
                    {error(at, QString("'%1' is past the limit of %2 outputs").arg(output.name).arg(maxOutputs),
                           "limit")});
            else
                merge(found, source.withoutAllowed({warning(
                                 at,
                                 QString("'%1' goes nowhere: it is output %2, and the pass \"%3\" draws into "
                                         "%4. Name a target for each output in its \"into\"")
                                     .arg(output.name, QString::number(output.slot + 1), pass.settings.name,
                                          count == 0   ? "no color target"
                                          : count == 1 ? "one target"
                                                       : QString("%1 targets").arg(count)),
                                 "unused-output")}));
        }
        for (size_t slot = 0; slot < count && !pass.settings.into.isEmpty(); ++slot)
            if (!isFilled[slot])
                merge(found, {describeUnfilled(pass, slot, draw, source)});
    }
}

} // namespace lambent
