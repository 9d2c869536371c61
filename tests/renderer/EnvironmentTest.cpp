#include "support/Rendering.h"

#include <numbers>

namespace lambent::test {
namespace {

class Environments : public Rendering {
protected:
    /// A panorama whose color in each direction is given.
    QString panorama(const std::function<dvec3(dvec3)>& color)
    {
        QImage image(256, 128, QImage::Format_RGB32);
        for (int y = 0; y < image.height(); ++y) {
            for (int x = 0; x < image.width(); ++x) {
                const double turn = ((x + 0.5) / image.width() - 0.5) * 2 * std::numbers::pi;
                const double down = (y + 0.5) / image.height() * std::numbers::pi;
                const glm::ivec3 levels =
                    glm::round(255.0 * color({std::sin(turn) * std::sin(down), std::cos(down),
                                              -std::cos(turn) * std::sin(down)}));
                image.setPixel(x, y, qRgb(levels.r, levels.g, levels.b));
            }
        }
        EXPECT_TRUE(image.save(folder.path("panorama.png")));
        return folder.path("panorama.png");
    }

    static dvec3 gradient(dvec3 direction) { return 0.5 + 0.5 * direction; }

    Scene sphereIn(const QString& preset, const QString& source)
    {
        Scene scene;
        scene.shaders = readPreset(preset).shaders;
        scene.camera = {.position = {1, 1.5F, 3}};
        scene.lights.clear();
        scene.material = {.diffuse = glm::vec3(1), .specular = glm::vec3(0)};
        scene.environment.source = source;
        return scene;
    }
};

TEST_F(Environments, AmbientCubemapIsTheCosineConvolution)
{
    // The cosine lobe keeps two thirds of a linear gradient.
    Scene scene = sphereIn("ambient-cubemap", panorama(gradient));
    EXPECT_LT(
        compareWithFormula(render(scene), scene, [](const SurfacePoint& s) { return 0.5 + s.N / 3.0; }).mean,
        1);

    scene.environment.rotation = 90;
    scene.environment.intensity = 0.5F;
    EXPECT_LT(compareWithFormula(render(scene), scene,
                                 [](const SurfacePoint& s) { return 0.25 + dvec3(-s.N.z, s.N.y, s.N.x) / 6.0; })
                  .mean,
              1);
}

TEST_F(Environments, MirrorReflectsMatteScattersAndBlackAbsorbs)
{
    Scene scene = sphereIn("mirror-and-matte", panorama(gradient));
    EXPECT_LT(
        compareWithFormula(render(scene), scene, [](const SurfacePoint& s) { return 0.5 + s.N / 3.0; }).mean,
        1);
    scene.material = {.diffuse = glm::vec3(0), .specular = glm::vec3(1)};
    EXPECT_LT(compareWithFormula(render(scene), scene,
                                 [](const SurfacePoint& s) { return gradient(glm::reflect(-s.V, s.N)); })
                  .mean,
              1.5);
    scene.material.specular = glm::vec3(0);
    EXPECT_TRUE(near(seenAt(scene, {0, 0, 0}), dvec3(0)));
}

TEST_F(Environments, WhitePbrSphereInAWhiteWorldGainsNoEnergy)
{
    Scene scene = sphereIn("pbr", "white");
    scene.display.exposure = -1; // So that a gain would show.
    for (const float roughness : {0.0F, 0.1F, 0.5F, 1.0F}) {
        for (const float metallic : {0.0F, 0.5F, 1.0F}) {
            scene.material.roughness = roughness;
            scene.material.metallic = metallic;
            const QImage image = render(scene);
            double brightest = 0;
            for (int y = 0; y < size.height(); ++y)
                for (int x = 0; x < size.width(); ++x)
                    brightest = std::max(brightest, levelsAt(image, {x, y}).g);
            EXPECT_LE(brightest, 128) << roughness << ' ' << metallic;
            // Only rough metal loses any, to the bounces between facets that the model leaves out.
            if (metallic == 0 || roughness == 0) {
                EXPECT_TRUE(near(levelsAt(image, {80, 60}), dvec3(127.5), metallic == 0.5F ? 33 : 1));
            }
        }
    }
}

TEST_F(Environments, RougherReflectionsAreBlurredMore)
{
    Scene scene = sceneWith("#include <lambent/environment.glsl>\nuniform float rough;",
                            "glossyEnvironment(vec3(0, 1, 0), rough)");
    scene.environment.source = panorama(gradient);
    double previous = 256;
    for (const double roughness : {0.0, 0.4, 0.7, 1.0}) {
        scene.uniforms["rough"] = {{roughness}};
        const double green = seenAt(scene, {0, 0, 1}).g;
        EXPECT_LT(green, previous);
        previous = green;
    }
    // At a roughness of 1 the lobe is the cosine.
    EXPECT_NEAR(previous, 255 * (0.5 + 1.0 / 3), 5);
}

TEST_F(Environments, GlassRefractsAndAbsorbsExponentially)
{
    Scene scene = sphereIn("glass", "white");
    scene.uniforms = {{"tint", {{0.5, 0.8, 1}}}, {"density", {{1}}}};
    const dvec3 afterTwoUnits(0.25, 0.64, 1);
    EXPECT_TRUE(near(seenAt(scene, {0, 0, 0}), 255.0 * (0.04 + 0.96 * 0.96 * afterTwoUnits)));

    // A ball turns a ray toward its axis by twice the difference of the two angles of Snell's law.
    scene = sphereIn("glass", panorama(gradient));
    scene.uniforms["density"] = {{0}};
    const Mismatch mismatch = compareWithFormula(render(scene), scene, [](const SurfacePoint& s) {
        const double outer = std::acos(glm::dot(s.N, s.V));
        const double turn = 2 * (outer - std::asin(std::sin(outer) / 1.5));
        const dvec3 inward = glm::normalize(s.V * glm::dot(s.N, s.V) - s.N);
        const double inner = outer - turn / 2;
        const double F = (std::pow(std::sin(outer - inner) / std::sin(outer + inner), 2) +
                          std::pow(std::tan(outer - inner) / std::tan(outer + inner), 2)) /
                         2;
        return F * gradient(glm::reflect(-s.V, s.N)) +
               (1 - F) * (1 - F) * gradient(-s.V * std::cos(turn) + inward * std::sin(turn));
    });
    EXPECT_LT(mismatch.mean, 1.5);
}

TEST_F(Environments, BackgroundShowsWhatLiesAlongEachRay)
{
    Scene scene = sphereIn("phong", panorama(gradient));
    EXPECT_TRUE(near(levelsAt(render(scene), {5, 9}), dvec3(0)));
    scene.environment.background = true;
    const QImage image = render(scene);
    for (const QPoint& pixel : {QPoint(5, 9), QPoint(150, 110)})
        EXPECT_TRUE(near(levelsAt(image, pixel), 255.0 * gradient(rayThrough(scene.camera, size, pixel)), 2));
}

TEST_F(Environments, SixFacesFeedAUsersOwnCubeSampler)
{
    Scene scene = sceneWith("uniform samplerCube sky;\nuniform vec3 along;", "texture(sky, along).rgb");
    scene.environment.source = "faces";
    for (size_t face = 0; face < 6; ++face) {
        QImage image(8, 8, QImage::Format_RGB32);
        image.fill(qRgb(40 * static_cast<int>(face), 0, 0));
        std::fill_n(reinterpret_cast<QRgb*>(image.bits()), 32,
                    qRgb(40 * static_cast<int>(face), 255, 0)); // The top half.
        ASSERT_TRUE(image.save(scene.environment.faces[face] = folder.path(QString("%1.png").arg(face))));
    }
    for (const auto& [along, expected] : {std::pair(dvec3(1, 0.5, 0), dvec3(0, 255, 0)),
                                          {{-1, -0.5, 0}, {40, 0, 0}},
                                          {{0, 1, 0.5}, {80, 0, 0}},
                                          {{0, 0.5, -1}, {200, 255, 0}}}) {
        scene.uniforms["along"] = {{along.x, along.y, along.z}};
        EXPECT_TRUE(near(seenAt(scene, {0, 0, 1}), expected));
    }
    ASSERT_TRUE(QImage(8, 4, QImage::Format_Mono).save(scene.environment.faces[3]));
    EXPECT_NE(listed(diagnose(scene)).find("3.png:1:1: error: an environment's six faces must be square"),
              std::string::npos);
}

} // namespace
} // namespace lambent::test
