#pragma once

#include "assets/Assets.h"

class QIODevice;

// Between two processes of one program; not a file format.

namespace lambent {

void sendAsset(const Asset& asset, QIODevice& device);

/// All of it must have arrived. Empty if it is cut short or does not hold together, since the sender may have
/// been led astray by the file.
std::optional<Asset> receiveAsset(QIODevice& device);

} // namespace lambent
