#include "Window.h"

#include "assets/Images.h"
#include "document/MaterialEdits.h"

#include <QAbstractButton>
#include <QComboBox>
#include <QListWidget>

namespace lambent::test {
namespace {

class MaterialWindow : public Window {
protected:
    QString picture(const QString& name, QRgb color) const
    {
        QImage image(2, 2, QImage::Format_RGB32);
        image.fill(color);
        return folder.write(name, encodePng(image));
    }

    /// A square in two materials. The one named Front covers the middle of the view.
    QString twoMaterials(const QByteArray& ofFront = {}) const
    {
        picture("skin.png", 0x00ff00);
        folder.write("two.mtl", "newmtl Back\nKd 1 0 0\nnewmtl Front\nmap_Kd skin.png\n" + ofFront);
        return folder.write("two.obj", "mtllib two.mtl\nv -1 -1 0\nv 1 -1 0\nv 0 1 0\nv 0 0 -1\nvt 0 0\nusemtl "
                                       "Front\nf 1/1 2/1 3/1\nusemtl Back\nf 1/1 2/1 4/1\n");
    }

    QString shaderShowing(const QByteArray& color) const
    {
        return folder.write("a.frag", "#version 330\n#include <lambent/maps.glsl>\nin vec2 texCoord;\nout vec4 "
                                      "c;\nvoid main() { c = vec4(" +
                                          color + ", 1); }");
    }

    testing::AssertionResult showsInMiddle(dvec3 levels) const
    {
        const auto seen = [this] {
            const QImage screen = onScreen();
            return levelsAt(screen, screen.rect().center());
        };
        eventually([&] { return static_cast<bool>(near(seen(), levels)); });
        return near(seen(), levels);
    }

    void select(const QString& material) const
    {
        field("ambient.color");
        for (QListWidget* list : window->findChildren<QListWidget*>())
            if (list->accessibleName() == "Materials")
                QTest::mouseClick(
                    list->viewport(), Qt::LeftButton, {},
                    list->visualItemRect(list->findItems(material, Qt::MatchStartsWith).at(0)).center());
    }
};

TEST_F(MaterialWindow, ListsAModelsMaterialsWithTheirMapsAndChangesOne)
{
    start({twoMaterials(), shaderShowing("texture(diffuseMap, texCoord).rgb * roughnessAt(texCoord)")});
    select("Front");
    const QString path = "model.materials.Front.material.";
    EXPECT_EQ(field(path + "maps.diffuse").findChild<QComboBox*>()->currentText(), "skin.png");
    enter(path + "roughness", "0.8");
    EXPECT_TRUE(showsInMiddle({0, 204, 0}));
    EXPECT_FALSE(scene().model.materials.contains("Back"));
    drop(field(path + "maps.diffuse"), {picture("other.png", 0x0000ff)});
    EXPECT_TRUE(showsInMiddle({0, 0, 204}));
    button("Back to the file's material").click();
    EXPECT_TRUE(scene().model.materials.empty());
    document->history().stack().undo();
    EXPECT_TRUE(showsInMiddle({0, 0, 204}));
}

TEST_F(MaterialWindow, ASetOfTexturesFillsTheSlotsInOneStep)
{
    start({shaderShowing("occlusionAt(texCoord), roughnessAt(texCoord), metallicAt(texCoord)")});
    drop(viewport(),
         {picture("rust_ORM.png", 0x3366cc), picture("rust_BaseColor.png", 0), picture("rust_Height.png", 0)});
    EXPECT_TRUE(showsInMiddle({51, 102, 204}));
    document->history().stack().undo();
    EXPECT_TRUE(scene().material == Material());
}

TEST_F(MaterialWindow, EachTextureGoesToTheMaterialThatItIsNamedAfter)
{
    folder.write("a.mtl", "newmtl Metal\nKd 1 1 1\nnewmtl Wood\nKd 1 1 1\n");
    start({folder.write(
        "a.obj", "mtllib a.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl Metal\nf 1 2 3\nusemtl Wood\nf 3 2 1\n")});
    putTextureSet(*document, {0, "Metal"},
                  {picture("Wood_Metallic.png", 0), picture("chair_wood_Metal.png", 0),
                   picture("Metal_Roughness.png", 0)});
    EXPECT_EQ(fileNameOf(scene().model.materials.at("Wood").material.maps[MapSlot::Metallic]),
              "Wood_Metallic.png");
    EXPECT_EQ(scene().model.materials.at("Metal").material.maps[MapSlot::Metallic], "");
    EXPECT_EQ(fileNameOf(scene().model.materials.at("Metal").material.maps[MapSlot::Roughness]),
              "Metal_Roughness.png");
}

TEST_F(MaterialWindow, AModelWithAPbrMaterialOpensAloneInTheShowcase)
{
    start({twoMaterials()});
    EXPECT_EQ(scene().shaders[Stage::Fragment], standardFragmentShader);
    start({twoMaterials("Pr 0.5\n")});
    EXPECT_TRUE(scene().shaders == readPreset("showcase").shaders);
}

TEST_F(MaterialWindow, TakesTheLightsAndACameraOfAModelsFile)
{
    const auto corners = std::to_array<float>({-2, 0, 0, 2, 0, 0, 0, 0, 0});
    folder.write("a.bin", QByteArray(reinterpret_cast<const char*>(corners.data()), sizeof(corners)));
    start({folder.write("a.gltf",
                        R"({"asset": {"version": "2.0"}, "buffers": [{"uri": "a.bin", "byteLength": 36}],
        "bufferViews": [{"buffer": 0, "byteLength": 36}], "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 3}],
        "extensions": {"KHR_lights_punctual": {"lights": [{"type": "point", "intensity": 50.26548}]}},
        "cameras": [{"type": "perspective", "perspective": {"yfov": 0.5, "znear": 1}}],
        "nodes": [{"mesh": 0}, {"translation": [0, 0, 4], "camera": 0, "extensions": {"KHR_lights_punctual": {"light": 0}}}]})")});
    field("model.spin");
    button("Use the file's").click();
    ASSERT_EQ(scene().lights.size(), 1);
    // It gives the middle an irradiance of pi, which shows as 1. In the scene it is 2 away.
    EXPECT_NEAR(scene().lights[0].intensity, 1 + 2 * 2, 1e-4);
    lookThroughModelCamera(*document, 0, 0);
    EXPECT_TRUE(near(scene().camera.position, {0, 0, 2}, 1e-5));
}

} // namespace
} // namespace lambent::test
