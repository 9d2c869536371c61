#include "analysis/Prober.h"
#include "base/Paths.h"
#include "cli/Commands.h"

#include <QJsonArray>
#include <QJsonDocument>

namespace lambent {
namespace {

using Kind = glsl::Site::Kind;

/// JSON has no NaN or infinity, so those are text. The rest have the digits of a float.
QJsonValue numberJson(double number, const glsl::Type& type)
{
    if (type.base == glsl::BaseType::Bool)
        return number != 0;
    if (!std::isfinite(number))
        return std::isnan(number) ? "NaN" : number > 0 ? "Infinity" : "-Infinity";
    return type.isWhole() ? number : QString::number(number, 'g', 7).toDouble();
}

QJsonValue valueJson(std::span<const double> numbers, const glsl::Type& type)
{
    QJsonArray list;
    for (const double number : numbers)
        list.append(numberJson(number, type));
    return list.size() == 1 ? list.first() : QJsonValue(list);
}

QJsonValue vectorJson(glm::vec4 vector, int size)
{
    const std::array<double, 4> numbers{vector.x, vector.y, vector.z, vector.w};
    return valueJson(std::span(numbers).first(static_cast<size_t>(size)), {glsl::BaseType::Float});
}

QJsonArray valuesJson(const Run& run)
{
    QJsonArray values;
    for (const Run::Event& event : run.events)
        if (const glsl::Site& site = run.siteOf(event);
            site.kind == Kind::Assignment || site.kind == Kind::Counter)
            values.append(QJsonObject{{"file", displayPath(site.location.file)},
                                      {"line", site.location.line},
                                      {"name", site.name},
                                      {"value", valueJson(event.numbers, site.type)}});
    return values;
}

QJsonArray readsJson(const Trace& trace)
{
    QJsonArray reads;
    for (const Run::Event& event : trace.run.events) {
        const std::optional<TexelRead> read = texelReadBy(trace, trace.run, event);
        if (!read)
            continue;
        const Location& place = trace.run.siteOf(event).location;
        reads.append(QJsonObject{{"file", displayPath(place.file)},
                                 {"line", place.line},
                                 {"target", read->source.target},
                                 {"texel", QJsonArray{read->texel.x(), read->texel.y()}},
                                 {"size", QJsonArray{read->source.size.width(), read->source.size.height()}},
                                 {"pass", read->source.pass.isEmpty() ? QJsonValue() : read->source.pass}});
    }
    return reads;
}

QJsonArray layersJson(const std::vector<Layer>& layers)
{
    QJsonArray list;
    for (const Layer& layer : layers) {
        QJsonObject json{{"pass", layer.pass}, {"program", layer.program}};
        if (layer.object)
            json["object"] = *layer.object;
        if (layer.color)
            json["color"] = vectorJson(*layer.color, 4);
        list.append(json);
    }
    return list;
}

QJsonObject traceJson(const Probing& probing, const Scene& scene)
{
    const Trace& trace = probing.trace;
    const bool drawn = trace.isHit && !trace.isDiscarded;
    QJsonObject json{{"color", vectorJson(drawn ? trace.color : glm::vec4(scene.display.background, 1), 4)},
                     {"values", valuesJson(trace.run)},
                     {"hit", trace.isHit}};
    if (trace.isHit && probing.layer && !scene.passes.empty())
        json["pass"] = probing.layers[*probing.layer].pass;
    if (probing.layers.size() > 1)
        json["layers"] = layersJson(probing.layers);
    if (const QJsonArray reads = readsJson(trace); !reads.isEmpty())
        json["reads"] = reads;
    if (const auto invocation = trace.invocation)
        json["invocation"] = QJsonArray{invocation->x, invocation->y, invocation->z};
    if (trace.isDiscarded)
        json["discarded"] = true;
    if (trace.run.isCutShort)
        json["truncated"] = true;
    if (trace.surface) {
        QJsonArray vertices;
        for (const Trace::Corner& corner : trace.surface->corners)
            vertices.append(QJsonObject{{"position", vectorJson({corner.point.position, 1}, 3)},
                                        {"values", valuesJson(corner.run)}});
        json["object"] = trace.surface->object;
        json["vertices"] = vertices;
        if (trace.surface->instance > 0)
            json["instance"] = trace.surface->instance;
    }
    return json;
}

void requirePass(const CommandLine& line, const FramePlan& plan)
{
    const std::optional<size_t> index = plan.indexOf(line.pass);
    QStringList names;
    for (const PassPlan& pass : plan.passes)
        if (!pass.settings.name.isEmpty())
            names << pass.settings.name;
    if (!line.pass.isEmpty() && !index)
        throw Failure("--pass",
                      QString("no pass named \"%1\" runs. The passes are %2").arg(line.pass, names.join(", ")),
                      "probe");
    if (line.invocation && plan.passes[*index].settings.draw != Draw::Compute)
        throw Failure("--invocation", QString("\"%1\" is no compute pass").arg(line.pass), "probe");
}

} // namespace

ExitStatus runProbe(const CommandLine& line)
{
    Diagnostics diagnostics;
    QJsonObject json;
    const auto probe = [&](Renderer& renderer, const Build& build, const Snapshot& snapshot) {
        requirePass(line, planFrame(snapshot.scene, build.report));
        // Its own row is drawn first: that steps the buffers, and finds a loop that does not end there.
        const View row{line.size, line.time, false, line.size.height() - 1 - line.pixel.y(), 1};
        Canvas canvas;
        Pace pace;
        TargetHistory history;
        renderer.draw({build, snapshot, row, {}, pace, history}, canvas);
        const Slicing slicing;
        Spot spot = spotAt(line.pixel, line.size);
        spot.pass = line.pass;
        spot.invocation = line.invocation;
        const Probing probing = Prober(renderer).probe(
            {build, snapshot, {line.size, line.time, false}, slicing, pace, history}, {spot, line.layer});
        if (line.layer && *line.layer >= probing.layers.size())
            throw Failure("--layer",
                          QString("this pixel has %1 layers, counted from 0").arg(probing.layers.size()),
                          "probe");
        json = traceJson(probing, snapshot.scene);
    };
    const bool drawn =
        !drawInputs(line, {.size = line.size, .antialiased = false, .coarseness = Refinement::trial},
                    diagnostics, probe)
             .isNull();
    print(stderr, diagnostics);
    if (drawn)
        print(stdout, QString::fromUtf8(QJsonDocument(json).toJson()));
    return drawn ? ExitStatus::Done : ExitStatus::FaultyInput;
}

} // namespace lambent
