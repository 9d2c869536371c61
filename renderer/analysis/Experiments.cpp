#include "analysis/Experiments.h"

#include "scene/Pose.h"

namespace lambent {
namespace {

using glm::vec3;
using Kind = glsl::Site::Kind;

// The camera sees all of these directions from the sphere's middle. The last faces away from the light.
constexpr std::array<vec3, 5> samples{{{0.62F, 0.55F, 0.56F},
                                       {0.21F, 0.68F, 0.7F},
                                       {0.83F, 0.49F, 0.27F},
                                       {0.33F, 0.26F, 0.91F},
                                       {0.88F, -0.43F, 0.2F}}};

Scene sceneFor(const Bench& bench, LightType type, Variation variation)
{
    Scene scene = bench.emptyScene();
    scene.model.shape.detail = variation == Variation::Coarse ? 7 : 96;
    scene.camera = {.position = {3.6F, 1.5F, 3.1F}, .fov = 60};
    scene.material = {.diffuse = vec3(0.6F), .shininess = 8, .roughness = 0.5F};
    const vec3 place = variation == Variation::OtherLight ? vec3(3.1F, 1.9F, -0.3F) : vec3(0.1F, 3.1F, 2.1F);
    scene.lights = {{.type = type,
                     .position = place,
                     .direction = -place,
                     .radius = 50,
                     .innerAngle = 50,
                     .outerAngle = 70}};
    Transform& transform = scene.model.transform;
    if (variation == Variation::Glancing) {
        scene.camera.target = {1, -0.6F, -0.9F};
    } else if (variation == Variation::Shifted) {
        transform.position = {2.5F, -1.5F, 3};
        scene.lights[0].position += transform.position;
        scene.camera.position += transform.position;
        scene.camera.target += transform.position;
    } else if (variation == Variation::Turned) {
        transform.rotation = {35, -50, 20};
    } else if (variation == Variation::Squashed) {
        transform.scale = {1.3F, 0.55F, 0.9F};
    } else if (variation == Variation::Coarse) {
        transform.scale = vec3(1.4F);
    }
    return scene;
}

vec3 vectorOf(const Run::Event& event)
{
    return {event.numbers[0], event.numbers[1], event.numbers[2]};
}

/// A product in the library is blamed on the user's line that last made one of its operands.
Location placeOf(const Run& run, size_t event, const Sighting& sighting)
{
    const Location& own = run.siteOf(run.events[event]).location;
    for (size_t i = event; isLibraryPath(own.file) && i-- > 0;) {
        const glsl::Site& site = run.siteOf(run.events[i]);
        if (site.kind != Kind::Operand && site.type.rows == 3 &&
            std::ranges::count(sighting.operands, vectorOf(run.events[i])) > 0)
            return site.location;
    }
    return own;
}

void collect(Experiment& experiment, const Run& run, Stage stage, int point, const Sighting& truth)
{
    std::map<glsl::Index, int> occurrences;
    std::map<int, vec3> firstOperands;
    for (size_t i = 0; i < run.events.size(); ++i) {
        const Run::Event& event = run.events[i];
        const glsl::Site& site = run.siteOf(event);
        if (site.kind != Kind::Operand || site.name != "dot")
            continue;
        if (site.operand == 0) {
            firstOperands[event.site] = vectorOf(event);
            continue;
        }
        Sighting sighting = truth;
        sighting.operands = {firstOperands[event.site - 1], vectorOf(event)};
        const Product like{stage, site.node, occurrences[site.node]++, placeOf(run, i, sighting)};
        auto product = std::ranges::find_if(experiment.products,
                                            [&](const Product& other) { return other.isSameAs(like); });
        if (sighting.operands[0] == sighting.operands[1] || !std::isfinite(sighting.cosine()))
            continue; // A length, or no direction at all.
        if (product == experiment.products.end())
            product = experiment.products.insert(product, like);
        product->sightings[point] = sighting;
    }
}

/// The point of the mesh that the pixel shows. If a later stage has moved the triangle away, the pixel's own
/// position says nothing about that, and the middle of the triangle is the best guess.
MeshPoint meshPointOf(const Trace& trace, const glsl::ProgramSource& source)
{
    MeshPoint middle{vec3(0), vec3(0)};
    for (const Trace::Corner& corner : trace.surface->corners) {
        middle.position += corner.point.position / 3.0F;
        middle.normal += corner.point.normal;
    }
    middle.normal = glm::normalize(middle.normal);
    const float reach = 2 * glm::distance(middle.position, trace.surface->corners.front().point.position);
    const bool wasMoved = source.lastBeforeFragment().stage != Stage::Vertex &&
                          glm::distance(middle.position, trace.surface->point.position) > reach;
    return wasMoved ? middle : trace.surface->point;
}

} // namespace

float Sighting::cosine() const
{
    return glm::dot(glm::normalize(operands[0]), glm::normalize(operands[1]));
}

const Product* Experiment::find(const Product& like) const
{
    const auto found =
        std::ranges::find_if(products, [&](const Product& product) { return product.isSameAs(like); });
    return found != products.end() ? &*found : nullptr;
}

Experiment runExperiment(Bench& bench, const TracedBuild& traced, LightType type, Variation variation)
{
    const Scene scene = sceneFor(bench, type, variation);
    const Transform& transform = scene.model.transform;
    const Light& light = scene.lights[0];
    const auto truthAt = [&](const MeshPoint& point) {
        const vec3 toLight =
            type == LightType::Directional ? -light.direction : light.position - point.position;
        return Sighting{{},
                        point.normal,
                        glm::normalize(toLight),
                        glm::normalize(scene.camera.position - point.position),
                        viewMatrix(scene.camera)};
    };

    Experiment experiment;
    for (int point = 0; const vec3& sample : samples) {
        // A little inside, so that a coarse sphere is still hit.
        const float depth = variation == Variation::Coarse ? 0.8F : 1;
        const Trace& trace = experiment.traces.emplace_back(bench.traceAt(
            traced, scene, transform.position + depth * transform.scale * glm::normalize(sample)));
        if (trace.surface) {
            collect(experiment, trace.run, Stage::Fragment, point, truthAt(meshPointOf(trace, bench.source())));
            const Trace::Corner& corner = trace.surface->corners.front();
            collect(experiment, corner.run, Stage::Vertex, point, truthAt(corner.point));
        }
        ++point;
    }
    return experiment;
}

} // namespace lambent
