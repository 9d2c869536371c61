#include "scene/SceneDescription.h"
#include "scene/SceneFile.h"
#include "support/Rendering.h"

#include <QDir>

namespace lambent::test {
namespace {

std::vector<std::string> presetIds()
{
    std::vector<std::string> ids;
    for (const Preset& preset : listPresets())
        ids.push_back(preset.id.toStdString());
    return ids;
}

class EveryPreset : public Rendering, public testing::WithParamInterface<std::string> {
protected:
    void expectFinite(const Scene& scene, const QString& what)
    {
        render(scene, {{33, 33}, 0, false});
        const QImage linear = renderer.readLinear();
        const std::span values(reinterpret_cast<const float*>(linear.constBits()),
                               static_cast<size_t>(linear.sizeInBytes()) / sizeof(float));
        EXPECT_TRUE(std::ranges::all_of(values, [](float value) { return std::isfinite(value); }))
            << what.toStdString();
    }

    QString id = QString::fromStdString(GetParam());
};

TEST_P(EveryPreset, IsCleanAndLooksLikeItsThumbnail)
{
    Diagnostics warnings;
    const Scene scene = readScene(presetPath(id), warnings);
    EXPECT_EQ(listed(warnings), "");
    EXPECT_TRUE(scene.display.srgb);
    EXPECT_GT(scene.description.count(". "), 0) << "It needs two or three sentences on what to try.";

    const auto small = [](const QImage& image) {
        return image.scaled(72, 54, Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
    };
    EXPECT_LT(meanDifference(small(render(scene, {{576, 432}})), small(QImage(thumbnailPath(id)))), 1.5)
        << "Run tools/pictures.";

    const Build build = renderer.build({scene});
    for (const ProgramReport& program : build.report.programs) {
        for (const auto& stage : program.source->stages.items)
            EXPECT_TRUE(!stage || stage->unit.stumbles.empty());
        for (const auto& [name, value] :
             isSketchBuffer(program.name) ? UniformValues() : valuesOf(program.name, scene).uniforms)
            EXPECT_TRUE(program.source->reads.has(name)) << name.toStdString();
    }
}

TEST_P(EveryPreset, NoEndOfAControlGivesNanOrInfinity)
{
    // The middle pixel looks straight at (0, 0, 0.75), where the first light lies on the cube.
    Scene base = awkwardScene(id);
    base.model = {.shape = {.source = "cube", .detail = 8}};
    base.camera = {.position = {0, 0, 3}};
    base.lights[0].position = {0, 0, 0.75F};
    base.environment.source = "white";
    expectFinite(base, "a light on the surface");

    Scene allLow = base;
    const BuildReport build = renderer.build({base}).report;
    for (const ProgramPlace& place : placesInUse(base)) {
        for (const glsl::Control& control : build.controlsOf(place.name)) {
            const auto [low, high] = control.range.value_or(std::pair(0, 1));
            for (const double end : {high, low}) {
                Scene scene = base;
                findProgram(scene, place.name)
                    ->uniforms[control.name]
                    .numbers.assign(control.initial.size(), end);
                expectFinite(scene, control.name);
            }
            if (control.range)
                findProgram(allLow, place.name)
                    ->uniforms[control.name]
                    .numbers.assign(control.initial.size(), 0);
        }
    }
    expectFinite(allLow, "every uniform at 0");

    for (const QString& path : QStringList{"material", "lights.3", "model"}) {
        Scene scene = base;
        const Section root = describe(scene);
        for (const Property& property : root.section(path)->properties) {
            const PropertyValue original = property.get();
            std::vector<PropertyValue> ends;
            if (property.info.kind == PropertyKind::Number)
                ends = {property.info.slider.low, property.info.slider.high};
            else if (property.info.kind == PropertyKind::Vector)
                ends = {glm::vec3(0), glm::vec3(1, 1, 0)};
            for (const PropertyValue& end : ends) {
                property.set(end);
                expectFinite(scene, path + '.' + property.info.key);
            }
            property.set(original);
        }
    }
}

INSTANTIATE_TEST_SUITE_P(, EveryPreset, testing::ValuesIn(presetIds()), [](const auto& each) {
    return QString::fromStdString(each.param).replace('-', '_').toStdString();
});

TEST(Presets, EveryFileHasItsPlaceInTheCourse)
{
    QStringList files;
    for (const Preset& preset : listPresets())
        files << preset.id + ".lambent";
    files.sort();
    EXPECT_EQ(files, QDir(presetFolder).entryList({"*.lambent"}, QDir::Files, QDir::Name));
}

} // namespace
} // namespace lambent::test
