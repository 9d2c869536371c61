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
        .replace(start, "newmtl \\1\nKd 0.6 0.6 0.6\nNs 0")
        .replace(diffuseMap, "map_Kd")
        .replace(bumpMap, "bump")
        .replace(normalMap, "norm")
        .toStdString();
}

MtlMaterial convert(const tinyobj::material_t& source, ModelPictures& pictures, QStringList& unused)
{
    using enum MapSlot;
    const auto read = [&pictures](const std::string& name, const tinyobj::texture_option_t& options) {
        return name.empty() ? PartTexture()
                            : pictures.fromFile(QString::fromStdString(name).remove('"'),
                                                options.clamp ? Wrap::Clamp : Wrap::Repeat);
    };
    PartMaterial material = PartMaterial::plain();
    const auto readMap = [&](MapSlot slot, const std::string& name, const tinyobj::texture_option_t& options) {
        material.setMap(slot, ModelPictures::inSlot(slot, read(name, options)));
        return material.maps.contains(slot);
    };
    // A picture takes the place of the value, but for the specular one, which few shaders read.
    if (!readMap(Diffuse, source.diffuse_texname, source.diffuse_texopt))
        material.diffuse = glm::make_vec3(source.diffuse);
    readMap(Specular, source.specular_texname, source.specular_texopt);
    material.specular = glm::make_vec3(source.specular);
    if (readMap(Emissive, source.emissive_texname, source.emissive_texopt))
        material.emissive = glm::vec3(1);
    else if (source.emissive_texname.empty()) // Without its map the color would light the whole part.
        material.emissive = glm::make_vec3(source.emission);
    if (source.shininess > 0)
        material.shininess = source.shininess;
    const bool mapsRoughness = readMap(Roughness, source.roughness_texname, source.roughness_texopt);
    const bool mapsMetal = readMap(Metallic, source.metallic_texname, source.metallic_texopt);
    if (mapsRoughness || mapsMetal || source.roughness > 0 || source.metallic > 0) {
        material.roughness = mapsRoughness ? 1 : source.roughness;
        material.metallic = mapsMetal ? 1 : source.metallic;
    }
    material.sheen = glm::vec3(std::clamp(source.sheen, 0.0F, 1.0F));
    material.clearcoat = std::clamp(source.clearcoat_thickness, 0.0F, 1.0F);
    material.clearcoatRoughness = std::clamp(source.clearcoat_roughness, 0.0F, 1.0F);
    // Some programs write 0 for what is not transparent at all.
    if (!readMap(Opacity, source.alpha_texname, source.alpha_texopt) && source.dissolve > 0)
        material.opacity = std::min(source.dissolve, 1.0F);

    const bool hasBump =
        !readMap(Normal, source.normal_texname, source.normal_texopt) && !source.bump_texname.empty();
    const PartTexture bump = hasBump ? read(source.bump_texname, source.bump_texopt) : PartTexture();
    if (ModelPictures::holdsNormals(bump))
        material.setMap(Normal, bump);
    for (const auto& [has, name] :
         {std::pair(!source.specular_highlight_texname.empty(), "shininess map"),
          {!source.ambient_texname.empty() && source.ambient_texname != source.diffuse_texname, "ambient map"},
          {!source.reflection_texname.empty(), "reflection map"},
          {!source.sheen_texname.empty(), "sheen map"},
          {!source.displacement_texname.empty(), "displacement map"},
          {!bump.image.isNull() && !ModelPictures::holdsNormals(bump), "height map"}})
        if (has && !unused.contains(name))
            unused << name;
    const tinyobj::texture_option_t& placing = !source.diffuse_texname.empty() ? source.diffuse_texopt
                                               : hasBump                       ? source.bump_texopt
                                                                               : source.normal_texopt;
    return {material, glm::make_vec2(placing.scale), glm::make_vec2(placing.origin_offset)};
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
