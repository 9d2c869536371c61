#pragma once

#include "assets/Assets.h"
#include "assets/ObjOutline.h"

namespace lambent {

/// What an OBJ file says, before it is made into a mesh.
struct ObjNumbers {
    /// Each counts from 0, and is negative if the corner has none.
    struct Corner {
        int position = -1;
        int normal = -1;
        int texCoord = -1;
    };

    ObjOutline outline;
    std::vector<glm::vec3> positions;
    std::vector<glm::vec3> normals;
    std::vector<glm::vec2> texCoords;
    std::vector<glm::vec3> colors; ///< One for each position, or none.
    std::vector<Corner> corners;   ///< Of all faces, in order.
};

/// A large file is read in pieces, one on each core. Throws Failure.
ObjNumbers readObjNumbers(QByteArray text, const QString& path, const ReadingObserver& observer);

} // namespace lambent
