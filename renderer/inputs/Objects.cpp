#include "inputs/Objects.h"

#include "base/Color.h"
#include "inputs/Feeder.h"
#include "instrument/StageSource.h"
#include "scene/MaterialSlots.h"
#include "scene/Pose.h"

#include <QScopeGuard>

#include <glm/gtc/matrix_transform.hpp>

namespace lambent {
namespace {

constexpr float mostBulge = 0.06F; // More would open a gap under a cube with smoothed normals.

/// `look` is the scene's. A picture that the user has put on a map goes before the part's own.
Object::Look lookOf(const Part& part, Object::Look look, bool decode, const glsl::Reads& reads,
                    Textures& textures)
{
    if (!part.material)
        return look;
    const PartMaterial& own = *part.material;
    look.material = own.over(look.material);
    if (!reads.has("diffuseMap")) // The nearest that such a shader can come to the texture.
        look.material.diffuse *= decode ? decodeSrgb(own.diffuseMap.average) : own.diffuseMap.average;
    forEachMaterialMap(
        [&](const char* sampler, gl::Sampling& map, const PartTexture& texture) {
            const bool isColor = &map == &look.diffuseMap;
            if (!texture.image.isNull() && map == textures.neutralFor(sampler) &&
                (!isColor || reads.has(sampler)))
                map = textures.get(texture, decode && isColor);
        },
        look, own);
    for (size_t slot = 0; slot < FactorMapCount; ++slot) {
        const PartTexture& map = own.factorMaps[slot];
        if (map.image.isNull())
            continue;
        if (reads.has(factorSamplers[slot]))
            look.factorMaps[slot] = textures.get(map, decode && slot == EmissiveFactor);
        else if (slot == EmissiveFactor) // Its average would make the whole part glow.
            look.material.emissive = {};
        else if (slot != OcclusionFactor)
            (slot == RoughnessFactor ? look.material.roughness : look.material.metallic) *= map.average.r;
    }
    return look;
}

glm::mat4 floorMatrix(const Scene& scene, const SharedMesh& model)
{
    constexpr float halfSide = 8;
    constexpr float belowFlatModel = -0.01F; // A plane must not lie in the floor.
    float height = -1;
    if (model) {
        const Bounds& shape = model->bounds();
        const float stretch = scene.model.transform.scale.y;
        height = std::min({shape.low.y * stretch, shape.high.y * stretch, belowFlatModel});
    }
    height = scene.floorHeight.value_or(height);
    return glm::scale(glm::translate(glm::mat4(1), {0, height, 0}), {halfSide, 1, halfSide});
}

} // namespace

std::vector<Object> placeObjects(const Snapshot& snapshot, double time, const glsl::Reads& reads,
                                 Meshes& meshes, Textures& textures)
{
    const Scene& scene = snapshot.scene;
    std::vector<Object> objects;
    const auto place = [&](int index, const Model& model, const Material& material) {
        const SharedMesh mesh = meshes.posed(model, snapshot.assets, scene.display.srgb, time);
        if (!mesh)
            return;
        // The scene's material maps go with the scene's material, which is the model's.
        Object::Look plain{material};
        forEachMaterialMap(
            [&](const char* sampler, gl::Sampling& map) {
                map = index == 0 && scene.textures.contains(sampler)
                          ? textures.forSampler(sampler, scene.textures.at(sampler), scene.display.srgb,
                                                snapshot.assets)
                          : textures.neutralFor(sampler);
            },
            plain);
        plain.factorMaps.fill(textures.neutralFor({}));
        Object& object = objects.emplace_back(Object{index, mesh, modelMatrix(model, time), model.ownMaterial});
        object.lightmap = textures.black();
        for (const Part& part : mesh->mesh().parts)
            object.looks.push_back(model.ownMaterial ? lookOf(part, plain, scene.display.srgb, reads, textures)
                                                     : plain);
    };

    place(0, scene.model, scene.material);
    for (int index = 1; const Prop& prop : scene.props)
        place(index++, prop.model, prop.material);
    if (scene.floor) {
        // The floor must not follow an animation.
        const glm::mat4 matrix =
            floorMatrix(scene, meshes.get(scene.model.shape, snapshot.assets, scene.display.srgb));
        place(floorIndex, {.shape = {.source = "plane"}}, scene.floorMaterial);
        objects.back().matrix = matrix;
    }
    return objects;
}

Bounds boundsOf(std::span<const Object> objects)
{
    Bounds bounds;
    for (const Object& object : objects)
        if (object.index != floorIndex)
            bounds.add(object.mesh->bounds(), object.matrix);
    return bounds;
}

void forEachPart(std::span<const Object> objects, gl::Inputs& inputs,
                 const std::function<void(const Object&, const Part&)>& visit)
{
    const auto restore = qScopeGuard([] { glFrontFace(GL_CCW); });
    for (const Object& object : objects) {
        // A mirror reverses the order of each triangle's corners, but the outside is still the front.
        glFrontFace(glm::determinant(object.matrix) < 0 ? GL_CW : GL_CCW);
        inputs.set("objectIndex", object.index);
        inputs.set("modelMatrix", object.matrix);
        inputs.set("normalMatrix", normalMatrix(object.matrix));
        inputs.set("lambentBulge", std::min(object.mesh->bulge(), mostBulge) *
                                       std::cbrt(std::abs(glm::determinant(object.matrix))));
        inputs.set("lambentLightmap", object.lightmap);
        for (size_t i = 0; const Part& part : object.mesh->mesh().parts) {
            const Object::Look& look = object.looks[i++];
            if (!look.isDrawn)
                continue;
            const auto set = [&inputs](const char* uniform, const auto& value) { inputs.set(uniform, value); };
            forEachMaterialValue(set, look.material);
            forEachMaterialMap(set, look);
            for (size_t slot = 0; slot < FactorMapCount; ++slot)
                set(factorSamplers[slot], look.factorMaps[slot]);
            inputs.set("material.ambient", look.material.ambient.value_or(look.material.diffuse));
            if (object.feeder)
                object.feeder->feedPart(inputs, object.matrix, look);
            visit(object, part);
        }
    }
}

Object standIn(std::span<const Object> objects, SharedMesh mesh)
{
    Object object = objects.empty() ? Object{.looks = {{}}} : objects.front();
    object.mesh = std::move(mesh);
    object.looks.erase(object.looks.begin(), object.looks.end() - 1);
    return object;
}

void drawRange(const gl::Program& program, GLenum primitive, const Part& part, size_t first, size_t count)
{
    const size_t each = part.primitiveCount();
    for (const size_t end = first + count; first < end;) {
        const size_t instance = first / each;
        const size_t within = first % each;
        const size_t taken = std::min(end - first, each - within);
        const size_t instances = taken == each ? (end - first) / each : 1;
        program.change(glsl::firstInstanceUniform, {static_cast<double>(instance)});
        GpuMesh::draw(primitive,
                      {.firstIndex = part.firstIndex + part.corners * within,
                       .indexCount = part.corners * taken,
                       .corners = part.corners},
                      instances);
        first += taken * instances;
    }
}

DrawKey keyOf(std::shared_ptr<const gl::Program> program, std::span<const Object> objects, gl::Inputs inputs)
{
    DrawKey key{std::move(program)};
    forEachPart(objects, inputs, [&](const Object& object, const Part& part) {
        key.meshes.push_back(object.mesh);
        key.uniforms.emplace_back(
            gl::Numbers{static_cast<double>(object.instances), static_cast<double>(part.firstIndex)});
        for (const gl::StorageBlock& block : key.program->storageBlocks())
            if (const gl::Input* value = inputs.find(gl::storageKey(block.name)))
                key.uniforms.push_back(*value);
        for (const gl::Program::Uniform& uniform : key.program->uniforms())
            if (const gl::Input* value = inputs.find(uniform.name))
                key.uniforms.push_back(*value);
        for (const gl::Program::Attribute& attribute : key.program->attributes())
            if (const gl::Input* value = inputs.find(attribute.key))
                key.uniforms.push_back(*value);
    });
    return key;
}

} // namespace lambent
