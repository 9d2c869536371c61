#pragma once

#include "scene/Material.h"
#include "scene/Property.h"

namespace lambent {

Section describeMaterial(const QString& key, Material& material);
Section describeMaterial(const QString& key, MaterialOverride& material);

} // namespace lambent
