#include "assets/MtlImport.h"

#include <QFileInfo>
#include <QRegularExpression>

#include <glm/gtc/type_ptr.hpp>
#include <tiny_obj_loader.h>

#include <sstream>

namespace lambent {
namespace {

/// A line may name several files, or one whose name has spaces.
QStringList filesOf(const QString& library, const QString& objPath)
{
    static const QRegularExpression afterSuffix(R"((?<=\.mtl)\s+)", QRegularExpression::CaseInsensitiveOption);
    QStringList paths;
    for (const QString& name : library.split(afterSuffix))
        if (!name.startsWith('#'))
            paths << locateBeside(folderOf(objPath), QString(name).remove('"'));
    // People rename a model and its materials together.
    const QString namesake = locateBeside(folderOf(objPath), QFileInfo(objPath).completeBaseName() + ".mtl");
    return paths.size() == 1 && !QFileInfo::exists(paths.first()) && QFileInfo::exists(namesake)
               ? QStringList{namesake}
               : paths;
}

/// Writes out what the format leaves to be understood, and spells keywords as the library knows them.
std::string tidied(const QByteArray& mtl)
{
    constexpr auto options = QRegularExpression::MultilineOption | QRegularExpression::CaseInsensitiveOption;
    static const QRegularExpression comma(R"((?<=\d),(?=\d+(?:\s|$)))", options);
    static const QRegularExpression gray(R"(^[ \t]*(K[dse])[ \t]+([-+.\de]+)[ \t]*(?:#.*)?$)", options);
    static const QRegularExpression start(R"(^[ \t]*newmtl[ \t]+(.*)$)", options);
    static const QRegularExpression diffuseMap(R"(^[ \t]*map_kd\b)", options);
    static const QRegularExpression bumpMap(R"(^[ \t]*map_bump\b)", options);
    static const QRegularExpression normalMap(R"(^[ \t]*map_kn\b)", options);
    return QString::fromUtf8(mtl)
        .replace('\r', '\n')
        .replace(comma, ".")
        .replace(gray, R"(\1 \2 \2 \2)")
        .replace(start, "newmtl \\1\nKd 0.6 0.6 0.6\nNs 0\nPr -1\nPm -1")
        .replace(diffuseMap, "map_Kd")
        .replace(bumpMap, "bump")
        .replace(normalMap, "norm")
        .toStdString();
}

void nameUnused(const tinyobj::material_t& source, QStringList& unused)
{
    for (const auto& [has, name] :
         {std::pair(!source.specular_highlight_texname.empty(), "shininess map"),
          {!source.ambient_texname.empty() && source.ambient_texname != source.diffuse_texname, "ambient map"},
          {!source.reflection_texname.empty(), "reflection map"},
          {!source.sheen_texname.empty(), "sheen map"},
          {!source.displacement_texname.empty(), "displacement map"},
          {source.illum == 6 || source.illum == 7, "refraction"},
          {source.anisotropy != 0, "anisotropy"}})
        if (has && !unused.contains(name))
            unused << name;
}

/// The first map's scale and offset go into the mesh's coordinates, and the others are placed from there.
MtlMaterial readMaps(const tinyobj::material_t& source, ModelPictures& pictures, QStringList& unused)
{
    using enum MapSlot;
    const bool hasBump = source.normal_texname.empty();
    MtlMaterial result{PartMaterial::plain()};
    for (const auto& [slot, name, options] :
         {std::tuple(Diffuse, source.diffuse_texname, source.diffuse_texopt),
          {Normal, hasBump ? source.bump_texname : source.normal_texname,
           hasBump ? source.bump_texopt : source.normal_texopt},
          {Opacity, source.alpha_texname, source.alpha_texopt},
          {Specular, source.specular_texname, source.specular_texopt},
          {Emissive, source.emissive_texname, source.emissive_texopt},
          {Roughness, source.roughness_texname, source.roughness_texopt},
          {Metallic, source.metallic_texname, source.metallic_texopt}}) {
        if (name.empty())
            continue;
        PartTexture map =
            ModelPictures::inSlot(slot, pictures.fromFile(QString::fromStdString(name).remove('"'),
                                                          options.clamp ? Wrap::Clamp : Wrap::Repeat));
        if (slot == Normal && hasBump && !map.image.isNull() && !ModelPictures::holdsNormals(map)) {
            unused << "height map";
            continue;
        }
        const glm::vec2 scale = glm::make_vec2(options.scale);
        const glm::vec2 offset = glm::make_vec2(options.origin_offset);
        if (result.material.maps.empty())
            std::tie(result.scale, result.offset) = std::pair(scale, offset);
        if ((scale != result.scale || offset != result.offset) && result.scale.x * result.scale.y != 0) {
            const glm::vec2 ratio = scale / result.scale;
            map.placement =
                glm::mat3({ratio.x, 0, 0}, {0, ratio.y, 0}, glm::vec3(offset - ratio * result.offset, 1));
        }
        result.material.setMap(slot, map);
    }
    return result;
}

MtlMaterial convert(const tinyobj::material_t& source, ModelPictures& pictures, QStringList& unused)
{
    nameUnused(source, unused);
    MtlMaterial result = readMaps(source, pictures, unused);
    PartMaterial& material = result.material;
    const auto has = [&material](MapSlot slot) { return material.maps.contains(slot); };
    // A picture takes the place of the value, but for the specular one, which few shaders read.
    if (!has(MapSlot::Diffuse))
        material.diffuse = glm::make_vec3(source.diffuse);
    material.specular = glm::make_vec3(source.specular);
    if (has(MapSlot::Emissive))
        material.emissive = glm::vec3(1);
    else if (source.emissive_texname.empty()) // Without its map the color would light the whole part.
        material.emissive = glm::make_vec3(source.emission);
    if (source.shininess > 0)
        material.shininess = source.shininess;
    if (has(MapSlot::Roughness) || source.roughness >= 0)
        material.roughness = has(MapSlot::Roughness) ? 1 : source.roughness;
    if (has(MapSlot::Metallic) || source.metallic >= 0 || material.roughness)
        material.metallic = has(MapSlot::Metallic) ? 1 : std::clamp(source.metallic, 0.0F, 1.0F);
    material.sheen = glm::vec3(std::clamp(source.sheen, 0.0F, 1.0F));
    material.clearcoat = std::clamp(source.clearcoat_thickness, 0.0F, 1.0F);
    material.clearcoatRoughness = std::clamp(source.clearcoat_roughness, 0.0F, 1.0F);
    // Programs write 1 and 0 for these two when they have nothing to say.
    if (source.ior > 1)
        material.ior = source.ior;
    if (source.dissolve > 0)
        material.opacity = std::min(source.dissolve, 1.0F);
    return result;
}

} // namespace

std::map<QString, MtlMaterial> readMtl(const QString& objPath, const QStringList& libraries,
                                       const QSet<QString>& wanted, ModelFiles& files, Asset& asset,
                                       QStringList& unused)
{
    std::map<QString, MtlMaterial> materials;
    ModelPictures pictures(objPath, asset);
    QStringList paths;
    for (const QString& library : libraries)
        paths << filesOf(library, objPath);
    paths.removeDuplicates();
    bool isComplete = !paths.isEmpty();
    for (const QString& path : std::as_const(paths)) {
        asset.files << path;
        if (!QFileInfo(path).isFile()) {
            isComplete = false;
            asset.diagnostics.push_back(
                warning({objPath}, QString("the material file %1 is missing").arg(fileNameOf(path)),
                        "missing-material"));
            continue;
        }
        std::istringstream text(tidied(files.contentOf(path)));
        std::map<std::string, int> numbers;
        std::vector<tinyobj::material_t> read;
        std::string remarks;
        tinyobj::LoadMtl(&numbers, &read, &text, &remarks, &remarks);
        for (const tinyobj::material_t& source : read)
            if (const QString name = QString::fromStdString(source.name).trimmed();
                !name.isEmpty() && wanted.contains(name) && !materials.contains(name))
                materials[name] = convert(source, pictures, unused);
    }
    QStringList undefined(wanted.begin(), wanted.end());
    // Blender writes the last two for a face without a material.
    undefined.removeIf([&](const QString& name) {
        return materials.contains(name) || name.isEmpty() || name == "(null)" || name == "None";
    });
    undefined.sort();
    if (isComplete && !undefined.isEmpty())
        asset.diagnostics.push_back(
            warning({objPath}, QString("no material file has the material \"%1\"").arg(undefined.first()),
                    "missing-material"));
    return materials;
}

} // namespace lambent
