#include "scene/ProgramDescription.h"

#include "scene/MaterialDescription.h"
#include "scene/ProgramPlaces.h"
#include "scene/SceneDescription.h"

namespace lambent {
namespace {

using enum PropertyKind;

Section describeTexture(const QString& sampler, Texture& texture, const Scene& scene)
{
    SectionBuilder s(sampler, texture.unknown);
    // A target has a wrap and a filter of its own.
    const bool used = !texture.source.isEmpty() && !targetNamesOf(scene).contains(texture.source);
    s.add(File, "source", texture.source, "Picture",
          "A generated texture, a picture file, or what a pass has drawn.")
        .choices(QStringList{""} << generatedTextures() << blackTexture << drawnTextures()
                                 << targetNamesOf(scene))
        .files(fileFilter("Pictures", imageSuffixes()))
        .feeds(sampler);
    s.add(Choice, "content", texture.content, "Content",
          "A color is decoded from sRGB when the display encodes; data is read as stored. Auto goes by the "
          "sampler's name.")
        .choices({"auto", "color", "data"})
        .feeds(sampler)
        .onlyIf(used);
    s.add(Choice, "wrap", texture.wrap, "Wrap", "What lies outside 0 to 1.")
        .choices({"repeat", "clamp", "mirror"})
        .feeds(sampler)
        .onlyIf(used);
    s.add(Choice, "filter", texture.filter, "Filter", "How texels are blended.")
        .choices({"mipmap", "linear", "nearest"})
        .feeds(sampler)
        .onlyIf(used);
    s.add(Toggle, "flip", texture.flip, "Flip", "Turn the picture upside down.").feeds(sampler).onlyIf(used);
    return s.take();
}

Section describeBinding(const QString& input, Binding& binding)
{
    const Binding usual;
    SectionBuilder s(input, binding.unknown);
    s.add(Choice, "source", binding.meaning, "Source", "What feeds the input.").choices(meaningKeys());
    s.add(Choice, "space", binding.space, "Space", "The space that it is given in.")
        .choices({spaceKeys.begin(), spaceKeys.end()})
        .usually(usual.space);
    s.add(Choice, "lights", binding.lights, "Lights", "The kind of light that it takes.")
        .choices({lightKindKeys.begin(), lightKindKeys.end()})
        .usually(usual.lights);
    s.add(Integer, "index", binding.index, "Index", "Which light of that kind, or which buffer, from 0.")
        .limits(0, highestBindingIndex)
        .usually(usual.index);
    s.add(Number, "scale", binding.scale, "Scale", "Multiplies the value.").usually(usual.scale);
    s.add(Vector, "typeCodes", binding.typeCodes, "Type codes", "For a point, a directional and a spot light.")
        .usually(usual.typeCodes);
    s.add(Toggle, "transposed", binding.transposed, "Transposed", "For vector * matrix.")
        .usually(usual.transposed);
    s.add(Choice, "origin", binding.origin, "Origin", "Only a chosen binding outlasts a new shader.")
        .choices({originKeys.begin(), originKeys.end()})
        .usually(usual.origin);
    return s.take();
}

Section describeState(RenderState& state)
{
    SectionBuilder s("state", state.unknown);
    s.add(Choice, "blend", state.blend, "Blend", "How the color is mixed with what is there, by its alpha.")
        .choices({"none", "alpha", "add", "premultiplied", "multiply"})
        .usually(Blend::None);
    s.add(Choice, "cull", state.cull, "Cull", "The side of each triangle that is not drawn.")
        .choices({"none", "back", "front"})
        .usually(Cull::None);
    s.add(Toggle, "depthTest", state.depthTest, "Depth test",
          "Whether nearer things hide it. Unless set, they do so for objects and not for a screen pass.")
        .initially(true);
    s.add(Toggle, "depthWrite", state.depthWrite, "Depth write",
          "Whether it hides what is drawn behind it later. Unless set, it does so while it does not blend.")
        .initially(state.blend == Blend::None);
    return s.take();
}

Section describePass(const QString& key, Pass& pass, const Scene& scene)
{
    const Pass usual;
    const bool drawsObjects = pass.draw == Draw::Objects;
    SectionBuilder s(key, pass.unknown);
    s.add(Text, "name", pass.name, "Name", "What the panel and the command line call it.")
        .onlyIf(!pass.isMain());
    s.add(Toggle, "enabled", pass.enabled, "On", "Whether it runs.").usually(usual.enabled);
    s.add(Choice, "draw", pass.draw, "Draw", "The objects, every pixel once, or a compute shader's groups.")
        .choices({"objects", "screen", "compute"})
        .usually(usual.draw)
        .onlyIf(!pass.isMain());
    s.add(Texts, "into", pass.into, "Into",
          "A target for each output, in order. Without any, it draws into the picture.");
    s.add(Texts, "objects", pass.objects, "Objects",
          "Such as model, props.0, floor and opaque. Without any, it draws all of them.")
        .onlyIf(drawsObjects && !pass.vertices);
    s.add(Integer, "instances", pass.instances, "Instances",
          "Copies of each object, numbered by gl_InstanceID.")
        .limits(0, maxInstances)
        .slider(1, 1000)
        .logarithmic()
        .usually(usual.instances)
        .onlyIf(drawsObjects);
    s.add(Choice, "primitive", pass.primitive, "Primitive", "A mesh's triangles, its edges or its vertices.")
        .choices({"triangles", "lines", "points"})
        .usually(usual.primitive)
        .onlyIf(drawsObjects);
    s.add(Integer, "vertices", pass.vertices, "Vertices",
          "Draw this many, numbered by gl_VertexID, in place of the objects.")
        .limits(0, maxElements)
        .slider(1, 100'000)
        .logarithmic()
        .initially(1000)
        .onlyIf(drawsObjects && !pass.isMain());
    s.add(Integer, "light", pass.light, "From light",
          "Look from this light, counted from 0, and not the camera.")
        .limits(0, maxLights - 1)
        .slider(0, maxLights - 1)
        .initially(0)
        .onlyIf(drawsObjects);
    s.add(Vector, "groups", pass.groups, "Groups", "Unless set, as many as cover its first target.")
        .wholeNumbers(3)
        .limits(1, maxGroups)
        .initially(glm::vec3(1))
        .onlyIf(pass.draw == Draw::Compute);
    addProgram(s, pass.program, scene);
    return s.take();
}

Section describeTarget(const QString& name, Target& target)
{
    const Target usual;
    SectionBuilder s(name, target.unknown);
    s.add(Choice, "format", target.format, "Format", "Half floats, bytes from 0 to 1, full floats, or depth.")
        .choices({"rgba16f", "rgba8", "rgba32f", "depth"});
    s.add(Number, "scale", target.scale, "Scale", "Its size, as a share of the picture's.")
        .limits(0.001F, 4)
        .slider(0.125F, 2)
        .usually(usual.scale)
        .onlyIf(!target.size);
    s.add(Vector, "size", target.size, "Size", "In pixels, whatever size the picture has.")
        .wholeNumbers(2)
        .limits(1, maxTargetSide)
        .initially(glm::vec3(1024, 1024, 1));
    s.add(Choice, "wrap", target.wrap, "Wrap", "What lies outside 0 to 1.")
        .choices({"repeat", "clamp", "mirror"})
        .usually(usual.wrap);
    s.add(Choice, "filter", target.filter, "Filter", "How texels are blended.")
        .choices({"mipmap", "linear", "nearest"})
        .usually(usual.filter);
    s.add(Toggle, "keep", target.keep, "Keep",
          "Begin each frame with what the last one left, and not with zero.")
        .usually(usual.keep);
    return s.take();
}

Section describeStorageBuffer(const QString& name, StorageBuffer& buffer)
{
    SectionBuilder s(name, buffer.unknown);
    s.add(Integer, "count", buffer.count, "Count",
          "The elements of its open array. Unless set, one for each invocation of the first pass that writes "
          "it.")
        .limits(1, maxElements)
        .slider(1, 100'000)
        .logarithmic()
        .initially(1024);
    s.add(Toggle, "keep", buffer.keep, "Keep",
          "Begin each frame with what the last one left, and not with zero.");
    return s.take();
}

} // namespace

void addStages(SectionBuilder& shaders, Program& program)
{
    for (const Stage stage : allStages)
        shaders.add(File, infoOf(stage).key, program.shaders[stage], infoOf(stage).name,
                    "The stage's source file.");
}

void addDialect(SectionBuilder& shaders, Program& program)
{
    QStringList keys{"auto"};
    for (const DialectInfo& dialect : dialects)
        keys << dialect.key;
    shaders.add(Choice, "dialect", program.dialect, "Dialect", "The host that the shaders were written for.")
        .choices(keys)
        .usually(std::optional<Dialect>());
}

void addProgramValues(SectionBuilder& owner, Program& program, const Scene& scene)
{
    const auto describeOne = [&scene](const QString& sampler, Texture& texture) {
        return describeTexture(sampler, texture, scene);
    };
    owner.child(describeState(program.state))
        .child(describeMap("textures", program.textures, maxTextures, describeOne))
        .child(describeMap("bindings", program.bindings, maxBindings, describeBinding))
        .uniforms(program.uniforms);
}

void addProgram(SectionBuilder& owner, Program& program, const Scene& scene)
{
    SectionBuilder shaders("shaders", program.unknownShaders);
    addStages(shaders, program);
    addDialect(shaders, program);
    addProgramValues(owner.child(shaders.take()), program, scene);
}

Section describeModelMaterials(Model& model, const Scene& scene)
{
    return describeMap("materials", model.materials, maxModelMaterials,
                       [&scene](const QString& name, ModelMaterial& own) {
                           SectionBuilder s(name, own.unknown);
                           addProgram(s.child(describeMaterial("material", own.material)), own.program, scene);
                           return s.take();
                       });
}

Section describePasses(Scene& scene)
{
    Section passes = describeList("passes", scene.passes, maxPasses, [&scene](const QString& key, Pass& pass) {
        return describePass(key, pass, scene);
    });
    passes.isLeftOutIfEmpty = true;
    return passes;
}

Section describeTargets(Scene& scene)
{
    return describeMap("targets", scene.targets, maxTargets, describeTarget);
}

Section describeStorageBuffers(Scene& scene)
{
    return describeMap("buffers", scene.buffers, maxStorageBuffers, describeStorageBuffer);
}

} // namespace lambent
