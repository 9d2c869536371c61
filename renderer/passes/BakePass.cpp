#include "passes/BakePass.h"

#include "assets/MeshTools.h"
#include "inputs/SceneInputs.h"
#include "passes/ShadowPass.h"
#include "scene/Pose.h"

namespace lambent {

Diagnostics BakePass::apply(const Scene& scene, std::span<Object> objects, Pacer& pacer)
{
    const Bake record = scene.bake.placements.empty() ? bakeOf(scene) : scene.bake;
    if (record.lights.empty())
        return {};

    Recipe recipe;
    for (const Light& light : record.lights)
        recipe.lights.push_back(placedLight(light, scene, 0));
    // A prop that was added since the bake has no lightmap, and no shadow in the others'.
    std::vector<Object> asBaked;
    for (const Object& object : objects) {
        if (object.index >= std::ssize(record.placements))
            continue;
        Object& baked = asBaked.emplace_back(object);
        if (object.index != floorIndex)
            baked.matrix = modelMatrix(record.placements[static_cast<size_t>(object.index)].transform);
        else if (record.floorHeight)
            baked.matrix[3].y = *record.floorHeight;
        recipe.objects.emplace_back(baked.mesh, baked.matrix);
    }
    const auto lightmaps = m_bakes.get(recipe, [&] { return bake(recipe.lights, asBaked, pacer); });

    Diagnostics diagnostics;
    for (size_t i = 0; i < asBaked.size(); ++i) {
        const auto& [texture, obstacle] = (*lightmaps)[i];
        if (texture)
            std::ranges::find(objects, asBaked[i].index, &Object::index)->lightmap = texture;
        else
            merge(diagnostics, {error({modelOf(scene, asBaked[i].index).shape.source},
                                      QString("light cannot be baked onto this model, because %1. A lightmap "
                                              "needs coordinates between 0 and 1 "
                                              "that give each triangle a place of its own")
                                          .arg(obstacle),
                                      "bake")});
    }
    return diagnostics;
}

std::vector<BakePass::Lightmap> BakePass::bake(std::span<const Light> lights, std::span<const Object> objects,
                                               Pacer& pacer)
{
    ++m_bakeCount;
    gl::Inputs inputs;
    setLights(inputs, lights);
    ShadowPass shadows;
    shadows.setNoShadows(inputs);
    if (std::ranges::any_of(lights, &Light::shadow)) {
        const ShadowPass::Caster caster{m_programs.internal("solid.frag", "plain.vert").program,
                                        {objects.begin(), objects.end()},
                                        inputs,
                                        pacer};
        shadows.update({&caster, 1}, lights, inputs);
    }

    std::vector<Lightmap> lightmaps;
    for (const Object& object : objects) {
        Lightmap& lightmap =
            lightmaps.emplace_back(Lightmap{.obstacle = lightmapObstacle(object.mesh->mesh())});
        if (!lightmap.obstacle.isEmpty())
            continue;
        const gl::TextureLayout layout{.size = QSize(1, 1) * (object.index == floorIndex ? 1024
                                                              : object.index == 0        ? 768
                                                                                         : 384)};
        const gl::SharedTexture islands = gl::makeTexture(layout);
        m_framebuffer.target(islands.get());
        glClearColor(0, 0, 0, 0);
        glClear(GL_COLOR_BUFFER_BIT);
        drawObjects(*m_programs.internal("bake.frag", "bake.vert").program, std::span(&object, 1), inputs,
                    pacer);

        lightmap.texture = gl::makeTexture(layout);
        m_framebuffer.target(lightmap.texture.get());
        gl::Inputs spreading;
        spreading.set("islands", islands);
        m_screen.fill(*m_programs.internal("spread.frag").program, spreading);
    }
    return lightmaps;
}

} // namespace lambent
