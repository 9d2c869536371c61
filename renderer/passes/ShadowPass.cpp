#include "passes/ShadowPass.h"

#include "inputs/SceneInputs.h"
#include "scene/Pose.h"

#include <QScopeGuard>

#include <glm/gtc/matrix_transform.hpp>

namespace lambent {
namespace {

constexpr int mapSide = 1024;
constexpr int lookSide = 192;
constexpr float margin = 1.02F; // Room for the filter at the edge of a map.

gl::SharedTexture makeMaps(int side, int layers)
{
    gl::SharedTexture maps = gl::makeTexture({GL_TEXTURE_2D_ARRAY, GL_DEPTH_COMPONENT24, {side, side}, layers});
    maps->set(GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    return maps;
}

/// Looks along +x, -x, +y, -y, +z or -z, as cubeFace() in lambent/shadows.glsl does.
glm::mat4 faceRotation(int face)
{
    const int axis = face / 2;
    glm::mat4 rotation(0);
    rotation[(axis + 1) % 3].x = 1;
    rotation[(axis + 2) % 3].y = 1;
    rotation[axis].z = face % 2 == 0 ? -1 : 1;
    rotation[3].w = 1;
    return rotation;
}

QString slotOf(size_t light)
{
    return QString("lambentShadowViews[%1].").arg(light);
}

} // namespace

ShadowPass::ShadowPass() : m_none(makeMaps(1, 1))
{
    m_none->set(GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    m_none->set(GL_TEXTURE_MAG_FILTER, GL_NEAREST);
}

void ShadowPass::setNoShadows(gl::Inputs& inputs) const
{
    inputs.set("lambentShadowMaps", m_none);
    for (size_t i = 0; i < maxLights; ++i)
        inputs.set(slotOf(i) + "layers", 0);
}

void ShadowPass::update(Casters casters, std::span<const Light> lights, gl::Inputs& inputs)
{
    std::vector<DrawKey> keys;
    for (const Caster& caster : casters) {
        gl::Inputs fromAnywhere = caster.inputs;
        setViewpoint(fromAnywhere, {});
        keys.push_back(keyOf(caster.program, caster.objects, fromAnywhere));
    }
    if (keys != m_casters) {
        m_bounds = measure(casters);
        m_casters = std::move(keys);
        m_drawn.clear();
    }
    if (m_bounds.isEmpty())
        return;

    std::vector<Frustum> frustums;
    int layers = 0;
    for (size_t i = 0; i < lights.size(); ++i) {
        if (!lights[i].shadow)
            continue;
        Frustum& frustum = frustums.emplace_back(frustumOf(lights[i], m_bounds));
        frustum.layer = std::exchange(layers, layers + (frustum.cube ? gl::cubeFaces : 1));
        inputs.set(slotOf(i) + "firstLayer", frustum.layer);
        inputs.set(slotOf(i) + "layers", layers - frustum.layer);
        inputs.set(slotOf(i) + "view", frustum.view);
        inputs.set(slotOf(i) + "projection", frustum.projection);
    }
    if (!m_maps || m_maps->layout().layers < layers) {
        m_maps = makeMaps(mapSide, layers);
        m_drawn.clear();
    }
    // One by one, since the picture may be given up halfway.
    std::erase_if(m_drawn, [&](const Frustum& old) { return std::ranges::count(frustums, old) == 0; });
    for (const Frustum& frustum : frustums) {
        if (std::ranges::count(m_drawn, frustum) == 0) {
            draw(casters, frustum);
            m_drawn.push_back(frustum);
        }
    }
    inputs.set("lambentShadowMaps", m_maps);
}

gl::SharedTexture ShadowPass::drawPlainMap(Casters casters, const Viewpoint& viewpoint, bool compares)
{
    if (!m_plainMap) {
        m_plainMap = gl::makeTexture({.format = GL_DEPTH_COMPONENT24, .size = {mapSide, mapSide}});
        m_plainMap->set(GL_TEXTURE_WRAP_S, GL_CLAMP_TO_BORDER);
        m_plainMap->set(GL_TEXTURE_WRAP_T, GL_CLAMP_TO_BORDER);
        glTexParameterfv(GL_TEXTURE_2D, GL_TEXTURE_BORDER_COLOR, glm::value_ptr(glm::vec4(1)));
    }
    m_plainMap->set(GL_TEXTURE_COMPARE_MODE, compares ? GL_COMPARE_REF_TO_TEXTURE : GL_NONE);
    // The hosts that these shaders come from keep a surface from shading itself, each in its own way.
    const gl::Enabled offset(GL_POLYGON_OFFSET_FILL);
    glPolygonOffset(3, 4096);
    drawDepth(casters, viewpoint, *m_plainMap, 0);
    return m_plainMap;
}

ShadowPass::Frustum ShadowPass::frustumOf(const Light& light, const Bounds& casters)
{
    const float radius = std::max(casters.radius(), 1e-3F);
    if (light.type == LightType::Directional) {
        const float half = radius * margin;
        return {.view = lookAlong(casters.center(), light.direction),
                .projection = glm::ortho(-half, half, -half, half, -half, 3 * half)};
    }

    // One map serves if the casters, or the cone, fit in a moderate angle. It is sharper and cheaper than six.
    constexpr float widest = glm::radians(55.0F);
    const glm::vec3 toCasters = casters.center() - light.position;
    const float distance = glm::length(toCasters);
    const float castersAngle = distance > radius ? std::asin(radius / distance) : glm::pi<float>();
    const float coneAngle =
        light.type == LightType::Spot ? glm::radians(std::max(light.outerAngle, 0.5F)) : glm::pi<float>();
    const float angle = std::min(castersAngle, coneAngle);
    const auto projection = [&](float halfAngle) {
        const float nearest = std::max((distance - radius) / 2, radius / 200);
        return glm::perspective(2 * std::atan(std::tan(halfAngle) * margin), 1.0F, nearest,
                                distance + 3 * radius);
    };
    if (angle > widest)
        return {.cube = true,
                .view = glm::translate(glm::mat4(1), -light.position),
                .projection = projection(glm::radians(45.0F))};
    return {.view = lookAlong(light.position, coneAngle < castersAngle ? light.direction : toCasters),
            .projection = projection(angle)};
}

/// A vertex shader can move a mesh out of its box, so look at where it really is, from the front and from
/// above.
Bounds ShadowPass::measure(Casters casters) const
{
    Bounds resting;
    std::vector<Caster> standing;
    std::vector<Caster> floors;
    for (const Caster& caster : casters) {
        resting.add(boundsOf(caster.objects), glm::mat4(1));
        if (caster.staysInBounds)
            continue;
        standing.push_back(caster);
        if (std::erase_if(standing.back().objects, [](const Object& one) { return one.index == floorIndex; }) >
            0)
            floors.emplace_back(caster).objects = {caster.objects.back()};
    }
    if (resting.isEmpty())
        return resting;
    constexpr glm::vec3 fromFront(0, 0, -1);
    const float reach = 6 * std::max(resting.radius(), 1.0F);
    Bounds bounds = resting;
    for (const glm::vec3& forward : {fromFront, glm::vec3(0, -1, 0)})
        bounds.add(look(standing, lookAlong(resting.center(), forward), glm::vec3(reach)), glm::mat4(1));
    // A level floor shades nothing above it, and is not seen from the side. One with hills does both.
    if (!floors.empty()) {
        const glm::mat4& floor = floors.front().objects.front().matrix;
        const float side = 1.5F * floor[0].x;
        for (const glm::vec3& forward : {fromFront, glm::vec3(-1, 0, 0)})
            bounds.add(look(floors, lookAlong(floor[3], forward), {side, 3, side}), glm::mat4(1));
    }
    const float texel = 2 * reach / lookSide;
    return {bounds.low - texel, bounds.high + texel};
}

Bounds ShadowPass::look(Casters casters, const glm::mat4& view, glm::vec3 reach) const
{
    const glm::mat4 projection = glm::ortho(-reach.x, reach.x, -reach.y, reach.y, -reach.z, reach.z);
    const gl::Texture depth({.format = GL_DEPTH_COMPONENT24, .size = {lookSide, lookSide}});
    drawDepth(casters, {view, projection}, depth, 0);
    m_framebuffer.target(nullptr, &depth);
    std::vector<float> depths(size_t{lookSide} * lookSide);
    glReadPixels(0, 0, lookSide, lookSide, GL_DEPTH_COMPONENT, GL_FLOAT, depths.data());

    const glm::mat4 toWorld = glm::inverse(projection * view);
    Bounds seen;
    for (size_t i = 0; i < depths.size(); ++i) {
        const glm::vec2 pixel = glm::uvec2(i % lookSide, i / lookSide);
        if (depths[i] < 1)
            seen.add(toWorld *
                     glm::vec4(glm::vec3((pixel + 0.5F) / float{lookSide}, depths[i]) * 2.0F - 1.0F, 1));
    }
    return seen;
}

void ShadowPass::draw(Casters casters, const Frustum& frustum)
{
    // What lies nearer than the near plane, as the floor does to a light below it, still casts.
    const gl::Enabled depthClamp(GL_DEPTH_CLAMP);
    for (int face = 0; face < (frustum.cube ? gl::cubeFaces : 1); ++face)
        drawDepth(casters,
                  {frustum.cube ? faceRotation(face) * frustum.view : frustum.view, frustum.projection},
                  *m_maps, frustum.layer + face);
    ++m_drawCount;
}

void ShadowPass::drawDepth(Casters casters, const Viewpoint& viewpoint, const gl::Texture& depth,
                           int layer) const
{
    m_framebuffer.target(nullptr, &depth, layer);
    glClear(GL_DEPTH_BUFFER_BIT);
    for (const Caster& caster : casters) {
        gl::Inputs inputs = caster.inputs;
        setViewpoint(inputs, viewpoint);
        const auto drawAll = [&](const gl::Inputs& all) {
            const gl::Enabled depthTest(GL_DEPTH_TEST);
            m_framebuffer.target(nullptr, &depth, layer);
            const auto listening = caster.slicer ? caster.slicer->listen(m_framebuffer) : nullptr;
            glDepthFunc(GL_LEQUAL); // A pixel that is tried again with the whole budget must get through.
            const QScopeGuard restore([] { glDepthFunc(GL_LESS); });
            drawObjects(*caster.program, caster.objects, all, caster.pacer);
        };
        if (caster.slicer)
            caster.slicer->cover(
                {.target = depth.layout(), .clear = [] {}, .draw = drawAll, .canBeRepeated = false}, inputs);
        else
            drawAll(inputs);
    }
}

} // namespace lambent
