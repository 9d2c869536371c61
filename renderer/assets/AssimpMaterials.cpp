#include "assets/AssimpMaterials.h"

#include "assets/Images.h"
#include "assets/ModelPictures.h"

#include <QFileInfo>

#include <assimp/scene.h>

namespace lambent {
namespace {

class MaterialReader {
public:
    MaterialReader(const aiScene& scene, const QString& path, Asset& asset)
        : m_scene(scene), m_path(path), m_format(QFileInfo(path).suffix().toLower()), m_pictures(path, asset)
    {
    }

    PartMaterial read(unsigned index, QStringList& unused)
    {
        const aiMaterial& source = *m_scene.mMaterials[index];
        const QString name = source.GetName().C_Str();
        PartMaterial material = PartMaterial::plain(isMadeUp(name)   ? QString()
                                                    : name.isEmpty() ? QString::number(index)
                                                                     : name);
        readMaps(source, material, unused);
        const auto has = [&material](MapSlot slot) { return material.maps.contains(slot); };
        if (isMadeUp(name))
            return has(MapSlot::Diffuse) ? material : PartMaterial();

        // A picture takes the place of the value, but for the specular one, which few shaders read.
        if (!has(MapSlot::Diffuse))
            material.diffuse = color(source, AI_MATKEY_COLOR_DIFFUSE).value_or(glm::vec3(1));
        material.specular = color(source, AI_MATKEY_COLOR_SPECULAR);
        if (has(MapSlot::Emissive))
            material.emissive = glm::vec3(1);
        else if (source.GetTextureCount(aiTextureType_EMISSIVE) +
                     source.GetTextureCount(aiTextureType_EMISSION_COLOR) ==
                 0) // It would light the whole part.
            material.emissive = color(source, AI_MATKEY_COLOR_EMISSIVE);
        if (const auto shininess = number(source, AI_MATKEY_SHININESS); shininess > 0)
            material.shininess = shininess;
        if (has(MapSlot::Roughness))
            material.roughness = 1;
        material.metallic = has(MapSlot::Metallic) ? 1 : number(source, AI_MATKEY_METALLIC_FACTOR);
        // Some programs write 0 for what is not transparent at all.
        if (const float opacity = number(source, AI_MATKEY_OPACITY).value_or(1);
            opacity > 0 && !has(MapSlot::Opacity))
            material.opacity = std::min(opacity, 1.0F);
        return material;
    }

private:
    void readMaps(const aiMaterial& source, PartMaterial& material, QStringList& unused)
    {
        using enum MapSlot;
        static constexpr auto slotsByType =
            std::to_array<std::pair<aiTextureType, MapSlot>>({{aiTextureType_DIFFUSE, Diffuse},
                                                              {aiTextureType_BASE_COLOR, Diffuse},
                                                              {aiTextureType_NORMALS, Normal},
                                                              {aiTextureType_NORMAL_CAMERA, Normal},
                                                              {aiTextureType_SPECULAR, Specular},
                                                              {aiTextureType_EMISSIVE, Emissive},
                                                              {aiTextureType_EMISSION_COLOR, Emissive},
                                                              {aiTextureType_OPACITY, Opacity},
                                                              {aiTextureType_AMBIENT_OCCLUSION, Occlusion},
                                                              {aiTextureType_METALNESS, Metallic},
                                                              {aiTextureType_DIFFUSE_ROUGHNESS, Roughness}});
        static constexpr auto namesByType = std::to_array<std::pair<aiTextureType, const char*>>(
            {{aiTextureType_SHININESS, "shininess map"},
             {aiTextureType_AMBIENT, "ambient map"},
             {aiTextureType_DISPLACEMENT, "displacement map"},
             {aiTextureType_LIGHTMAP, "light map"},
             {aiTextureType_REFLECTION, "reflection map"},
             {aiTextureType_UNKNOWN, "maps of other kinds"}});
        for (const auto& [type, slot] : slotsByType) {
            if (!material.maps.contains(slot))
                material.setMap(slot, ModelPictures::inSlot(slot, texture(source, type)));
            if (source.GetTextureCount(type) > 1)
                unused << "layered maps";
        }
        for (const auto& [type, name] : namesByType)
            if (source.GetTextureCount(type) > 0)
                unused << name;
        const PartTexture bump =
            material.maps.contains(Normal) ? PartTexture() : texture(source, aiTextureType_HEIGHT);
        if (ModelPictures::holdsNormals(bump))
            material.setMap(Normal, bump);
        else if (!bump.image.isNull())
            unused << "height map";
    }

    bool isMadeUp(const QString& name) const
    {
        return name == AI_DEFAULT_MATERIAL_NAME || name == "%%%DEFAULT" || m_format == "stl" ||
               m_format == "ply";
    }

    static std::optional<glm::vec3> color(const aiMaterial& source, const char* key, unsigned type,
                                          unsigned index)
    {
        aiColor3D value;
        const bool found =
            source.Get(key, type, index, value) == AI_SUCCESS && std::isfinite(value.r + value.g + value.b);
        return found ? std::optional(glm::vec3(value.r, value.g, value.b)) : std::nullopt;
    }

    static std::optional<float> number(const aiMaterial& source, const char* key, unsigned type, unsigned index)
    {
        float value = 0;
        return source.Get(key, type, index, value) == AI_SUCCESS && std::isfinite(value) ? std::optional(value)
                                                                                         : std::nullopt;
    }

    PartTexture texture(const aiMaterial& source, aiTextureType type)
    {
        aiString name;
        std::array<aiTextureMapMode, 3> modes{};
        if (source.GetTexture(type, 0, &name, nullptr, nullptr, nullptr, nullptr, modes.data()) != AI_SUCCESS)
            return {};
        const Wrap wrap = modes[0] == aiTextureMapMode_Clamp    ? Wrap::Clamp
                          : modes[0] == aiTextureMapMode_Mirror ? Wrap::Mirror
                                                                : Wrap::Repeat;
        if (const aiTexture* embedded = m_scene.GetEmbeddedTexture(name.C_Str()))
            return m_pictures.from(name.C_Str(), wrap, [&] { return decode(*embedded); });
        return m_pictures.fromFile(name.C_Str(), wrap);
    }

    QImage decode(const aiTexture& embedded) const
    {
        const auto width = static_cast<int>(embedded.mWidth);
        if (embedded.mHeight == 0) // Then it holds `width` bytes of an image file.
            return decodeImage(QByteArray(reinterpret_cast<const char*>(embedded.pcData), width), m_path);
        return QImage(reinterpret_cast<const uchar*>(embedded.pcData), width,
                      static_cast<int>(embedded.mHeight), QImage::Format_ARGB32)
            .convertToFormat(QImage::Format_RGBA8888);
    }

    const aiScene& m_scene;
    QString m_path;
    QString m_format;
    ModelPictures m_pictures;
};

} // namespace

std::vector<PartMaterial> readAssimpMaterials(const aiScene& scene, const QString& path, Asset& asset,
                                              QStringList& unused)
{
    MaterialReader reader(scene, path, asset);
    std::vector<PartMaterial> materials(scene.mNumMaterials);
    for (unsigned i = 0; i < scene.mNumMaterials; ++i)
        materials[i] = reader.read(i, unused);
    return materials;
}

} // namespace lambent
