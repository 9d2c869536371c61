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
    const auto read = [&pictures](const std::string& name, const tinyobj::texture_option_t& options) {
        return name.empty() ? PartTexture()
                            : pictures.fromFile(QString::fromStdString(name).remove('"'),
                                                options.clamp ? Wrap::Clamp : Wrap::Repeat);
    };
    PartMaterial material{.specular = glm::make_vec3(source.specular),
                          .diffuseMap = read(source.diffuse_texname, source.diffuse_texopt),
                          .normalMap = read(source.normal_texname, source.normal_texopt)};
    const bool hasBump = source.normal_texname.empty() && !source.bump_texname.empty();
    const PartTexture bump = hasBump ? read(source.bump_texname, source.bump_texopt) : PartTexture();
    if (ModelPictures::holdsNormals(bump))
        material.normalMap = bump;
    if (material.diffuseMap.image.isNull()) // A picture takes the place of the color.
        material.diffuse = glm::make_vec3(source.diffuse);
    if (source.emissive_texname.empty()) // Without its map the color would light the whole part.
        material.emissive = glm::make_vec3(source.emission);
    if (source.shininess > 0)
        material.shininess = source.shininess;
    if (source.roughness > 0 || source.metallic > 0) {
        material.roughness = source.roughness;
        material.metallic = source.metallic;
    }
    for (const auto& [has, name] : {std::pair(!source.specular_texname.empty(), "specular map"),
                                    {!source.specular_highlight_texname.empty(), "shininess map"},
                                    {!source.emissive_texname.empty(), "emissive map"},
                                    {!source.alpha_texname.empty(), "opacity map"},
                                    {!source.displacement_texname.empty(), "displacement map"},
                                    {!source.metallic_texname.empty(), "metallic map"},
                                    {!source.roughness_texname.empty(), "roughness map"},
                                    {!bump.image.isNull() && !ModelPictures::holdsNormals(bump), "height map"},
                                    {source.dissolve > 0 && source.dissolve < 1, "transparency"}})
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
