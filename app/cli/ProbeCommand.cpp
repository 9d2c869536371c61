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

QJsonObject traceJson(const Trace& trace, const Scene& scene)
{
    const bool drawn = trace.isHit && !trace.isDiscarded;
    QJsonObject json{{"color", vectorJson(drawn ? trace.color : glm::vec4(scene.display.background, 1), 4)},
                     {"values", valuesJson(trace.run)},
                     {"hit", trace.isHit}};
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
    }
    return json;
}

} // namespace

ExitStatus runProbe(const CommandLine& line)
{
    Diagnostics diagnostics;
    QJsonObject json;
    const auto probe = [&](Renderer& renderer, const Build& build, const Snapshot& snapshot) {
        // Its own row is drawn first: that steps the buffers, and finds a loop that does not end there.
        const View row{line.size, line.time, false, line.size.height() - 1 - line.pixel.y(), 1};
        Canvas canvas;
        Pace pace;
        TargetHistory history;
        renderer.draw({build, snapshot, row, {}, pace, history}, canvas);
        json = traceJson(renderer.trace(renderer.traced(build, glsl::Tracing::Values), snapshot,
                                        {line.size, line.time}, line.pixel, {}, history),
                         snapshot.scene);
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
