#pragma once

#include "assets/Assets.h"

#include <functional>
#include <span>

// Models and pictures are read by a second run of this program, so that a damaged file can crash, hang or
// exhaust only that one.

namespace lambent {

/// Blocks. `goOn` is called often, with the share that is done; false gives the reading up, and the result is
/// empty. Needs a QCoreApplication.
std::optional<Asset> importApart(
    const QString& path, AssetKind kind, const std::function<bool(double)>& goOn = [](double) { return true; });

/// Imports the file and waits for the result. It can serve as an AssetLoader.
inline Asset importOrWait(const QString& path, AssetKind kind)
{
    return *importApart(path, kind);
}

/// main() calls this first. If this run was started by importApart(), does its job and returns true.
bool serveImport(std::span<char*> arguments);

} // namespace lambent
