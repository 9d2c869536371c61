#include "document/MaterialEdits.h"

#include "scene/MaterialDescription.h"
#include "scene/Pose.h"

#include <QFileInfo>
#include <QRegularExpression>

#include <numbers>

namespace lambent {
namespace {

std::shared_ptr<const Mesh> meshOf(const Document& document, int object)
{
    return object == floorIndex
               ? nullptr
               : document.assets().assets().value(modelOf(document.scene(), object).shape.source).mesh;
}

template <class SceneType>
auto& sceneMaterialOf(SceneType& scene, int object)
{
    return object == floorIndex ? scene.floorMaterial
           : object == 0        ? scene.material
                                : scene.props.at(static_cast<size_t>(object - 1)).material;
}

/// Calls `change` with the Material or the MaterialOverride at that place.
template <class Change>
void changeAt(Scene& scene, const MaterialPlace& place, Change change)
{
    if (place.name.isEmpty())
        return change(sceneMaterialOf(scene, place.object));
    auto& materials = modelOf(scene, place.object).materials;
    if (materials.size() < maxModelMaterials || materials.contains(place.name))
        change(materials[place.name].material);
    std::erase_if(materials, [](const auto& entry) { return entry.second == ModelMaterial(); });
}

void put(Scene& scene, const MaterialPlace& place, MapSlot slot, const QString& source)
{
    // A picture on the sampler itself would go before this one.
    if (place.object == 0 && slot <= MapSlot::Normal)
        scene.textures.erase(infoOf(slot).sampler);
    changeAt(scene, place, [&](auto& material) {
        const QString before = std::exchange(material.maps[slot], source);
        const Section values = describeMaterial({}, material);
        const Property* value = values.property(QString(infoOf(slot).key));
        if (value && !source.isEmpty() && source != noMap && (before.isEmpty() || before == noMap))
            value->set(value->info.kind == PropertyKind::Color ? PropertyValue(glm::vec3(1)) : 1.0F);
    });
}

/// Painting programs put the material's name into the file's, before the map's. The longest that is there
/// counts.
QString materialNamedIn(const QString& file, const QStringList& names, const QString& otherwise)
{
    QString found;
    for (const QString& name : names) {
        const QRegularExpression asWords(R"((?<!\p{L})(?i:)" + QRegularExpression::escape(name) +
                                         R"()(?![\p{Ll}\d]).*\p{L}{2})");
        if (name.size() > std::max<qsizetype>(found.size(), 2) &&
            QFileInfo(file).completeBaseName().contains(asWords))
            found = name;
    }
    return found.isEmpty() ? otherwise : found;
}

/// A set with a color map is a whole material, and should not get the metal or the varnish of the one before.
void startAfresh(Scene& scene, const MaterialPlace& place)
{
    const Material usual;
    Material& material = sceneMaterialOf(scene, place.object);
    forEachPbrValue([](const char*, auto& value, const auto& start) { value = start; }, material, usual);
    material.metallic = usual.metallic;
    material.emissive = usual.emissive;
    material.maps = {};
}

} // namespace

QString MaterialPlace::path() const
{
    if (!name.isEmpty())
        return programNameOf(object, name) + ".material";
    return object == floorIndex ? "floorMaterial"
           : object == 0        ? "material"
                                : keyOfObject(object) + ".material";
}

QStringList materialsOf(const Document& document, int object)
{
    const std::shared_ptr<const Mesh> mesh = meshOf(document, object);
    if (!mesh)
        return {QString()};
    const Model& model = modelOf(document.scene(), object);
    QStringList names = mesh->materialNames();
    for (const auto& [name, own] : model.materials)
        if (!names.contains(name))
            names << name;
    const auto isOwn = [&](const Part& part) {
        return model.ownMaterial && mesh->materialOf(part).isDefined() &&
               !mesh->materialOf(part).name.isEmpty();
    };
    if (!std::ranges::all_of(mesh->parts, isOwn))
        names.insert(std::ranges::any_of(mesh->parts, isOwn) ? names.size() : 0, QString());
    return names;
}

SettledMaterial materialAt(const Document& document, const MaterialPlace& place, const PictureLookup& pictureOf,
                           bool asInFile)
{
    const std::shared_ptr<const Mesh> mesh = meshOf(document, place.object);
    PartMaterial own{.name = place.name};
    if (mesh && !place.name.isEmpty())
        if (const auto found = std::ranges::find(mesh->materials, place.name, &PartMaterial::name);
            found != mesh->materials.end())
            own = *found;
    Model model = modelOf(document.scene(), place.object);
    Material ofScene = sceneMaterialOf(document.scene(), place.object);
    if (asInFile)
        model.materials.clear();
    if (asInFile && place.name.isEmpty())
        ofScene.maps = {};
    return settle(own, model, ofScene, pictureOf);
}

void setMaterialValue(SceneHistory& history, const MaterialPlace& place, const QString& key,
                      const PropertyValue& value)
{
    history.edit("change a material", [&](Scene& scene) {
        changeAt(scene, place,
                 [&](auto& material) { describeMaterial({}, material).property(key)->set(value); });
    });
}

void resetMaterial(SceneHistory& history, const MaterialPlace& place)
{
    history.edit("reset a material",
                 [&](Scene& scene) { changeAt(scene, place, [](auto& material) { material = {}; }); });
}

void putMap(SceneHistory& history, const MaterialPlace& place, MapSlot slot, const QString& source)
{
    history.edit("change a map", [&](Scene& scene) { put(scene, place, slot, source); });
}

TextureSet putTextureSet(Document& document, const MaterialPlace& place, const QStringList& files)
{
    const QStringList names = materialsOf(document, place.object);
    std::map<QString, QStringList> byMaterial;
    for (const QString& file : files)
        byMaterial[materialNamedIn(file, names, place.name)] << file;
    TextureSet all;
    document.history().edit("use a set of textures", [&](Scene& scene) {
        for (const auto& [name, own] : byMaterial) {
            const TextureSet set = matchMaps(own);
            all.unused << set.unused;
            if (name.isEmpty() && !set.maps[MapSlot::Diffuse].isEmpty())
                startAfresh(scene, {place.object, name});
            for (const MapInfo& map : mapInfos)
                if (!set.maps[map.slot].isEmpty())
                    put(scene, {place.object, name}, map.slot, all.maps[map.slot] = set.maps[map.slot]);
        }
    });
    return all;
}

QString takeModelLights(Document& document, int object)
{
    // Files give light in lux, and count on an exposure that they do not give.
    constexpr float brightestShown = 2;
    const std::shared_ptr<const Mesh> mesh = meshOf(document, object);
    const glm::mat4 matrix = modelMatrix(modelOf(document.scene(), object).transform);
    const float scale = std::cbrt(std::abs(glm::determinant(matrix)));
    std::vector<Light> lights;
    float brightest = 0;
    for (const ModelLight& own :
         std::span(mesh->lights).first(std::min<size_t>(mesh->lights.size(), maxLights))) {
        const float distance = std::max(glm::length(own.position), 0.5F);
        const bool isSun = own.type == LightType::Directional;
        // A white surface shows the irradiance over pi. Lambent's lights fall off as 1 / (1 + d²).
        const float atModel = own.intensity / std::numbers::pi_v<float> / (isSun ? 1 : distance * distance);
        brightest = std::max(brightest, atModel);
        lights.push_back({.type = own.type,
                          .color = own.color,
                          .intensity = atModel * (isSun ? 1 : 1 + std::pow(scale * distance, 2.0F)),
                          .position = matrix * glm::vec4(own.position, 1),
                          .direction = unitOr(glm::mat3(matrix) * own.direction, {0, -1, 0}),
                          .radius = scale * (own.range > 0 ? own.range : std::max(20.0F, 10 * distance)),
                          .innerAngle = std::clamp(own.innerAngle, 0.0F, 180.0F),
                          .outerAngle = std::clamp(own.outerAngle, 0.0F, 180.0F)});
    }
    for (Light& light : lights)
        light.intensity *= std::min(1.0F, brightestShown / std::max(brightest, 1e-6F));
    document.history().edit("use a model's lights", [&lights](Scene& scene) { scene.lights = lights; });
    QString sentence =
        QString("The scene has %1 of the file's %2 lights").arg(lights.size()).arg(mesh->lights.size());
    if (brightest > brightestShown)
        sentence += QString(", dimmed %1 times to fit the screen").arg(brightest / brightestShown, 0, 'f', 1);
    return sentence;
}

void lookThroughModelCamera(Document& document, int object, size_t camera)
{
    const ModelCamera own = meshOf(document, object)->cameras.at(camera);
    const glm::mat4 matrix = modelMatrix(modelOf(document.scene(), object).transform);
    const glm::vec3 direction = unitOr(own.direction, {0, 0, -1});
    // Orbiting then turns about the point ahead that is nearest to the model's middle.
    const glm::vec3 target = own.position + direction * std::max(-glm::dot(own.position, direction), 0.1F);
    document.history().moveCamera({matrix * glm::vec4(own.position, 1), matrix * glm::vec4(target, 1),
                                   std::clamp(own.fov, 0.1F, 179.0F), document.scene().camera.unknown});
}

} // namespace lambent
