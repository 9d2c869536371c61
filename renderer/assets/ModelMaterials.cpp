#include "assets/ModelMaterials.h"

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

    std::optional<PartMaterial> read(unsigned index)
    {
        const aiMaterial& source = *m_scene.mMaterials[index];
        PartMaterial material;
        material.diffuseMap = texture(source, aiTextureType_DIFFUSE);
        material.normalMap = texture(source, aiTextureType_NORMALS);
        if (const PartTexture bump =
                material.normalMap.image.isNull() ? texture(source, aiTextureType_HEIGHT) : PartTexture();
            ModelPictures::holdsNormals(bump))
            material.normalMap = bump;
        const bool textured = !material.diffuseMap.image.isNull();
        if (isMadeUp(index))
            return textured ? std::optional(material) : std::nullopt;

        if (!textured) // A picture takes the place of the color.
            material.diffuse = color(source, AI_MATKEY_COLOR_DIFFUSE).value_or(material.diffuse);
        material.specular = color(source, AI_MATKEY_COLOR_SPECULAR);
        if (source.GetTextureCount(aiTextureType_EMISSIVE) ==
            0) // Without its map the factor would light the whole part.
            material.emissive = color(source, AI_MATKEY_COLOR_EMISSIVE);
        if (const auto shininess = number(source, AI_MATKEY_SHININESS); shininess > 0)
            material.shininess = shininess;
        return material;
    }

private:
    bool isMadeUp(unsigned index) const
    {
        const QString name = m_scene.mMaterials[index]->GetName().C_Str();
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

std::vector<std::optional<PartMaterial>> readMaterials(const aiScene& scene, const QString& path, Asset& asset)
{
    MaterialReader reader(scene, path, asset);
    std::vector<std::optional<PartMaterial>> materials(scene.mNumMaterials);
    for (unsigned i = 0; i < scene.mNumMaterials; ++i)
        materials[i] = reader.read(i);
    return materials;
}

} // namespace lambent
