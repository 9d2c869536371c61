#pragma once

#include "assets/ModelFiles.h"
#include "assets/ModelPictures.h"

namespace lambent {

struct MtlMaterial {
    PartMaterial material;
    // What its picture does to the texture coordinates.
    glm::vec2 scale{1};
    glm::vec2 offset{0};
};

/// The materials of an OBJ file that are among `wanted`, by name. `libraries` are what follows each `mtllib`.
/// Adds to `unused` what they have and Lambent does not draw.
std::map<QString, MtlMaterial> readMtl(const QString& objPath, const QStringList& libraries,
                                       const QSet<QString>& wanted, ModelFiles& files, Asset& asset,
                                       QStringList& unused);

} // namespace lambent
