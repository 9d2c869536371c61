#pragma once

#include "scene/Material.h"

// What a picture is for, going by the names that texture libraries and painting programs give their files.

namespace lambent {

/// Pictures that make one material.
struct TextureSet {
    MapSources maps;
    QStringList unused; ///< Files that fit no slot, or one that another file fits better.
};

TextureSet matchMaps(const QStringList& files);

/// Whether the file holds gloss in place of roughness, or normals as DirectX has them.
bool isNamedAsInverted(const QString& file, MapSlot slot);

/// The channel that holds a map of one number. Gray pictures have it in all three, so only alpha is in doubt.
std::optional<int> channelFor(MapSlot slot, bool usesAlpha);

} // namespace lambent
