#include "scene/SceneFile.h"

#include "base/Files.h"
#include "scene/Assignment.h"
#include "scene/SceneDescription.h"
#include "support/Folder.h"

#include <gtest/gtest.h>

#include <random>

namespace lambent::test {
namespace {

class SceneFile : public testing::Test {
protected:
    Scene read(const QByteArray& text) { return readScene(folder.write("a.lambent", text), warnings); }

    QString refusal(const QByteArray& text)
    {
        try {
            read(text);
            return "accepted";
        } catch (const Failure& failure) {
            return QString(failure.what()).section("a.lambent", 1);
        }
    }

    void scramble(const Section& section, std::mt19937& random)
    {
        for (const Property& property : section.properties)
            property.set(randomValue(property.info, random));
        if (!section.append) {
            for (const Section& child : section.children)
                scramble(child, random);
            return;
        }
        section.clear();
        for (auto count = random() % 3; count > 0; --count)
            scramble(section.append(QString("maps.n%1").arg(count)), random);
    }

    PropertyValue randomValue(const PropertyInfo& info, std::mt19937& random) const
    {
        const auto number = [&] {
            return std::uniform_real_distribution(std::max(info.limits.low, -50.0F),
                                                  std::min(info.limits.high, 2000.0F))(random);
        };
        const auto choice = [&] {
            return static_cast<int>(random() % static_cast<size_t>(info.choices.size()));
        };
        if (!std::holds_alternative<std::monostate>(info.initial) && random() % 2 == 0)
            return {};
        switch (info.kind) {
        case PropertyKind::Toggle:
            return random() % 2 == 0;
        case PropertyKind::Integer:
            return static_cast<int>(number());
        case PropertyKind::Number:
            return number();
        case PropertyKind::Choice:
            return choice();
        case PropertyKind::Text:
            return QString("a \"b\"\\\n光 %1").arg(number());
        case PropertyKind::Texts:
            return QStringList(static_cast<qsizetype>(random() % 3), QString("a \"b\"\n光 %1").arg(number()));
        case PropertyKind::File:
            return !info.choices.isEmpty() && random() % 2 == 0 ? info.choices[choice()]
                                                                : folder.path("../other/é.x");
        default:
            if (info.wholeNumbers > 0)
                return glm::floor(glm::vec3(number(), number(), info.wholeNumbers > 2 ? number() : 1));
            return glm::vec3(number(), number(), number());
        }
    }

    Folder folder;
    Diagnostics warnings;
};

TEST_F(SceneFile, EveryPropertySurvivesSavingAndReading)
{
    std::mt19937 random(3);
    for (int round = 0; round < 40; ++round) {
        Scene scene;
        scramble(describe(scene), random);
        scene.uniforms = {{"fog.color", {{0.1, 1e-7, 3}}}, {"on", {{1}, true}}};
        const QByteArray text = sceneToText(scene, folder.path());
        EXPECT_TRUE(read(text) == scene) << text.constData();
        EXPECT_FALSE(text.contains(folder.path().toUtf8()));
    }
    EXPECT_EQ(listed(warnings), "");
}

TEST_F(SceneFile, HasTheDocumentedDefaults)
{
    const Scene scene = read(R"({"lambent": 1, "lights": [{}]})");
    const Light& light = scene.lights.at(0);
    EXPECT_TRUE(light.enabled && !light.shadow && light.type == LightType::Point &&
                light.space == LightSpace::World);
    EXPECT_EQ(light.color * light.intensity, glm::vec3(1));
    EXPECT_TRUE(!scene.floor && scene.props.empty() && !scene.display.srgb && !scene.material.ambient);
    EXPECT_EQ(scene.model.transform.scale, glm::vec3(1));
}

TEST_F(SceneFile, IsWrittenWithShortNumbersAndKeepsUnknownKeys)
{
    const Scene scene =
        read(R"({"lambent": 1, "fog": {"a": [1]}, "lights": [{"color": [0.1, 0.30000001, 100], "glow": 2}]})");
    EXPECT_TRUE(listed(warnings).find("warning: unknown key \"lights.0.glow\"") != std::string::npos);
    const QByteArray text = sceneToText(scene, folder.path());
    EXPECT_TRUE(text.startsWith("{\n  \"lambent\": 1,\n"));
    for (const char* part : {R"("color": [0.1, 0.3, 100])", R"("glow": 2)", R"("fog": {"a":[1]})"})
        EXPECT_TRUE(text.contains(part)) << part;
}

TEST_F(SceneFile, ReadsTheSameHoweverTheTextWasSaved)
{
    for (const TextFormat& format :
         {TextFormat{QStringConverter::Utf8, true, "\r\n"}, TextFormat{QStringConverter::Utf16LE, true}})
        EXPECT_EQ(read(encodeText("{\n\"lambent\": 1,\n\"title\": \"Größe\"}", format)).title, "Größe");
}

TEST_F(SceneFile, FaultsNameTheLineOrKey)
{
    for (const auto& [text, message] :
         {std::pair("{\n\"lambent\": 1,\n\"floor\": tru\n}", ":3:"),
          {R"({"lambent": 3})", "format version 3"},
          {"{\"lambent\": 1, // mine\n\"floor\": true}", "cannot have comments"},
          {R"({"lambent": 1, "loopBudget": 5e6})", "at most 4000000"},
          {R"({"floor": true})", "the key \"lambent\" is missing"},
          {R"({"lambent": 1, "lights": [{"type": "area"}]})",
           R"("lights.0.type" must be one of point, directional, spot, not "area")"},
          {R"({"lambent": 1, "camera": {"fov": 400}})", R"("camera.fov" must be at most 179)"},
          {R"({"lambent": 1, "material": {"diffuse": [1, 0]}})", R"("material.diffuse" must be three numbers)"},
          {R"({"lambent": 1, "model": {"source": "sphear"}})", "a file or one of sphere, cube"},
          {R"({"lambent": 1, "lights": [{}, {}, {}, {}, {}, {}, {}, {}, {}]})", "the limit is 8"}})
        EXPECT_TRUE(refusal(text).contains(message)) << refusal(text).toStdString();
}

TEST_F(SceneFile, AFaultyKeyIsFoundAtItsLine)
{
    const QString message = refusal(R"({"lambent": 1, "title": "\"radius\": {[",
        "lights": [{"radius": 2},
            {"position": [0, 1, 2],
             "radius": "far"}]})");
    EXPECT_TRUE(message.contains(":4:14: error: \"lights.1.radius\"")) << message.toStdString();
}

TEST_F(SceneFile, SetReplacesWhatIsAtAPath)
{
    Scene scene;
    scene.lights = {{.intensity = 7, .radius = 3}};
    const auto set = [&](const QString& text) {
        scene = assign(scene, parseAssignment(text).value(), "/base", warnings);
    };
    set("lights.0.position.1=9");
    set("lights.1.type=spot");
    set("uniforms.fog.color=[1,2,3]");
    set("uniforms.fog.color.2=4");
    set("textures.a.b.source=wood.png");
    set("model.materials.Glass.001.uniforms.ink=2");
    set("title=a=b");
    set("description=12");
    EXPECT_EQ(scene.lights[0].position.y, 9);
    EXPECT_EQ(scene.lights[0].intensity, 7);
    EXPECT_EQ(scene.lights.at(1).type, LightType::Spot);
    EXPECT_EQ(scene.uniforms.at("fog.color").numbers, (std::vector<double>{1, 2, 4}));
    EXPECT_EQ(scene.textures.at("a.b").source, "/base/wood.png");
    EXPECT_EQ(scene.title, "a=b");
    EXPECT_TRUE(scene.model.materials.at("Glass.001").program.uniforms.contains("ink"));

    set(R"(lights.0={"radius": 5})");
    EXPECT_EQ(scene.lights[0].intensity, 1);
    EXPECT_EQ(listed(warnings), "");
    EXPECT_THROW(set("lights.5.radius=1"), Failure);
    EXPECT_THROW(set("title.x=1"), Failure);
    EXPECT_FALSE(parseAssignment("floor"));
}

} // namespace
} // namespace lambent::test
