#include "assets/Images.h"
#include "assets/Rig.h"
#include "support/Rendering.h"

#include <QDataStream>

#include <tinyexr.h>
#include <webp/encode.h>

#include <numbers>

namespace lambent::test {
namespace {

class ModelFormats : public Rendering {
protected:
    Mesh read(const QString& name, const QByteArray& content)
    {
        const Asset asset = loadAsset(folder.write(name, content), AssetKind::Model);
        messages = listed(asset.diagnostics);
        EXPECT_TRUE(asset.mesh) << messages;
        return asset.mesh ? *asset.mesh : Mesh();
    }

    /// Seen along z. A triangle that faces away counts as negative unless `isUnsigned` is set.
    static double areaOf(const Mesh& mesh, bool isUnsigned = false)
    {
        double area = 0;
        for (size_t i = 0; i < mesh.indices.size(); i += 3) {
            const glm::vec3 a = mesh.positions[mesh.indices[i]];
            const double own =
                glm::cross(mesh.positions[mesh.indices[i + 1]] - a, mesh.positions[mesh.indices[i + 2]] - a).z /
                2;
            area += isUnsigned ? std::abs(own) : own;
        }
        return area;
    }

    template <class Write>
    static QByteArray littleEndian(Write write)
    {
        QByteArray bytes;
        QDataStream stream(&bytes, QIODevice::WriteOnly);
        stream.setByteOrder(QDataStream::LittleEndian);
        stream.setFloatingPointPrecision(QDataStream::SinglePrecision);
        write(stream);
        return bytes;
    }

    std::string messages;
};

TEST_F(ModelFormats, AnObjIsReadAsPeopleTypeIt)
{
    const Mesh clean = read("clean.obj", "v -1 -1 0\nv 0.5 -1 0\nv 0.5 1 0\nf 1 2 3\n");
    for (const char* text : {"  v -1 -1 0\n\tv .5 -1 0\nv +.5 1 0\n  f 1 2 3\n",
                             "v -1 -1 0\nv 0,5 -1 0\nv 0,5 1 0\nf -3 -2 -1 # last",
                             "v -1 -1 0 # a\r\nv 5e-1 -1 \\\r\n 0\r\nv 0.5 1 0\r\nf 1 2 3\r\n",
                             "v -1 -1 0\rv 0.5 -1 0\rv 0.5 1 0\rf 1 2 3\r",
                             "v -1 -1 0\nv 0.5 -1 0\nv 0.5 1 0\nvn nan nan nan\nf 1//1 2//1 3//1\n"}) {
        const Mesh mesh = read("typed.obj", text);
        EXPECT_TRUE(mesh.positions == clean.positions && mesh.normals == clean.normals) << text;
        EXPECT_EQ(messages, "");
    }
    read("more.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\nl 1 2\n");
    EXPECT_NE(messages.find("drawn without its lines"), std::string::npos);
}

TEST_F(ModelFormats, AConcaveFaceIsCoveredOnceAndSoIsOneOfHundredsOfCorners)
{
    // An arrowhead, from each of its corners. Its area is 2.25, and the fit divides that by a squared radius
    // of 3.25.
    for (const char* face : {"1 2 3 4", "2 3 4 1", "3 4 1 2", "4 1 2 3"})
        EXPECT_NEAR(areaOf(read("arrow.obj", "v 0 0 0\nv 1.5 -0.5 0\nv 0 1.5 0\nv -1.5 -0.5 0\nf " +
                                                 QByteArray(face) + '\n'),
                           true),
                    2.25 / 3.25, 1e-5);
    QByteArray disk;
    QByteArray face = "f";
    for (int i = 0; i < 600; ++i) {
        const double angle = 2 * std::numbers::pi * i / 600;
        disk += "v " + QByteArray::number(std::cos(angle)) + ' ' + QByteArray::number(std::sin(angle)) + " 0\n";
        face += ' ' + QByteArray::number(i + 1);
    }
    EXPECT_NEAR(areaOf(read("disk.obj", disk + face + '\n')), std::numbers::pi, 1e-3);
}

TEST_F(ModelFormats, MaterialsAreFoundInAnyLibraryUnderAnyNameAndLetterCase)
{
    QImage red(1, 1, QImage::Format_RGB32);
    red.fill(Qt::red);
    folder.write("Maps/Red One.png", encodePng(red));
    folder.write("first.mtl", "newmtl Material #25\nKd 0.25\n");
    folder.write("second one.mtl", "newmtl b\nMap_Kd -s 2 3 1 -o 0.5 0 0 maps\\RED one.PNG\nd 0.5\n");
    const Mesh mesh =
        read("a.obj", "mtllib FIRST.mtl second one.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 1 1\n"
                      "usemtl b\nf 1/1 2/1 3/1\nusemtl Material #25\nf 1/1 2/1 3/1\nusemtl b\nf 3/1 2/1 1/1\n");
    ASSERT_EQ(mesh.parts.size(), 2U);
    EXPECT_EQ(mesh.materialOf(mesh.parts[0]).name, "Material #25");
    EXPECT_EQ(mesh.materialOf(mesh.parts[0]).diffuse, glm::vec3(0.25F));
    EXPECT_EQ(mesh.parts[1].indexCount, 6U);
    EXPECT_EQ(mesh.materialOf(mesh.parts[1]).maps.at(MapSlot::Diffuse).average, glm::vec3(1, 0, 0));
    EXPECT_EQ(mesh.texCoords[mesh.indices.front()], glm::vec2(1));
    EXPECT_EQ(mesh.texCoords[mesh.indices.back()], glm::vec2(2.5F, 3));
    EXPECT_EQ(mesh.materialOf(mesh.parts[1]).opacity, 0.5F);
}

TEST_F(ModelFormats, EachSideOfAMirroredSeamHasItsOwnTangents)
{
    const Mesh mesh =
        read("seam.obj",
             "v -1 0 0\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nvt 1 0\nvt 1 1\nf 1/1 2/2 4/3\nf 2/2 3/1 4/3\n");
    for (size_t corner = 0; corner < mesh.indices.size(); ++corner)
        EXPECT_EQ(mesh.tangents[mesh.indices[corner]],
                  corner < 3 ? glm::vec4(1, 0, 0, 1) : glm::vec4(-1, 0, 0, -1));
}

TEST_F(ModelFormats, AnStlMayHaveWrongNormalsAndBytesAfterItsTriangles)
{
    const Mesh mesh = read("a.stl", QByteArray("solid, as some binary files begin").leftJustified(80) +
                                        littleEndian([](QDataStream& out) {
                                            out << quint32{1};
                                            for (const int number : {0, 0, -1, 0, 0, 0, 1, 0, 0, 0, 1, 0})
                                                out << static_cast<float>(number);
                                            out << quint16{0} << quint32{7};
                                        }));
    EXPECT_EQ(mesh.normals, std::vector(3, glm::vec3(0, 0, 1)));
}

TEST_F(ModelFormats, ABinaryPlysDataMayBeginWithALineFeed)
{
    const Mesh mesh = read("a.ply", "ply\nformat binary_little_endian 1.0\nelement vertex 3\nproperty float "
                                    "x\nproperty float y\nproperty float z\n"
                                    "element face 1\nproperty list uchar int vertex_indices\nend_header\n" +
                                        littleEndian([](QDataStream& out) {
                                            out << quint32{'\n'}; // As a float, this is all but 0.
                                            for (const int number : {0, 0, 2, 0, 0, 0, 2, 0})
                                                out << static_cast<float>(number);
                                            out << quint8{3} << 0 << 1 << 2;
                                        }));
    EXPECT_NEAR(areaOf(mesh), 1, 1e-5);
}

TEST_F(ModelFormats, PicturesKeepTheirDepthAndWhichWayIsUp)
{
    QImage deep(1, 1, QImage::Format_Grayscale16);
    deep.fill(QColor::fromRgba64(33'000, 33'000, 33'000));
    const auto* stored = reinterpret_cast<const quint16*>(deep.constBits());
    Scene scene;
    scene.textures["picture"].source = folder.write("deep.png", encodePng(deep));
    scene.textures["picture"].content = TextureContent::Data;
    scene.shaders[Stage::Fragment] = folder.write(
        "a.frag", "#version 330\nuniform sampler2D picture;\nout vec4 o;\nvoid main() { o = "
                  "vec4(mod(round(65535.0 * texelFetch(picture, ivec2(0), 0).r), 256.0) / 255.0); }");
    EXPECT_NEAR(levelsAt(render(scene), {5, 5}).r, *stored % 256, 0.5);

    const QImage upward = decodeImage(QByteArray("#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n+Y 2 +X 1\n") +
                                          "\x80\x01\x01\x81\x80\x01\x01\x83",
                                      {});
    EXPECT_EQ(reinterpret_cast<const float*>(upward.constBits())[0], 4);

    const std::array<float, 3> light{1e6F, 0.5F, 2};
    ASSERT_EQ(SaveEXR(light.data(), 1, 1, 3, 0, qPrintable(folder.path("a.exr")), nullptr), TINYEXR_SUCCESS);
    const QImage exr = readImage(folder.path("a.exr"));
    EXPECT_EQ(*reinterpret_cast<const glm::vec4*>(exr.constBits()), glm::vec4(1e6F, 0.5F, 2, 1));
    EXPECT_THROW(decodeImage(folder.read("a.exr").left(100), {}), Failure);

    const std::array<uchar, 3> color{10, 20, 30};
    uchar* encoded = nullptr;
    const size_t length = WebPEncodeLosslessRGB(color.data(), 1, 1, 3, &encoded);
    const QByteArray webp(reinterpret_cast<const char*>(encoded), static_cast<qsizetype>(length));
    WebPFree(encoded);
    EXPECT_EQ(decodeImage(webp, {}).pixel(0, 0), qRgb(10, 20, 30));
    EXPECT_THROW(decodeImage(webp.left(20), {}), Failure);
}

TEST_F(ModelFormats, ASkyBrighterThanHalfFloatsKeepsItsLight)
{
    // Each texel is 2 to the power of 20.
    Scene scene;
    scene.environment.source = folder.write("sun.hdr", "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 2 +X 4\n" +
                                                           QByteArray("\x80\x80\x80\x95").repeated(8));
    scene.shaders[Stage::Fragment] =
        folder.write("a.frag", "#version 330\n#include <lambent/environment.glsl>\nout vec4 o;\nvoid main() { "
                               "o = vec4(0.4 * diffuseEnvironment(vec3(0, 1, 0)) / exp2(20.0), 1); }");
    EXPECT_TRUE(near(levelsAt(render(scene), {5, 5}), dvec3(102)));
}

TEST_F(ModelFormats, AnObjThatIsReadInPiecesKeepsItsIndicesColorsMaterialsAndLineNumbers)
{
    const QByteArray filler = QByteArray("# " + QByteArray(997, 'x') + '\n').repeated(3000);
    const QByteArray text = "usemtl first\nv -1 -1 0 1 0 0\nv 1 -1 0 0 1 0\n" + filler +
                            "v 1 1 0 0 0 1\nf -3 -2 -1\nusemtl second\nv -1 1 0 1 1 1\nf 1 -2 4\n";
    const Mesh mesh = read("long.obj", text);
    EXPECT_NEAR(areaOf(mesh), 2, 1e-5);
    EXPECT_EQ(mesh.materialNames(), (QStringList{"first", "second"}));
    EXPECT_EQ(mesh.colors.at(mesh.indices[2]), glm::vec4(0, 0, 1, 1));
    EXPECT_NE(listed(loadAsset(folder.write("bad.obj", text + "v 1 x 1\n"), AssetKind::Model).diagnostics)
                  .find("line 3009 "),
              std::string::npos);
}

TEST_F(ModelFormats, AColladaSkinFollowsItsJoint)
{
    const auto source = [](const QByteArray& id, const QByteArray& numbers, int count, int stride,
                           const QByteArray& parameters) {
        return "<source id='" + id + "'><float_array id='" + id + "-a' count='" +
               QByteArray::number(count * stride) + "'>" + numbers +
               "</float_array><technique_common><accessor source='#" + id + "-a' count='" +
               QByteArray::number(count) + "' stride='" + QByteArray::number(stride) + "'>" + parameters +
               "</accessor></technique_common></source>";
    };
    const QByteArray still = "1 0 0 0 0 1 0 0 0 0 1 0 0 0 0 1 ";
    const QByteArray matrix = "<param name='TRANSFORM' type='float4x4'/>";
    const QByteArray number = "<param name='TIME' type='float'/>";
    const Mesh mesh = read(
        "skin.dae",
        "<COLLADA version='1.4.1'><library_geometries><geometry id='g'><mesh>" +
            source(
                "p", "-1 0 0 1 0 0 0 1 0 0 -1 0", 4, 3,
                "<param name='X' type='float'/><param name='Y' type='float'/><param name='Z' type='float'/>") +
            "<vertices id='v'><input semantic='POSITION' source='#p'/></vertices><triangles count='2'><input "
            "semantic='VERTEX' source='#v' offset='0'/>"
            "<p>0 1 2 1 0 "
            "3</p></triangles></mesh></geometry></library_geometries><library_controllers><controller "
            "id='c'><skin source='#g'>"
            "<source id='n'><Name_array id='n-a' count='2'>root tip</Name_array><technique_common><accessor "
            "source='#n-a' count='2'>"
            "<param name='JOINT' type='name'/></accessor></technique_common></source>" +
            source("b", still + still, 2, 16, matrix) + source("w", "1", 1, 1, number) +
            "<joints><input semantic='JOINT' source='#n'/><input semantic='INV_BIND_MATRIX' "
            "source='#b'/></joints><vertex_weights count='4'>"
            "<input semantic='JOINT' source='#n' offset='0'/><input semantic='WEIGHT' source='#w' "
            "offset='1'/><vcount>1 1 1 1</vcount>"
            "<v>0 0 0 0 1 0 0 "
            "0</v></vertex_weights></skin></controller></library_controllers><library_animations><animation "
            "id='a'>" +
            source("t", "0 2", 2, 1, number) +
            source("o", still + "1 0 0 0 0 1 0 0 0 0 1 4 0 0 0 1", 2, 16, matrix) +
            "<sampler id='s'><input semantic='INPUT' source='#t'/><input semantic='OUTPUT' "
            "source='#o'/></sampler><channel source='#s' target='tip/m'/>"
            "</animation></library_animations><library_visual_scenes><visual_scene id='all'><node id='root' "
            "sid='root' type='JOINT'>"
            "<node id='tip' sid='tip' type='JOINT'><matrix sid='m'>" +
            still +
            "</matrix></node></node><node id='body'><instance_controller url='#c'/></node>"
            "</visual_scene></library_visual_scenes><scene><instance_visual_scene "
            "url='#all'/></scene></COLLADA>");
    ASSERT_TRUE(mesh.rig) << messages;
    Mesh posed = mesh;
    mesh.rig->pose(posed, mesh.rig->clipFor({}), 0.5);
    EXPECT_TRUE(near(posed.positions[posed.indices[1]], {1, 0, 0}, 1e-5));
    EXPECT_TRUE(near(posed.positions[posed.indices[2]], {0, 1, 1}, 1e-5));
}

} // namespace
} // namespace lambent::test
