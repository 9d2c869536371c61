#include "scene/Property.h"

namespace lambent {

const Section* Section::section(QStringView path) const
{
    if (path.isEmpty())
        return this;
    // Matching by prefix lets a map's key hold dots, as the sampler "material.map" does.
    for (const Section& child : children) {
        if (path == child.key)
            return &child;
        if (const Section* inner =
                path.startsWith(child.key + '.') ? child.section(path.mid(child.key.size() + 1)) : nullptr)
            return inner;
    }
    return nullptr;
}

const Property* Section::property(QStringView path) const
{
    const qsizetype dot = path.lastIndexOf('.');
    if (const Section* owner = section(path.left(std::max<qsizetype>(dot, 0))))
        for (const Property& candidate : owner->properties)
            if (candidate.info.key == path.mid(dot + 1))
                return &candidate;
    return nullptr;
}

} // namespace lambent
