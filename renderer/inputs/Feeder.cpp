#include "inputs/Feeder.h"

#include "binding/Varyings.h"
#include "inputs/Quantities.h"
#include "inputs/SceneInputs.h"
#include "instrument/LoopGuard.h"
#include "scene/Pose.h"
#include "scene/SceneDescription.h"

namespace lambent {
namespace {

gl::Stream streamFor(const glsl::Input& input, const Material& material)
{
    switch (input.binding.meaning) {
    case Meaning::Normal:
        return {input.type.rows == 4 ? MeshArray::NormalWithZeroW : MeshArray::Normal};
    case Meaning::TexCoord:
        return {MeshArray::TexCoord};
    case Meaning::Tangent:
        return {MeshArray::Tangent};
    case Meaning::Bitangent:
        return {MeshArray::Bitangent};
    case Meaning::VertexColor:
        return {MeshArray::Color, glm::vec4(1)};
    case Meaning::SurfaceColor:
        return {MeshArray::Color, {material.diffuse, 1}};
    case Meaning::LightmapCoord:
        return {MeshArray::LightmapCoord};
    default:
        return {MeshArray::Position};
    }
}

/// Tutorials give every light an ambient term and add them all, so the scene's is divided among them.
int countAmbientShares(const glsl::Inputs& inputs, const LightSlots& lights)
{
    int shares = 0;
    for (const glsl::Input& input : inputs) {
        const Binding& binding = input.binding;
        if (!input.isRead || input.fromLibrary || input.name.startsWith("gl_Back"))
            continue;
        if (binding.meaning == Meaning::AmbientLight || binding.meaning == Meaning::UnlitColor)
            ++shares;
        else if (binding.meaning == Meaning::LightAmbient || binding.meaning == Meaning::AmbientProduct)
            for (const glsl::Input::Element& element : input.elements)
                shares += static_cast<int>(lights.isUsed(binding.lights, binding.index + element.index));
    }
    return std::max(shares, 1);
}

QString keyOf(const glsl::Input& input, const glsl::Control& control)
{
    return input.kind == glsl::InputKind::Attribute ? gl::attributeKey(control.glName) : control.glName;
}

} // namespace

std::vector<Light> lightsAt(const Scene& scene, double time, bool withStatic)
{
    std::vector<Light> lights;
    for (const Light& light : scene.lights)
        if (light.enabled && (withStatic || !light.isStatic))
            lights.push_back(placedLight(light, scene, time));
    return lights;
}

Feeder::Feeder(const ProgramReport& build, const Context& context, std::span<const Light> lights,
               const Bounds& bounds)
    : m_build(build), m_context(context), m_lights(lights.begin(), lights.end()),
      m_slots(build.source->inputs, lights, context.snapshot.scene.model.transform.position),
      m_ambientShares(countAmbientShares(build.source->inputs, m_slots)), m_hasOwnMaps(build.name != mainName)
{
    const Snapshot& snapshot = context.snapshot;
    m_chosen = context.targets;
    for (const glsl::Control& control : build.source->controls)
        if (const auto picture = context.values.textures.find(control.name);
            picture != context.values.textures.end())
            m_chosen[control.name] = context.textures.forSampler(control.name, picture->second,
                                                                 snapshot.scene.display.srgb, snapshot.assets);
    m_light = context.light.value_or(Viewpoint());
    if (context.light || lights.empty() || bounds.isEmpty())
        return;
    // Parallel, as in most tutorials, whose biases are made for depths that are spread evenly.
    const auto capacity = lightCapacityOf(build.source->inputs);
    const Light& light = !capacity.empty() && m_slots.isUsed(capacity.begin()->first, 0)
                             ? m_slots.at(capacity.begin()->first, 0)
                             : lights.front();
    const glm::vec3 direction =
        light.type == LightType::Directional ? light.direction : bounds.center() - light.position;
    m_light =
        viewpointOf({.type = LightType::Directional, .direction = direction}, bounds.center(), bounds.radius());
}

gl::Inputs Feeder::sceneInputs() const
{
    const Scene& scene = m_context.snapshot.scene;
    gl::Inputs inputs;
    inputs.set("time", m_context.view.time);
    for (const auto& [image, sampling] : m_context.targets.asKeyValueRange()) // Images are no inputs.
        inputs.set(image, sampling);
    inputs.set(glsl::vertexAllowanceUniform, scene.loopBudget);
    inputs.set(glsl::threeUniform, 3);
    inputs.set(glsl::pictureHeightUniform, m_context.view.size.height());
    setCamera(inputs, scene.camera, m_context.view.size);
    setAmbient(inputs, scene.ambient);
    setLights(inputs, m_lights);
    for (const auto& [name, value] : m_context.view.uniforms)
        inputs.set(name, value.numbers);
    for (size_t i = 0; const double value : m_context.snapshot.scrub.values)
        inputs.set(glsl::scrubUniform(i++), value);
    for (const glsl::Control& control : m_build.controls)
        if (!control.isSampler())
            inputs.set(control.glName, control.valueIn(m_context.values.uniforms).value_or(control.initial));
    return inputs;
}

const glsl::Input* Feeder::shadowReader() const
{
    const glsl::Inputs& inputs = m_build.source->inputs;
    const auto found = std::ranges::find_if(inputs, [this](const glsl::Input& input) {
        return input.isRead && !input.fromLibrary && input.binding.meaning == Meaning::ShadowMap &&
               !m_context.targets.contains(input.elements.front().control.name);
    });
    return found != inputs.end() ? &*found : nullptr;
}

void Feeder::feedPart(gl::Inputs& inputs, const glm::mat4& model, const DrawnMaterial& drawn) const
{
    const Scene& scene = m_context.snapshot.scene;
    const Situation situation{scene,
                              m_context.view,
                              m_slots,
                              drawn.values,
                              model,
                              readBack<glm::mat4>(inputs, "viewMatrix"),
                              readBack<glm::mat4>(inputs, "projectionMatrix"),
                              m_light.projection * m_light.view,
                              readBack<glm::vec2>(inputs, "resolution"),
                              m_ambientShares};
    for (const glsl::Input& input : m_build.source->inputs) {
        const Binding& binding = input.binding;
        if (input.fromLibrary) {
            if (m_hasOwnMaps && m_chosen.contains(input.name))
                inputs.set(input.name, m_chosen[input.name]);
            continue;
        }
        if (input.kind == glsl::InputKind::Varying) {
            inputs.set(binding::suppliedModel, model);
            inputs.set(binding::suppliedView, situation.worldToView);
            inputs.set(binding::suppliedDiffuse, drawn.values.diffuse);
            if (infoOf(binding.meaning).is(MeaningInfo::OfLight))
                inputs.set(binding::suppliedLight,
                           quantityFor({Meaning::LightPosition, Space::World, binding.lights, binding.index}, 0,
                                       {glsl::BaseType::Float, 4}, situation));
            continue;
        }
        for (const auto& [control, index] : input.elements) {
            if (control.isSampler())
                inputs.set(control.glName, samplingFor(input, control, inputs, drawn));
            else if (infoOf(binding.meaning).is(MeaningInfo::OfMesh))
                inputs.set(keyOf(input, control), streamFor(input, drawn.values));
            else if (const gl::Input* object =
                         binding.meaning == Meaning::ObjectIndex ? inputs.find("objectIndex") : nullptr)
                inputs.set(control.glName, gl::Input(*object));
            else if (binding.meaning != Meaning::Control)
                inputs.set(keyOf(input, control), quantityFor(binding, index, input.type, situation));
            else if (input.kind == glsl::InputKind::Attribute)
                inputs.set(keyOf(input, control),
                           control.valueIn(m_context.values.uniforms).value_or(control.initial));
        }
    }
    feedPictureSizes(inputs);
}

gl::Sampling Feeder::samplingFor(const glsl::Input& input, const glsl::Control& control,
                                 const gl::Inputs& inputs, const DrawnMaterial& drawn) const
{
    Textures& textures = m_context.textures;
    const Material& material = drawn.values;
    const auto alreadySet = [&](const QString& name) {
        const auto* sampling = std::get_if<gl::Sampling>(inputs.find(name));
        return sampling ? *sampling : gl::Sampling();
    };
    // The map stands for the whole value, unless the shader has that too. Tutorials never scale a specular map.
    const auto mapOr = [&](MapSlot slot, glm::vec3 value, std::optional<Meaning> ofValue = {}) {
        const auto map = drawn.maps.find(slot);
        if (map == drawn.maps.end() || map->second.placement)
            return textures.plain(value);
        const auto isValue = [ofValue](const glsl::Input& one) {
            return one.isRead && one.binding.meaning == ofValue;
        };
        const bool isScaled =
            slot != MapSlot::Specular && std::ranges::none_of(m_build.source->inputs, isValue);
        return textures.asValue(map->second, drawn.decodes && infoOf(slot).isColor,
                                isScaled ? value : glm::vec3(1));
    };
    if (gl::Sampling chosen = m_chosen.value(control.name); chosen.texture)
        return chosen;
    switch (input.binding.meaning) {
    case Meaning::DiffuseMap:
        return drawn.diffuseMap;
    case Meaning::SurfaceMap:
        return drawn.diffuseMap == textures.neutralFor("diffuseMap") ? textures.plain(material.diffuse)
                                                                     : drawn.diffuseMap;
    case Meaning::SpecularMap:
        return mapOr(MapSlot::Specular, material.specular);
    case Meaning::EmissiveMap:
        return mapOr(MapSlot::Emissive, material.emissive, Meaning::Emissive);
    case Meaning::ShininessMap:
        return textures.plain(glm::vec3(material.shininess * input.binding.scale));
    case Meaning::RoughnessMap:
        return mapOr(MapSlot::Roughness, glm::vec3(material.roughness), Meaning::Roughness);
    case Meaning::MetallicMap:
        return mapOr(MapSlot::Metallic, glm::vec3(material.metallic), Meaning::Metallic);
    case Meaning::OcclusionMap:
        return mapOr(MapSlot::Occlusion, glm::vec3(1));
    case Meaning::OpacityMap:
        return mapOr(MapSlot::Opacity, glm::vec3(material.opacity));
    case Meaning::NormalMap:
        return drawn.normalMap;
    case Meaning::Noise:
        return textures.generated("noise");
    case Meaning::ShadowMap:
        return m_shadowMap ? gl::Sampling{m_shadowMap} : textures.plain(true, input.type.name);
    case Meaning::Reflectance:
        return alreadySet("lambentReflectance");
    case Meaning::Environment:
        return alreadySet(control.glName);
    case Meaning::DiffuseEnvironment:
        return alreadySet("lambentDiffuseSky");
    case Meaning::GlossyEnvironment:
        return alreadySet("lambentGlossySky");
    default:
        return textures.plain(input.binding.meaning != Meaning::Black, input.type.name);
    }
}

/// u_tex0Resolution is about u_tex0, and iChannelResolution[1] about iChannel1.
void Feeder::feedPictureSizes(gl::Inputs& inputs) const
{
    for (const glsl::Input& input : m_build.source->inputs) {
        if (input.binding.meaning != Meaning::PictureSize)
            continue;
        for (const auto& [size, index] : input.elements) {
            const glsl::Control* best = nullptr;
            qsizetype bestLikeness = -1;
            for (const glsl::Control& sampler : m_build.source->controls) {
                const auto likeness = std::ranges::mismatch(sampler.name, size.name).in1 - sampler.name.begin();
                if (sampler.isSampler() && likeness > bestLikeness &&
                    (input.elements.size() == 1 || sampler.name.contains(QString::number(index)))) {
                    best = &sampler;
                    bestLikeness = likeness;
                }
            }
            const auto* sampling = best ? std::get_if<gl::Sampling>(inputs.find(best->glName)) : nullptr;
            const QSize pixels =
                sampling && sampling->texture ? sampling->texture->layout().size : m_context.view.size;
            gl::Numbers numbers{static_cast<double>(pixels.width()), static_cast<double>(pixels.height()), 1};
            numbers.resize(input.type.rows);
            inputs.set(size.glName, numbers);
        }
    }
}

} // namespace lambent
