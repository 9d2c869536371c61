#include "support/Reference.h"

namespace lambent::test {
namespace {

/// Columns: right, up, forward, each as long as half the picture at distance 1.
glm::dmat3 viewBasis(const Camera& camera, QSize size)
{
    const dvec3 forward = glm::normalize(dvec3(camera.target - camera.position));
    const dvec3 right = glm::normalize(glm::cross(forward, dvec3(0, 1, 0)));
    const double half = std::tan(glm::radians(double{camera.fov}) / 2);
    return {right * (half * size.width() / size.height()), glm::cross(right, forward) * half, forward};
}

glm::dmat3 turnAbout(int axis, double degrees)
{
    const int a = (axis + 1) % 3;
    const int b = (axis + 2) % 3;
    glm::dmat3 turn(1);
    turn[a][a] = turn[b][b] = std::cos(glm::radians(degrees));
    turn[a][b] = std::sin(glm::radians(degrees));
    turn[b][a] = -turn[a][b];
    return turn;
}

double largest(dvec3 v)
{
    return std::max({v.x, v.y, v.z});
}

} // namespace

dvec3 rayThrough(const Camera& camera, QSize size, QPoint pixel)
{
    return glm::normalize(viewBasis(camera, size) * dvec3((2 * pixel.x() + 1.0) / size.width() - 1,
                                                          1 - (2 * pixel.y() + 1.0) / size.height(), 1));
}

QPoint pixelOf(const Camera& camera, QSize size, dvec3 world)
{
    const dvec3 seen = glm::inverse(viewBasis(camera, size)) * (world - dvec3(camera.position));
    return {static_cast<int>((1 + seen.x / seen.z) / 2 * size.width()),
            static_cast<int>((1 - seen.y / seen.z) / 2 * size.height())};
}

std::optional<SurfacePoint> hitModel(const Scene& scene, QSize size, QPoint pixel)
{
    const Transform& transform = scene.model.transform;
    const glm::dmat3 turn = turnAbout(2, transform.rotation.z) * turnAbout(1, transform.rotation.y) *
                            turnAbout(0, transform.rotation.x);
    const dvec3 scale = transform.scale;
    const dvec3 ray = rayThrough(scene.camera, size, pixel);
    const dvec3 o = glm::transpose(turn) * dvec3(scene.camera.position - transform.position) / scale;
    const dvec3 d = glm::transpose(turn) * ray / scale;
    const double discriminant = glm::dot(o, d) * glm::dot(o, d) - glm::dot(d, d) * (glm::dot(o, o) - 1);
    if (discriminant < 0)
        return std::nullopt;
    const double t = (-glm::dot(o, d) - std::sqrt(discriminant)) / glm::dot(d, d);
    // The normal is the gradient of (x/a)² + (y/b)² + (z/c)².
    return SurfacePoint{dvec3(scene.camera.position) + t * ray, glm::normalize(turn * ((o + t * d) / scale)),
                        -ray};
}

dvec3 displayed(dvec3 light, const Display& display)
{
    light = glm::max(light, 0.0) * std::exp2(double{display.exposure});
    if (display.toneMap == ToneMap::PbrNeutral) {
        const double least = std::min({light.r, light.g, light.b});
        light -= least < 0.08 ? least - 6.25 * least * least : 0.04;
        if (const double peak = std::max({light.r, light.g, light.b}); peak > 0.76) {
            const double newPeak = 1 - 0.24 * 0.24 / (peak + 0.24 - 0.76);
            light = glm::mix(light * newPeak / peak, dvec3(newPeak), 1 - 1 / (0.15 * (peak - newPeak) + 1));
        }
    }
    for (int i = 0; i < 3; ++i) {
        double x = light[i];
        if (display.toneMap == ToneMap::Reinhard)
            x = x / (1 + x);
        else if (display.toneMap == ToneMap::Aces)
            x = (2.51 * x * x + 0.03 * x) / (2.43 * x * x + 0.59 * x + 0.14);
        x = std::min(x, 1.0);
        light[i] = 255 * (!display.srgb    ? x
                          : x <= 0.0031308 ? 12.92 * x
                                           : 1.055 * std::pow(x, 1 / 2.4) - 0.055);
    }
    return light;
}

dvec3 levelsAt(const QImage& image, QPoint pixel)
{
    const QRgb color = image.pixel(pixel);
    return {qRed(color), qGreen(color), qBlue(color)};
}

Mismatch compareWithFormula(const QImage& image, const Scene& scene, const Formula& formula)
{
    Mismatch result;
    int count = 0;
    for (int y = 0; y < image.height(); ++y) {
        for (int x = 0; x < image.width(); ++x) {
            const auto hit = [&](int dx, int dy) { return hitModel(scene, image.size(), {x + dx, y + dy}); };
            const auto point = hit(0, 0);
            if (!point || !hit(-1, -1) || !hit(1, -1) || !hit(-1, 1) || !hit(1, 1))
                continue;
            const dvec3 expected = displayed(formula(*point), scene.display);
            const dvec3 difference = glm::abs(levelsAt(image, {x, y}) - expected);
            result.mean += glm::dot(difference, dvec3(1.0 / 3));
            result.worst = std::max(result.worst, largest(difference));
            result.brightness += largest(expected);
            ++count;
        }
    }
    return {result.mean / count, result.worst, result.brightness / count};
}

double meanDifference(const QImage& a, const QImage& b)
{
    if (a.size() != b.size() || a.isNull())
        return std::numeric_limits<double>::quiet_NaN();
    double sum = 0;
    for (int y = 0; y < a.height(); ++y)
        for (int x = 0; x < a.width(); ++x)
            sum += glm::dot(glm::abs(levelsAt(a, {x, y}) - levelsAt(b, {x, y})), dvec3(1.0 / 3));
    return sum / a.width() / a.height();
}

dvec3 toLight(const Light& light, dvec3 P)
{
    return glm::normalize(light.type == LightType::Directional ? -dvec3(light.direction)
                                                               : dvec3(light.position) - P);
}

dvec3 emitted(const Light& light, dvec3 P)
{
    const auto cosine = [](double degrees) { return std::cos(glm::radians(degrees)); };
    const double along = glm::dot(-toLight(light, P), glm::normalize(dvec3(light.direction)));
    const double cone = light.type == LightType::Spot
                            ? glm::smoothstep(cosine(light.outerAngle), cosine(light.innerAngle), along)
                            : 1;
    return dvec3(light.color) * (light.intensity * cone);
}

dvec3 arriving(const Light& light, dvec3 P)
{
    const double d = glm::distance(dvec3(light.position), P);
    const double r = light.radius;
    return emitted(light, P) *
           (light.type == LightType::Directional ? 1 : std::max(1 - d * d / (r * r), 0.0) / (1 + d * d));
}

dvec3 sumOverLights(const Scene& scene, const std::function<dvec3(const Light&)>& term)
{
    dvec3 sum(0);
    for (const Light& light : scene.lights)
        if (light.enabled)
            sum += term(light);
    return sum;
}

} // namespace lambent::test
