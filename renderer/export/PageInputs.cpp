#include "export/PageInputs.h"

#include "binding/Varyings.h"
#include "inputs/LightSlots.h"
#include "scene/Pose.h"

#include <set>

namespace lambent {
namespace {

/// Spaces in the order in which matrices lead through them.
enum Step { Model, World, View, Clip };

Step stepOf(Space space)
{
    return space == Space::Model ? Model : space == Space::View ? View : World;
}

QJsonObject matrixRule(Step from, Step to, bool transposed = false)
{
    return {{"kind", "matrix"}, {"from", from}, {"to", to}, {"transposed", transposed}};
}

/// `carrier` is the light, or its like, whose movement the vector shares.
QJsonObject vectorRule(bool isPoint, Space space, const Light& carrier)
{
    return {{"kind", isPoint ? "point" : "direction"},
            {"space", stepOf(space)},
            {"orbit", carrier.orbit},
            {"fixedTo", carrier.space == LightSpace::Model    ? Model
                        : carrier.space == LightSpace::Camera ? View
                                                              : World}};
}

class Rules {
public:
    Rules(const glsl::ProgramSource& source, const Scene& scene)
    {
        for (const Light& light : scene.lights) {
            if (light.enabled) {
                m_lights.push_back(light);
                m_placed.push_back(placedLight(light, scene, 0));
            }
        }
        m_slots.emplace(source.inputs, m_placed, scene.model.transform.position);
    }

    QJsonObject ofLibrary() const
    {
        QJsonObject rules;
        for (const auto& [name, meaning] : {std::pair("modelMatrix", Meaning::ModelMatrix),
                                            {"normalMatrix", Meaning::NormalMatrix},
                                            {"viewMatrix", Meaning::ViewMatrix},
                                            {"cameraPosition", Meaning::CameraPosition},
                                            {"time", Meaning::Time},
                                            {binding::suppliedModel, Meaning::ModelMatrix},
                                            {binding::suppliedView, Meaning::ViewMatrix}})
            rules[name] = ruleFor({meaning}, 0);
        for (size_t i = 0; i < m_lights.size(); ++i) {
            rules[QString("lights[%1].position").arg(i)] = vectorRule(true, Space::World, m_lights[i]);
            rules[QString("lights[%1].direction").arg(i)] = vectorRule(false, Space::World, m_lights[i]);
        }
        return rules;
    }

    /// Empty for what never changes.
    QJsonObject ruleFor(const Binding& binding, int element) const
    {
        using enum Meaning;
        constexpr auto routes = std::to_array<std::pair<Step, Step>>(
            {{Model, World}, {Model, View}, {Model, Clip}, {World, View}, {World, Clip}, {View, Clip}});
        const Meaning meaning = binding.meaning;
        const auto route = [&](Meaning first) {
            return routes[static_cast<size_t>(meaning) - static_cast<size_t>(first)];
        };
        if (meaning >= ModelMatrix && meaning <= Projection)
            return matrixRule(route(ModelMatrix).first, route(ModelMatrix).second, binding.transposed);
        if (meaning >= InverseModel && meaning <= InverseProjection)
            return matrixRule(route(InverseModel).second, route(InverseModel).first, binding.transposed);
        if (meaning == NormalMatrix)
            return matrixRule(stepOf(binding.space), Model, !binding.transposed);
        if (meaning == CameraPosition || meaning == CameraToward || meaning == Up)
            return vectorRule(meaning == CameraPosition, binding.space,
                              {.space = meaning == Up ? LightSpace::World : LightSpace::Camera});
        if (meaning >= LightPosition && meaning <= LightHalfway) {
            const Light& slot = m_slots->at(binding.lights, binding.index + element);
            return vectorRule(meaning == LightTarget ||
                                  (meaning == LightPosition && slot.type != LightType::Directional),
                              binding.space, ownerOf(slot));
        }
        static const std::map<Meaning, QString> clocks{
            {Time, "time"},   {FrameNumber, "frame"},           {Date, "date"},
            {Mouse, "mouse"}, {MouseFraction, "mouseFraction"}, {MouseDrag, "drag"}};
        return clocks.contains(meaning) ? QJsonObject{{"kind", clocks.at(meaning)}, {"scale", binding.scale}}
                                        : QJsonObject();
    }

private:
    /// A slot may hold a light that has been turned into another kind, which keeps one of its two vectors.
    Light ownerOf(const Light& slot) const
    {
        for (size_t i = 0; i < m_placed.size(); ++i)
            if (m_placed[i].color == slot.color &&
                (m_placed[i].type == LightType::Directional ? m_placed[i].direction == slot.direction
                                                            : m_placed[i].position == slot.position))
                return m_lights[i];
        return {};
    }

    std::vector<Light> m_lights;
    std::vector<Light> m_placed;
    std::optional<LightSlots> m_slots;
};

QJsonObject sliderOf(const glsl::Control& control, const std::vector<double>& value)
{
    const auto [low, high] = glsl::sliderRangeOf(control);
    const bool isSwitch = control.type.base == glsl::BaseType::Bool && value.size() == 1;
    return {{"label", control.name},
            {"help", control.help},
            {"uniform", control.glName},
            {"value", jsonOf(value)},
            {"kind", control.color                ? "color"
                     : !control.choices.isEmpty() ? "choice"
                     : isSwitch                   ? "switch"
                                                  : "numbers"},
            {"choices", QJsonArray::fromStringList(control.choices)},
            {"whole", control.type.isWhole()},
            {"low", std::min(low, std::ranges::min(value))},
            {"high", std::max(high, std::ranges::max(value))}};
}

} // namespace

QJsonObject rulesFor(const glsl::ProgramSource& source, const Scene& scene)
{
    const Rules rules(source, scene);
    QJsonObject all = rules.ofLibrary();
    for (const glsl::Input& input : source.inputs) {
        if (input.kind == glsl::InputKind::Varying && infoOf(input.binding.meaning).is(MeaningInfo::OfLight))
            all[binding::suppliedLight] = rules.ruleFor(
                {Meaning::LightPosition, Space::World, input.binding.lights, input.binding.index}, 0);
        for (const auto& [control, index] : input.elements)
            if (const QJsonObject rule = rules.ruleFor(input.binding, index);
                !rule.isEmpty() && !input.fromLibrary && input.kind == glsl::InputKind::Uniform)
                all[control.glName] = rule;
    }
    return all;
}

QJsonArray slidersFor(const BuildReport& build, const Scene& scene, const Recording::Draw& model)
{
    constexpr qsizetype mostSliders = 96;
    QJsonArray sliders;
    const auto add = [&](glsl::Control control, bool isOfScene) {
        const auto value = model.numbers.find(control.glName);
        if (value == model.numbers.end() || control.type.columns > 1 || sliders.size() == mostSliders)
            return;
        if (isOfScene) {
            control.initial = value->second;
            control.color = control.type.rows >= 3;
            control.range = control.name.contains("rough", Qt::CaseInsensitive) ||
                                    control.name.contains("metal", Qt::CaseInsensitive)
                                ? std::optional(std::pair(0.0, 1.0))
                                : std::nullopt;
        }
        sliders.append(sliderOf(control, value->second));
    };
    for (const glsl::Control& control : build.controls)
        if (build.source->reads.has(control.path))
            add(control, false);

    using enum Meaning;
    const std::set<Meaning> adjustable{LightRadiance, LightColor, LightIntensity, Diffuse,
                                       Specular,      Shininess,  Roughness,      Metallic};
    QStringList ofLibrary{"lights.intensity", "lights.color"};
    forEachMaterialValue([&ofLibrary](const char* uniform) { ofLibrary << uniform; });
    ofLibrary.removeAll("material.emissive"); // Few shaders are about it, and the page has little room.
    const auto lights = std::ranges::count(scene.lights, true, &Light::enabled);
    for (const glsl::Input& input : build.source->inputs)
        if (input.isRead &&
            (input.fromLibrary ? ofLibrary.contains(input.path) : adjustable.contains(input.binding.meaning)))
            for (const auto& [control, index] : input.elements)
                if (index < std::max<ptrdiff_t>(lights, 1))
                    add(control, true);
    return sliders;
}

} // namespace lambent
