#include "assets/MapNames.h"

#include <QFileInfo>
#include <QRegularExpression>

namespace lambent {
namespace {

/// "OldBrick_nor_gl_4K.png" gives "old brick nor gl k".
QString wordsOf(const QString& file)
{
    static const QRegularExpression breaks(R"([\W_\d]+|(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]))");
    return QFileInfo(file).completeBaseName().replace(breaks, " ").simplified().toLower();
}

/// The last word that tells anything counts, since the material's own name comes first: "metal_plate_diff".
std::vector<MapSlot> slotsOf(const QString& file)
{
    using enum MapSlot;
    const std::vector<std::pair<QString, std::vector<MapSlot>>> kinds{
        {"orm|arm|occlusion ?roughness ?metallic", {Occlusion, Roughness, Metallic}},
        {"metallic ?rough(ness)?|roughness ?metallic", {Roughness, Metallic}},
        {"(clear ?)?coat ?rough(ness)?", {ClearcoatRoughness}},
        {"(clear ?)?coat ?normal", {ClearcoatNormal}},
        {"(clear ?)?coat", {Clearcoat}},
        {"sheen ?rough(ness)?", {SheenRoughness}},
        {"sheen( ?colou?r)?", {Sheen}},
        {"spec(ular)?( ?colou?r)?", {Specular}},
        {"(emissive|emission|emit|glow)( ?colou?r)?", {Emissive}},
        {"base ?colou?r|albedo|diff(use)?|dif|col(ou?r)?", {Diffuse}},
        {"normals?|norm?|nrm|ddn", {Normal}},
        {"rough(ness)?|rgh|gloss(iness)?|smoothness", {Roughness}},
        {"metal(lic|ness)?|met", {Metallic}},
        {"ao|(ambient ?)?occlusion|occ", {Occlusion}},
        {"opacity|alpha", {Opacity}},
        {"transmission", {Transmission}},
        {"height|disp(lacement)?|bump|curvature|cavity|thickness|mask|preview", {}}};
    const QString words = wordsOf(file);
    std::vector<MapSlot> found;
    qsizetype end = -1;
    for (const auto& [pattern, itsSlots] : kinds) {
        const auto match = QRegularExpression(".*\\b(?:" + pattern + ")(?:map)?\\b").match(words);
        if (match.hasMatch() && match.capturedEnd() > end) {
            end = match.capturedEnd();
            found = itsSlots;
        }
    }
    return found;
}

} // namespace

TextureSet matchMaps(const QStringList& files)
{
    // A file of its own goes before a packed one, and one that is the right way up before an inverted one.
    std::multimap<size_t, std::pair<MapSlot, QString>> candidates;
    for (const QString& file : files) {
        const std::vector<MapSlot> itsSlots = slotsOf(file);
        for (const MapSlot slot : itsSlots)
            candidates.emplace(itsSlots.size() + (isNamedAsInverted(file, slot) ? 3 : 0),
                               std::pair(slot, file));
    }
    TextureSet set{.unused = files};
    for (const auto& [rank, candidate] : candidates) {
        if (QString& source = set.maps[candidate.first]; source.isEmpty())
            set.unused.removeAll(source = candidate.second);
    }
    return set;
}

bool isNamedAsInverted(const QString& file, MapSlot slot)
{
    static const QRegularExpression gloss(R"(\b(gloss(iness)?|smoothness)\b(?!.*\b(rough|rgh|orm|arm)))");
    static const QRegularExpression directX(R"(\b(dx|direct ?x)\b)");
    return (slot == MapSlot::Roughness || slot == MapSlot::Normal) &&
           wordsOf(file).contains(slot == MapSlot::Normal ? directX : gloss);
}

std::optional<int> channelFor(MapSlot slot, bool usesAlpha)
{
    const std::optional<int> channel = infoOf(slot).channel;
    return channel == 3 && !usesAlpha ? 0 : channel;
}

} // namespace lambent
