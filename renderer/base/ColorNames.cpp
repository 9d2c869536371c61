#include "base/ColorNames.h"

#include <QRegularExpression>

namespace lambent {

NameHint hintOfName(const QString& name)
{
    if (name.contains("color", Qt::CaseInsensitive) || name.contains("colour", Qt::CaseInsensitive))
        return NameHint::Color;
    static const QRegularExpression geometryAtEnd("(dir|direction|pos|position|normal)$",
                                                  QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression colorWord(
        "col|clr|tint|albedo|diffuse|specular|ambient|emiss|glow|sky|fog|rgb|"
        "paint|warm|cool|red$|green|blue|white|gr[ae]y|gold|^k[ads]$",
        QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression geometryWord(
        "pos|dir|norm|tangent|vec|cam|axis|offset|cent[er]|size|scale|origin|eye|"
        "target|coord|phase|freq|weight|^to(?-i:[A-Z_])|^(up|ro|rd|uv|[pqnlv])$",
        QRegularExpression::CaseInsensitiveOption);
    // "skyDirection" is a direction, but "indirectDiffuse" is a color.
    if (name.contains(colorWord) && !name.contains(geometryAtEnd))
        return NameHint::ProbablyColor;
    return name.contains(geometryWord) ? NameHint::Geometry : NameHint::None;
}

} // namespace lambent
