#pragma once

#include <QStringList>

#include <span>
#include <vector>

namespace lambent {

/// What one quick look through an OBJ file tells. The library that reads its numbers cuts names at their first
/// space, and takes what is no number for 0.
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
    /// A line of `vn` for each vertex that has a color after its position, since the library skips those.
    std::string colorsAsNormals;
    qsizetype lines = 0;
    bool isSound = true; ///< Otherwise its last line is faulty.

    size_t cornerCount() const { return triangles + 2 * corners.size(); }
    /// Takes in the outline of the text that follows. Throws Failure if that is not sound.
    void append(const ObjOutline& next, const QString& path);
};

/// Joins continued lines, and makes a line feed end each. Throws Failure for a file that has been cut off.
void tidyLineEnds(QByteArray& obj, const QString& path);

/// Also tidies the text in place: comments after data are blanked, and decimal commas become points.
ObjOutline outlineOf(std::span<char> text);

} // namespace lambent
