#pragma once

#include <QStringList>

#include <vector>

namespace lambent {

/// What one quick look through an OBJ file tells. The library that reads its numbers cuts names at their first
/// space, counts a face's corners in a byte, and takes what is no number for 0.
struct ObjOutline {
    struct Run {
        QString material;
        size_t faces = 0;
    };

    QStringList libraries;        ///< What follows each `mtllib`.
    std::vector<Run> runs{{}};    ///< All faces, in order.
    std::vector<quint32> corners; ///< Of each face.
    size_t triangles = 0;
    QStringList unused; ///< Such as "lines".
};

/// Also tidies the text in place: continued lines are joined, comments after data are blanked, and decimal
/// commas become points. Throws Failure.
ObjOutline outlineOf(QByteArray& obj, const QString& path);

} // namespace lambent
