#include "assets/Shapes.h"
#include "base/Files.h"
#include "scene/SceneDescription.h"
#include "support/Rendering.h"

#include <QBuffer>

#include <assimp/Exporter.hpp>
#include <assimp/Importer.hpp>

#include <numbers>

namespace lambent::test {
namespace {

constexpr auto squareObj =
    "v -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nf 1/1 2/2 3/3 4/4\n";

/// Red, green over blue, gray: it looks different however it is turned or mirrored.
QByteArray cornersPng()
{
    QImage image(2, 2, QImage::Format_RGB32);
    std::ranges::copy(std::array{qRgb(255, 0, 0), qRgb(0, 255, 0), qRgb(0, 0, 255), qRgb(128, 128, 128)},
                      reinterpret_cast<QRgb*>(image.bits()));
    QBuffer png;
    image.scaled(32, 32).save(&png, "PNG");
    return png.data();
}

/// The square of squareObj, placed by `node`, with an embedded texture.
QByteArray squareGltf(const QByteArray& node)
{
    const auto floats = std::to_array<float>({-1, -1, 0, 1, -1, 0, -1, 1, 0, 1, 1, 0, 0, 1, 1, 1, 0, 0, 1, 0});
    const QByteArray data = QByteArray(reinterpret_cast<const char*>(floats.data()), sizeof(floats)).toBase64();
    return R"({"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}], "nodes": [{)" + node +
           R"("children": [1]}, {"mesh": 0}],
        "meshes": [{"primitives": [{"mode": 5, "material": 0, "attributes": {"POSITION": 0, "TEXCOORD_0": 1}}]}],
        "materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}], "textures": [{"source": 0}],
        "images": [{"uri": "data:image/png;base64,)" +
           cornersPng().toBase64() + R"("}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3"},
                      {"bufferView": 0, "byteOffset": 48, "componentType": 5126, "count": 4, "type": "VEC2"}],
        "bufferViews": [{"buffer": 0, "byteLength": 80}], "buffers": [{"byteLength": 80, "uri": "data:application/octet-stream;base64,)" +
           data + R"("}]})";
}

class Models : public Rendering {
protected:
    Models()
    {
        scene.camera.position = {0, 0, 4};
        scene.material.diffuse = glm::vec3(1);
        scene.display.srgb = true;
    }

    void expectCorners(bool upsideDown = false)
    {
        const double top = upsideDown ? -0.35 : 0.35;
        EXPECT_TRUE(near(seenAt(scene, {-0.35, top, 0}), {255, 0, 0}));
        EXPECT_TRUE(near(seenAt(scene, {0.35, top, 0}), {0, 255, 0}));
        EXPECT_TRUE(near(seenAt(scene, {0.35, -top, 0}), dvec3(128), 0));
    }

    void showNormals() { scene = sceneWith({}, "0.5 + 0.5 * normalize(worldNormal)"); }

    void SetUp() override { scene.shaders = readPreset("unlit").shaders; }

    Scene scene;
};

TEST(Shapes, EncloseTheirVolumeWithOutwardNormals)
{
    constexpr double pi = std::numbers::pi;
    const QHash<QString, double> volumes{
        {"sphere", 4 * pi / 3},
        {"cube", 3.375},
        {"plane", 0},
        {"cylinder", pi * 0.65 * 0.65 * 1.5},
        {"torus", 2 * pi * pi * 0.7 * 0.09},
        {"rounded-cube",
         std::pow(1.06, 3) + 6 * 1.06 * 1.06 * 0.22 + 3 * pi * 0.0484 * 1.06 + 4 * pi / 3 * std::pow(0.22, 3)}};
    for (const QString& name : builtInShapes()) {
        const Mesh mesh = makeShape(name, 128);
        double volume = 0;
        double leastAgreement = 1;
        for (size_t i = 0; i < mesh.indices.size(); i += 3) {
            const auto at = [&](size_t corner) { return dvec3(mesh.positions[mesh.indices[i + corner]]); };
            const dvec3 cross = glm::cross(at(1) - at(0), at(2) - at(0));
            volume += glm::dot(at(0), cross) / 6;
            leastAgreement =
                std::min(leastAgreement, glm::dot(glm::normalize(cross), dvec3(mesh.normals[mesh.indices[i]])));
        }
        EXPECT_GT(leastAgreement, 0.97) << name.toStdString();
        EXPECT_NEAR(volume, volumes.value(name, volume), 0.01) << name.toStdString();
    }
}

TEST_F(Models, FlatNormalsAreThoseOfTheTriangles)
{
    showNormals();
    scene.model.shape = {.detail = 4, .normals = Normals::Flat};
    EXPECT_TRUE(near(seenAt(scene, {0.1, 0.2, 0.7}), dvec3(127.5 + 127.5 / std::sqrt(3.0))));
}

TEST_F(Models, ATextureIsUprightOnAShapeAnObjAndAGltf)
{
    folder.write("corners.png", cornersPng());
    scene.model.shape.source =
        folder.write("square.obj", QByteArray("mtllib square.mtl\nusemtl paper\n") + squareObj);
    folder.write("square.mtl", "newmtl paper\nmap_Kd C:\\Users\\someone\\corners.png\n");
    expectCorners();
    scene.model.shape.source = folder.write("returns.obj", folder.read("square.obj").replace('\n', '\r'));
    expectCorners();
    scene.model.shape.source = folder.write("square.gltf", squareGltf({}));
    expectCorners();

    scene.textures["diffuseMap"] = {.source = folder.path("corners.png")};
    scene.model.shape.source = "cube";
    expectCorners();
    faceThePlane(scene);
    expectCorners();
    scene.textures["diffuseMap"].flip = true;
    expectCorners(true);
}

TEST_F(Models, MapsReachShadersThatReadThemAndTintThoseThatDoNot)
{
    QImage image(4, 4, QImage::Format_RGB32);
    image.fill(qRgb(153, 128, 250));
    ASSERT_TRUE(image.save(folder.path("map.png")));
    folder.write("square.mtl", "newmtl paper\nmap_Kd map.png\nmap_Bump map.png\n");
    const QString obj = folder.write("square.obj", QByteArray("mtllib square.mtl\nusemtl paper\n") + squareObj);
    for (const char* color : {"texture(normalMap, texCoord).rgb", "material.diffuse"}) {
        scene = sceneWith("#include <lambent/scene.glsl>\n#include <lambent/surface.glsl>", color);
        scene.model.shape.source = obj;
        EXPECT_TRUE(near(seenAt(scene, {0, 0, 0}), {153, 128, 250})) << color;
    }
}

TEST_F(Models, NodeTransformsAreApplied)
{
    scene.model.shape.source =
        folder.write("square.gltf", squareGltf(R"("translation": [50, 0, 0], "scale": [3, -3, 3],)"));
    expectCorners(true);
}

TEST_F(Models, PartsKeepTheirOwnColorsUntilSwitchedOff)
{
    scene.display.srgb = false;
    scene.material.diffuse = {0, 0, 1};
    folder.write("two.mtl", "newmtl left\nKd 1 0.2 0\nnewmtl right\nKd 0 0.6 0\n");
    const QString obj =
        folder.write("two.obj", "mtllib two.mtl\nv -1 -1 0\nv 0 -1 0\nv 0 1 0\nv -1 1 0\nv 1 -1 0\nv 1 1 "
                                "0\nusemtl left\nf 1 2 3 4\nusemtl right\nf 2 5 6 3\n");
    const QString ply = folder.write(
        "two.ply",
        "ply\nformat ascii 1.0\nelement vertex 6\nproperty float x\nproperty float y\nproperty float z\n"
        "property uchar red\nproperty uchar green\nproperty uchar blue\nelement face 2\nproperty list uchar "
        "int vertex_indices\nend_header\n"
        "0 -1 0 255 51 0\n0 1 0 255 51 0\n-1 0 0 255 51 0\n0 -1 0 0 153 0\n1 0 0 0 153 0\n0 1 0 0 153 0\n3 0 1 "
        "2\n3 3 4 5\n");
    for (const QString& source : {obj, ply}) {
        scene.model = {.shape = {.source = source}};
        EXPECT_TRUE(near(seenAt(scene, {-0.3, 0, 0}), {255, 51, 0}));
        EXPECT_TRUE(near(seenAt(scene, {0.3, 0, 0}), {0, 153, 0}));
        scene.display.srgb =
            source == ply; // A scanner's colors are the screen's, and must come back as they were.
        EXPECT_TRUE(near(seenAt(scene, {-0.3, 0, 0}), {255, 51, 0}));
        scene.display.srgb = false;
        scene.model.ownMaterial = false;
        EXPECT_TRUE(near(seenAt(scene, {0.3, 0, 0}), {0, 0, 255}));
    }
}

TEST_F(Models, EveryFormatGivesTheSamePicture)
{
    const QByteArray wedge = "v 0 0 0\nv 2 0 0\nv 0 1 0\nv 0 0 3\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n";
    showNormals();
    scene.model.shape.source = folder.write("wedge.obj", wedge);
    const QImage expected = render(scene);
    Assimp::Importer importer;
    const aiScene* source =
        importer.ReadFileFromMemory(wedge.constData(), static_cast<size_t>(wedge.size()), 0, "obj");
    for (const auto& [format, suffix] : {std::pair("gltf2", "gltf"),
                                         {"glb2", "glb"},
                                         {"fbxa", "fbx"},
                                         {"stl", "stl"},
                                         {"stlb", "STL"},
                                         {"plyb", "ply"},
                                         {"collada", "dae"},
                                         {"3ds", "3ds"}}) {
        scene.model = {.shape = {.source = folder.path(QString("wedge-%1.%2").arg(format, suffix))}};
        ASSERT_EQ(Assimp::Exporter().Export(source, format, scene.model.shape.source.toStdString()), AI_SUCCESS)
            << format;
        if (suffix == std::string("3ds")) { // Its z is up, and the exporter marks every face as smooth.
            scene.model.transform.rotation.x = 90;
            scene.model.shape.normals = Normals::Flat;
        }
        EXPECT_LT(meanDifference(render(scene), expected), 0.2) << format;
    }
}

TEST_F(Models, AreLitAndFramedWithoutNormalsOrFarFromTheOrigin)
{
    showNormals();
    const QByteArray facet = "solid a\nfacet normal 0 0 0\nouter loop\nvertex -1 -1 0\nvertex 1 -1 0\nvertex 0 "
                             "1 0\nendloop\nendfacet\nendsolid a\n";
    const QByteArray far =
        "v 1000000 0 1000000\nv 1005000 0 1000000\nv 1005000 5000 1000000\nv 1000000 5000 1000000\nf 1 2 3 4\n";
    for (const QString& source : {folder.write("zero.stl", facet), folder.write("far.obj", far)}) {
        scene.model.shape.source = source;
        EXPECT_TRUE(near(seenAt(scene, {0.6, -0.67, 0}), {127.5, 127.5, 255}));
        EXPECT_TRUE(
            near(seenAt(scene, {0.6, -0.75, 0}), dvec3(0))); // A corner lies on the unit sphere, at 0.707.
    }
}

TEST_F(Models, ReadTheSameHoweverTheTextWasSaved)
{
    scene.model.shape.source = folder.write("clean.obj", squareObj);
    const QImage expected = render(scene);
    for (const TextFormat& format :
         {TextFormat{QStringConverter::Utf8, true, "\r\n"}, TextFormat{QStringConverter::Utf16LE, true}}) {
        scene.model.shape.source =
            folder.write("saved.OBJ", encodeText(QString(squareObj) + "# café\n", format));
        EXPECT_EQ(meanDifference(render(scene), expected), 0);
    }
}

TEST_F(Models, FaultsAreNamed)
{
    const auto expectMessage = [&](const QString& name, const QByteArray& content, const char* message) {
        scene.model.shape.source = folder.write(name, content);
        const std::string found = listed(diagnose(scene));
        EXPECT_NE(found.find(name.toStdString() + ":1:1: " + message), std::string::npos) << found;
    };
    expectMessage("empty.obj", "", "error: the file is empty");
    expectMessage("cut.obj", QByteArray(squareObj).chopped(9), "error: the file ends in the middle of a line");
    expectMessage("nan.obj", "v 0 0 0\nv 1 nan 0\nv 0 1 0\nf 1 2 3\n", "error: line 2 lacks a number");
    expectMessage("past.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 4\n",
                  "error: the model is damaged or cut off: a face names vertex 4");
    expectMessage("cut.gltf", squareGltf({}).left(400), "error: the model is damaged or cut off");
    const QByteArray ply =
        "ply\nformat ascii 1.0\nelement vertex 3\nproperty float x\nproperty float y\nproperty float z\n"
        "element face 2\nproperty list uchar int vertex_indices\nend_header\n0 0 0\n1 0 0\n0 1 0\n3 0 1 2\n";
    expectMessage("cut.ply", ply, "error: the file holds less than its header announces");
    expectMessage("head.ply", ply.left(40), "error: the file holds less than its header announces");
    expectMessage("lines.obj", "v 0 0 0\nv 1 0 0\nv 2 1 0\nl 1 2 3\n", "error: the model has no triangles");
    expectMessage("lost.obj", QByteArray("mtllib gone.mtl\nusemtl a\n") + squareObj,
                  "warning: the material file gone.mtl is missing");
    folder.write("bare.mtl", "newmtl a\nKd 1 0 0\nmap_Kd gone.png\n");
    expectMessage("bare.obj", QByteArray("mtllib bare.mtl\nusemtl a\n") + squareObj,
                  "warning: the texture gone.png is left out");
}

} // namespace
} // namespace lambent::test
