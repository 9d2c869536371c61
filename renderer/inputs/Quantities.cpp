#include "inputs/Quantities.h"

#include "scene/Pose.h"

namespace lambent {
namespace {

using glm::mat4;
using glm::vec2;
using glm::vec3;
using glm::vec4;

/// A model that is squashed flat has no inverse, and nothing to light.
mat4 inverseOf(const mat4& matrix)
{
    const glm::dmat4 exact(matrix);
    return std::abs(glm::determinant(exact)) > 1e-30 ? mat4(glm::inverse(exact)) : mat4(1);
}

mat4 worldTo(Space space, const Situation& s)
{
    return space == Space::View ? s.worldToView : space == Space::Model ? inverseOf(s.model) : mat4(1);
}

vec4 point(vec3 world, Space space, const Situation& s)
{
    return worldTo(space, s) * vec4(world, 1);
}

vec4 direction(vec3 world, Space space, const Situation& s)
{
    return {unitOr(worldTo(space, s) * vec4(world, 0), {0, 1, 0}), 0};
}

mat4 matrixFor(const Binding& binding, const Situation& s)
{
    const std::array routes{s.model,       s.worldToView * s.model,      s.projection * s.worldToView * s.model,
                            s.worldToView, s.projection * s.worldToView, s.projection};
    const auto after = [&](Meaning first) {
        return static_cast<size_t>(binding.meaning) - static_cast<size_t>(first);
    };
    if (binding.meaning >= Meaning::ModelMatrix && binding.meaning <= Meaning::Projection)
        return routes[after(Meaning::ModelMatrix)];
    if (binding.meaning >= Meaning::InverseModel && binding.meaning <= Meaning::InverseProjection)
        return inverseOf(routes[after(Meaning::InverseModel)]);
    if (binding.meaning == Meaning::NormalMatrix)
        return normalMatrix(worldTo(binding.space, s) * s.model);
    if (binding.meaning == Meaning::Identity)
        return mat4(1);
    const mat4 toUnitCube = glm::scale(glm::translate(mat4(1), vec3(0.5F)), vec3(0.5F));
    const mat4 last = binding.meaning == Meaning::ShadowMatrix ? toUnitCube
                      : binding.meaning == Meaning::LightView  ? inverseOf(s.projection)
                                                               : mat4(1);
    return last * s.worldToLight * inverseOf(worldTo(binding.space, s));
}

vec4 color(vec3 rgb)
{
    return {rgb, 1};
}

/// Falls to about a hundredth at the light's radius.
vec3 falloffOf(const Light& light)
{
    const float radius = std::max(light.radius, 1e-3F);
    return light.type == LightType::Directional ? vec3(1, 0, 0)
                                                : vec3(1, 4.5F / radius, 75 / (radius * radius));
}

/// Inner and outer, in degrees. They are kept apart, since shaders divide by the difference.
vec2 coneOf(const Light& light)
{
    if (light.type != LightType::Spot)
        return {179, 180};
    const float outer = std::max(light.outerAngle, 0.5F);
    return {std::min(light.innerAngle, outer - 0.1F), outer};
}

/// The power of the cosine that has halved midway between the two angles.
float spotExponentOf(const Light& light)
{
    const float middle = std::min((coneOf(light).x + coneOf(light).y) / 2, 89.0F);
    return light.type == LightType::Spot ? std::log(0.5F) / std::log(std::cos(glm::radians(middle))) : 0;
}

float numberOfLight(Meaning meaning, const Light& light, bool used)
{
    switch (meaning) {
    case Meaning::LightIntensity:
        return light.intensity;
    case Meaning::LightRadius:
        return light.radius;
    case Meaning::ConstantFalloff:
        return falloffOf(light).x;
    case Meaning::LinearFalloff:
        return falloffOf(light).y;
    case Meaning::QuadraticFalloff:
        return falloffOf(light).z;
    case Meaning::InnerCosine:
        return std::cos(glm::radians(coneOf(light).x));
    case Meaning::InnerDegrees:
        return coneOf(light).x;
    case Meaning::InnerRadians:
        return glm::radians(coneOf(light).x);
    case Meaning::OuterCosine:
        return std::cos(glm::radians(coneOf(light).y));
    case Meaning::OuterDegrees:
        return coneOf(light).y;
    case Meaning::OuterRadians:
        return glm::radians(coneOf(light).y);
    case Meaning::SpotExponent:
        return spotExponentOf(light);
    case Meaning::LightIsDirectional:
        return light.type == LightType::Directional ? 1 : 0;
    case Meaning::LightIsPlaced:
        return light.type == LightType::Directional ? 0 : 1;
    case Meaning::LightIsSpot:
        return light.type == LightType::Spot ? 1 : 0;
    default:
        return used ? 1 : 0;
    }
}

vec4 ofLight(const Binding& binding, int index, const Situation& s)
{
    const Light& light = s.lights.at(binding.lights, index);
    const bool used = s.lights.isUsed(binding.lights, index);
    const Space space = binding.space;
    const vec3 radiance = light.color * light.intensity;
    const vec3 ambient = used ? s.scene.ambient.color / static_cast<float>(s.ambientShares) : vec3(0);
    switch (binding.meaning) {
    case Meaning::LightPosition:
        return light.type == LightType::Directional ? direction(-light.direction, space, s)
                                                    : point(light.position, space, s);
    case Meaning::LightDirection:
        return direction(light.direction, space, s);
    case Meaning::LightToward:
        return direction(-light.direction, space, s);
    case Meaning::LightTarget:
        return point((light.type == LightType::Directional ? -light.direction : light.position) +
                         light.direction,
                     space, s);
    case Meaning::LightHalfway:
        return direction(unitOr(s.scene.camera.position - s.scene.camera.target, {0, 0, 1}) - light.direction,
                         space, s);
    case Meaning::LightRadiance:
        return color(radiance);
    case Meaning::LightColor:
        return color(light.color);
    case Meaning::LightAmbient:
        return color(ambient);
    case Meaning::DiffuseProduct:
        return color(radiance * s.material.diffuse);
    case Meaning::SpecularProduct:
        return color(radiance * s.material.specular);
    case Meaning::AmbientProduct:
        return color(ambient * s.material.ambient.value_or(s.material.diffuse));
    case Meaning::Falloff:
        return {falloffOf(light), 1};
    case Meaning::LightType:
        return vec4(binding.typeCodes[static_cast<int>(light.type)]);
    case Meaning::LightCount:
        return vec4(static_cast<float>(s.lights.count(binding.lights)));
    default:
        return vec4(numberOfLight(binding.meaning, light, used));
    }
}

/// Shadertoy's: xy follows a drag, and zw is where it began. z is positive while the button is down, and w only
/// in the frame in which it went down.
vec4 dragOf(const Mouse& mouse, vec2 resolution)
{
    if (!mouse.pressedAt)
        return vec4(0);
    // At 0 a sign could not be told.
    const vec2 pressed = glm::max(glm::floor(*mouse.pressedAt * resolution), 1.0F);
    return {glm::floor(mouse.draggedTo * resolution), mouse.isDown ? pressed.x : -pressed.x,
            mouse.isNew ? pressed.y : -pressed.y};
}

/// The year, the month from 0, the day from 1, and the seconds since midnight.
vec4 dateOf(const View& view)
{
    const QDateTime now = view.start.addMSecs(static_cast<qint64>(std::clamp(view.time, -1e9, 1e9) * 1000));
    return vec4(now.date().year(), now.date().month() - 1, now.date().day(),
                now.time().msecsSinceStartOfDay() / 1000.0);
}

vec4 vectorFor(const Binding& binding, const Situation& s)
{
    const Material& material = s.material;
    const Camera& camera = s.scene.camera;
    const vec3 ambient = s.scene.ambient.color / static_cast<float>(s.ambientShares);
    switch (binding.meaning) {
    case Meaning::CameraPosition:
        return point(camera.position, binding.space, s);
    case Meaning::CameraToward:
        return direction(camera.position - camera.target, binding.space, s);
    case Meaning::CameraNear:
        return vec4(depthRange(camera).x);
    case Meaning::CameraFar:
        return vec4(depthRange(camera).y);
    case Meaning::AmbientLight:
        return color(ambient);
    case Meaning::SkyLight:
        return color(s.scene.ambient.sky);
    case Meaning::GroundLight:
        return color(s.scene.ambient.ground);
    case Meaning::Up:
        return direction({0, 1, 0}, binding.space, s);
    case Meaning::UnlitColor:
        return color(material.emissive + ambient * material.ambient.value_or(material.diffuse));
    case Meaning::Diffuse:
        return color(material.diffuse);
    case Meaning::Ambient:
        return color(material.ambient.value_or(material.diffuse));
    case Meaning::Specular:
        return color(material.specular);
    case Meaning::Emissive:
        return color(material.emissive);
    case Meaning::Shininess:
        return vec4(material.shininess);
    // The two highlights agree near their middle.
    case Meaning::HighlightWidth:
        return vec4(std::sqrt(2 / std::max(material.shininess, 0.01F)));
    case Meaning::Roughness:
        return vec4(material.roughness);
    case Meaning::Metallic:
        return vec4(material.metallic);
    case Meaning::Resolution:
        return {s.resolution, 1, 1};
    case Meaning::Aspect:
        return {s.resolution.x / s.resolution.y, 1, 1, 1};
    case Meaning::Time:
        return vec4(static_cast<float>(s.view.time));
    case Meaning::TimeStep:
        return vec4(1.0F / framesPerSecond);
    case Meaning::FrameNumber:
        return vec4(static_cast<float>(frameAt(s.view.time)));
    case Meaning::FrameRate:
        return vec4(framesPerSecond);
    case Meaning::Date:
        return dateOf(s.view);
    case Meaning::Mouse:
        return {s.view.mouse.hover * s.resolution, 0, 0};
    case Meaning::MouseFraction:
        return {s.view.mouse.hover, 0, 0};
    case Meaning::MouseDrag:
        return dragOf(s.view.mouse, s.resolution);
    default:
        return vec4(1);
    }
}

} // namespace

gl::Numbers quantityFor(const Binding& binding, int element, const glsl::Type& type, const Situation& situation)
{
    gl::Numbers numbers;
    if (type.columns > 1) {
        const mat4 matrix = matrixFor(binding, situation);
        for (int i = 0; i < type.components(); ++i)
            numbers.append(binding.transposed ? matrix[i % type.rows][i / type.rows]
                                              : matrix[i / type.rows][i % type.rows]);
        return numbers;
    }
    const MeaningInfo& info = infoOf(binding.meaning);
    vec4 value = info.is(MeaningInfo::OfLight) ? ofLight(binding, binding.index + element, situation)
                                               : vectorFor(binding, situation);
    if (type.rows == 1 && info.shapes == MeaningInfo::Colors)
        value.x = (value.r + value.g + value.b) / 3;
    for (int row = 0; row < type.rows; ++row)
        numbers.append(row < 3 ? value[row] * binding.scale : value[row]);
    return numbers;
}

} // namespace lambent
