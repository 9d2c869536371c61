#include "analysis/PassSummaries.h"

#include "analysis/ValueMaps.h"

namespace lambent {

std::vector<PassSummary> summarizePasses(Renderer& renderer, const FrameContext& context, const Canvas& canvas)
{
    constexpr QSize largest(144, 108);
    const Scene& scene = context.snapshot.scene;
    const FramePlan plan = planFrame(scene, context.build.report);
    std::vector<PassSummary> summaries;
    for (const PassPlan& pass : plan.passes) {
        const QString& name = pass.settings.name;
        if (name.isEmpty())
            continue;
        PassSummary& summary = summaries.emplace_back(PassSummary{name, context.history.seconds[name]});
        for (const TargetVersion& written : pass.targets()) {
            const Target& target = plan.targets.at(written.name);
            const bool isDepth = target.format == TargetFormat::Depth;
            if (isDepth && !scene.targets.contains(written.name) && !plan.reads(written.name))
                continue;
            QImage values = renderer.readTarget(context, name, written.name, largest);
            summary.pictures.push_back(
                {written.name, sizeOf(target, context.view.size),
                 values.isNull() ? canvas.toImage().scaled(largest, Qt::KeepAspectRatio)
                                 : colorTarget(std::move(values), {}, isDepth, scene.display).image});
        }
        for (const DrawPlan& draw : pass.draws)
            for (const auto& [block, version] : draw.buffers)
                if (pass.writes(version.name))
                    summary.buffers << block;
    }
    return summaries;
}

} // namespace lambent
