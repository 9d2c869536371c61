#include "planning/FramePlan.h"

namespace lambent {

QString bufferTargetOf(const QString& block)
{
    return "buffer " + block;
}

QSize sizeOf(const Target& target, QSize picture)
{
    if (target.size)
        return {static_cast<int>(target.size->x), static_cast<int>(target.size->y)};
    return (picture * target.scale).expandedTo({1, 1});
}

std::vector<TargetVersion> PassPlan::targets() const
{
    std::vector<TargetVersion> all = colors;
    if (depth)
        all.push_back(*depth);
    return all;
}

bool PassPlan::writes(const QString& name) const
{
    return std::ranges::count(colors, name, &TargetVersion::name) > 0 || (depth && depth->name == name) ||
           std::ranges::count(buffers, name, &TargetVersion::name) > 0;
}

std::vector<TargetVersion> PassPlan::inputs() const
{
    std::vector<TargetVersion> all = overwritesAll ? std::vector<TargetVersion>() : targets();
    for (const DrawPlan& draw : draws) {
        for (const auto& [sampler, read] : draw.reads)
            all.push_back(read.version);
        for (const auto& [block, version] : draw.buffers)
            all.push_back(version);
    }
    return all;
}

std::optional<size_t> PassPlan::drawOf(int object, const QString& material) const
{
    if (!settings.objects.isEmpty() && !settings.objects.contains(keyOfObject(object)))
        return std::nullopt;
    // A material's program comes after its object's, and that after the main one.
    for (size_t index = draws.size(); index-- > 0;) {
        const ProgramPlace& place = draws[index].place;
        if (!draws[index].coversView && place.object.value_or(object) == object &&
            (place.material.isEmpty() || place.material == material))
            return index;
    }
    return std::nullopt;
}

std::optional<size_t> FramePlan::indexOf(const QString& pass) const
{
    const auto found = std::ranges::find(passes, pass, [](const PassPlan& one) { return one.settings.name; });
    return found != passes.end() && !pass.isEmpty() ? std::optional(static_cast<size_t>(found - passes.begin()))
                                                    : std::nullopt;
}

TargetVersion FramePlan::last(const QString& name) const
{
    TargetVersion version{name};
    for (int index = 0; index < std::ssize(passes); ++index)
        if (passes[static_cast<size_t>(index)].writes(name))
            version.writer = index;
    return version;
}

QSize FramePlan::sizeOf(const PassPlan& pass, QSize picture) const
{
    const std::vector<TargetVersion> written = pass.targets();
    return written.empty() ? picture : lambent::sizeOf(targets.at(written.front().name), picture);
}

bool FramePlan::reads(const QString& name) const
{
    for (const PassPlan& pass : passes)
        for (const DrawPlan& draw : pass.draws)
            for (const auto& [sampler, read] : draw.reads)
                if (read.version.name == name)
                    return true;
    return false;
}

} // namespace lambent
