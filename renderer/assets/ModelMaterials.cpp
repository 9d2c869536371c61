#include "assets/ModelMaterials.h"

#include "assets/Images.h"

#include <QFileInfo>
#include <QUrl>

#include <assimp/scene.h>

namespace lambent {
namespace {

glm::vec3 averageOf(const QImage& image)
{
    if (image.isNull())
        return glm::vec3(1);
    const QColor color =
        image.scaled(32, 32).scaled(1, 1, Qt::IgnoreAspectRatio, Qt::SmoothTransformation).pixelColor(0, 0);
    return {color.redF(), color.greenF(), color.blueF()};
}

class MaterialReader {
public:
    MaterialReader(const aiScene& scene, const QString& path, Asset& asset)
        : m_scene(scene), m_path(path), m_format(QFileInfo(path).suffix().toLower()), m_asset(asset),
          m_hasMtl(!asset.files.filter(".mtl", Qt::CaseInsensitive).isEmpty())
    {
    }

    std::optional<PartMaterial> read(unsigned index)
    {
        const aiMaterial& source = *m_scene.mMaterials[index];
        PartMaterial material;
        material.diffuseMap = texture(source, aiTextureType_DIFFUSE);
        material.normalMap = texture(source, aiTextureType_NORMALS);
        // OBJ's map_Bump holds heights by its definition, and normals when Blender writes it. Those are bluish.
        if (const PartTexture bump =
                material.normalMap.image.isNull() ? texture(source, aiTextureType_HEIGHT) : PartTexture();
            glm::distance(bump.average, {0.5F, 0.5F, 1}) < 0.25F)
            material.normalMap = bump;
        const bool textured = !material.diffuseMap.image.isNull();
        if (isMadeUp(index))
            return textured ? std::optional(material) : std::nullopt;

        // glTF multiplies a texture by the color; in the older formats the texture takes its place.
        if (!textured || isGltf())
            material.diffuse = color(source, AI_MATKEY_COLOR_DIFFUSE).value_or(material.diffuse);
        material.specular = color(source, AI_MATKEY_COLOR_SPECULAR);
        if (source.GetTextureCount(aiTextureType_EMISSIVE) ==
            0) // Without its map the factor would light the whole part.
            material.emissive = color(source, AI_MATKEY_COLOR_EMISSIVE);
        if (const auto shininess = number(source, AI_MATKEY_SHININESS); shininess > 0)
            material.shininess = shininess;
        if (isGltf() &&
            source.GetTextureCount(aiTextureType_METALNESS) + source.GetTextureCount(aiTextureType_UNKNOWN) ==
                0) {
            material.roughness = number(source, AI_MATKEY_ROUGHNESS_FACTOR);
            material.metallic = number(source, AI_MATKEY_METALLIC_FACTOR);
        }
        return material;
    }

private:
    bool isGltf() const { return m_format == "gltf" || m_format == "glb"; }

    bool isMadeUp(unsigned index) const
    {
        const QString name = m_scene.mMaterials[index]->GetName().C_Str();
        return name == AI_DEFAULT_MATERIAL_NAME || name == "%%%DEFAULT" || m_format == "stl" ||
               m_format == "ply" || (m_format == "obj" && !m_hasMtl) ||
               (isGltf() && index + 1 == m_scene.mNumMaterials);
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
        if (!m_images.contains(name.C_Str()))
            m_images[name.C_Str()] = image(name);
        const Wrap wrap = modes[0] == aiTextureMapMode_Clamp    ? Wrap::Clamp
                          : modes[0] == aiTextureMapMode_Mirror ? Wrap::Mirror
                                                                : Wrap::Repeat;
        return {m_images[name.C_Str()], wrap, averageOf(m_images[name.C_Str()])};
    }

    QImage image(const aiString& name)
    {
        try {
            const aiTexture* embedded = m_scene.GetEmbeddedTexture(name.C_Str());
            if (!embedded) {
                m_asset.files << locate(name);
                return readImage(m_asset.files.last());
            }
            const auto width = static_cast<int>(embedded->mWidth);
            if (embedded->mHeight == 0) // Then it holds `width` bytes of an image file.
                return decodeImage(QByteArray(reinterpret_cast<const char*>(embedded->pcData), width), m_path);
            return QImage(reinterpret_cast<const uchar*>(embedded->pcData), width,
                          static_cast<int>(embedded->mHeight), QImage::Format_ARGB32)
                .convertToFormat(QImage::Format_RGBA8888);
        } catch (const Failure& failure) {
            m_asset.diagnostics.push_back(
                warning({m_path},
                        QString("the texture %1 is left out: %2").arg(name.C_Str(), failure.diagnostic().text),
                        "missing-texture"));
            return {};
        }
    }

    QString locate(const aiString& name) const
    {
        const QString written =
            (isGltf() ? QUrl::fromPercentEncoding(name.C_Str()) : QString(name.C_Str())).replace('\\', '/');
        const QString asWritten = resolvePath(folderOf(m_path), written);
        // Exporters often write the path that the texture had on its author's machine.
        const QString beside = resolvePath(folderOf(m_path), fileNameOf(written));
        return QFileInfo::exists(asWritten) || !QFileInfo::exists(beside) ? asWritten : beside;
    }

    const aiScene& m_scene;
    QString m_path;
    QString m_format;
    Asset& m_asset;
    bool m_hasMtl;
    QHash<QString, QImage> m_images;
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
