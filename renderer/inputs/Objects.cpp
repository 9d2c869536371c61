#include "inputs/Objects.h"

#include "inputs/Feeder.h"
#include "instrument/StageSource.h"
#include "scene/Pose.h"

#include <QScopeGuard>

#include <glm/gtc/matrix_transform.hpp>

namespace lambent {
namespace {

constexpr float mostBulge = 0.06F; // More would open a gap under a cube with smoothed normals.

/// Where a part that blends cannot, as in a shadow map, it is cut out at this opacity.
constexpr float halfOpaque = 0.5F;

/// The scene's `diffuseMap` and `normalMap` go with the scene's material, which is the model's.
std::map<MapSlot, gl::Sampling> chosenMapsOf(const Snapshot& snapshot, Textures& textures)
{
    const Scene& scene = snapshot.scene;
    std::map<MapSlot, gl::Sampling> chosen;
    for (const MapSlot slot : {MapSlot::Diffuse, MapSlot::Normal}) {
        const auto texture = scene.textures.find(infoOf(slot).sampler);
        if (texture == scene.textures.end())
            continue;
        const gl::Sampling map =
            textures.forSampler(texture->first, texture->second, scene.display.srgb, snapshot.assets);
        if (map != textures.neutralFor(texture->first))
            chosen[slot] = map;
    }
    return chosen;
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

std::vector<Object> placeObjects(const Snapshot& snapshot, double time, const glsl::ProgramSource& program,
                                 Meshes& meshes, Textures& textures)
{
    const Scene& scene = snapshot.scene;
    std::vector<Object> objects;
    const auto place = [&](int index, const Model& model, const Material& material) {
        const SharedMesh mesh = meshes.posed(model, snapshot.assets, scene.display.srgb, time);
        if (!mesh)
            return;
        Object& object = objects.emplace_back(Object{index, mesh, modelMatrix(model, time), model.ownMaterial});
        object.lightmap = textures.black();
        const auto chosen = index == 0 ? chosenMapsOf(snapshot, textures) : std::map<MapSlot, gl::Sampling>();
        const auto pictureOf = [&](const QString& source) {
            return textures.pictureOf(source, snapshot.assets);
        };
        std::vector<std::shared_ptr<const DrawnMaterial>> materials(mesh->mesh().materials.size());
        for (const Part& part : mesh->mesh().parts) {
            auto& drawn = materials[part.material];
            if (!drawn)
                drawn = std::make_shared<const DrawnMaterial>(
                    drawnMaterialOf(settle(mesh->mesh().materialOf(part), model, material, pictureOf), chosen,
                                    scene.display.srgb, program, textures));
            const Material& own = drawn->values;
            const float cutoff = own.alphaMode == AlphaMode::Mask    ? own.alphaCutoff
                                 : own.alphaMode == AlphaMode::Blend ? halfOpaque
                                                                     : 0;
            object.looks.push_back({.part = object.looks.size(), .drawn = drawn, .opacities = {cutoff, 2}});
        }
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
                 const std::function<void(const Object&, const Part&, Cull)>& visit)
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
        const DrawnMaterial* last = nullptr;
        for (const Object::Look& look : object.looks) {
            inputs.set(coverageUniform, glm::vec3(look.opacities, static_cast<int>(look.opacityUse)));
            inputs.set("lambentTransmissionDraw", static_cast<int>(look.transmissionDraw));
            if (std::exchange(last, look.drawn.get()) != last) {
                for (const auto& [name, value] : last->inputs.all().asKeyValueRange())
                    inputs.set(name, value);
                if (object.feeder)
                    object.feeder->feedPart(inputs, object.matrix, *last);
            }
            std::optional<gl::Enabled> culling;
            if (look.cull != Cull::None) {
                culling.emplace(GL_CULL_FACE);
                glCullFace(look.cull == Cull::Front ? GL_FRONT : GL_BACK);
            }
            visit(object, object.mesh->mesh().parts[look.part], look.cull);
        }
    }
}

Object standIn(std::span<const Object> objects, SharedMesh mesh)
{
    Object object = objects.empty() ? Object() : objects.front();
    DrawnMaterial drawn = objects.empty() ? DrawnMaterial() : *object.looks.back().drawn;
    drawn.values.alphaMode = AlphaMode::Opaque;
    drawn.values.doubleSided = true;
    drawn.values.transmission = 0;
    if (objects.empty())
        forEachMaterialValue([&](const char* uniform, const auto& value) { drawn.inputs.set(uniform, value); },
                             drawn.values);
    object.mesh = std::move(mesh);
    object.looks = {{.drawn = std::make_shared<const DrawnMaterial>(std::move(drawn))}};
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
    forEachPart(objects, inputs, [&](const Object& object, const Part& part, Cull) {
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
