#pragma once

#include "assets/Assets.h"

namespace lambent {

/// The file that a model in `folder` means by `written`. Authors work on systems that ignore letter case, and
/// exporters often write the path that a file had on their machine, so it may be beside the model instead.
QString locateBeside(const QString& folder, const QString& written);

/// Reads the pictures of one model, each once. One that cannot be read is null, and a warning in the asset.
class ModelPictures {
public:
    /// `asset` must outlive this.
    ModelPictures(QString modelPath, Asset& asset) : m_path(std::move(modelPath)), m_asset(asset) {}

    PartTexture fromFile(const QString& written, Wrap wrap);
    /// `decode` may throw Failure.
    PartTexture from(const QString& name, Wrap wrap, const std::function<QImage()>& decode);

    static glm::vec3 averageOf(const QImage& image);
    /// A picture that a format without channels of its own has in that slot.
    static PartTexture inSlot(MapSlot slot, PartTexture map);

    /// A bump map holds heights by its definition, and normals when Blender writes it. Those are bluish.
    static bool holdsNormals(const PartTexture& bump);

private:
    QString m_path;
    Asset& m_asset;
    QHash<QString, PartTexture> m_read;
};

} // namespace lambent
