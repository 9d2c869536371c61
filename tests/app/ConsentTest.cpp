#include "Cli.h"
#include "Coder.h"

#include "document/Saving.h"
#include "teaching/FormDialog.h"

#include <QApplication>
#include <QJsonDocument>
#include <QListWidget>
#include <QtEndian>

// No file leaves the machine, or moves to where it could, unless the user has seen it or agreed.

namespace lambent::test {
namespace {

constexpr QByteArrayView red = "#version 330\nout vec4 c;\nvoid main() { c = vec4(1, 0, 0, 1); }\n";

QByteArray redWith(const QByteArray& lines)
{
    return red.toByteArray() + lines;
}

QByteArray sceneWith(const QByteArray& shaders = {}, const QByteArray& keys = {})
{
    return R"({"lambent": 1, "shaders": {"fragment": "a.frag")" + shaders + '}' + keys + '}';
}

class Packing : public Cli {
protected:
    /// The bytes of each file in the packed scene, one after another.
    QByteArray packedFiles(const QString& inputs)
    {
        EXPECT_EQ(run("export -o out.lambent --allow-outside " + inputs), 0) << err.toStdString();
        QByteArray all;
        for (const auto& file : QJsonDocument::fromJson(folder.read("out.lambent"))["files"].toObject())
            all += file.isString() ? file.toString().toUtf8()
                                   : QByteArray::fromBase64(file.toObject()["base64"].toString().toLatin1());
        return all;
    }
};

TEST_F(Packing, AHiddenOrUnusedFileInTheScenesFolderNeedsConsent)
{
    ASSERT_EQ(run("render unlit --size 8x8 -o photo.png"), 0);
    folder.write(".keys/token", "// secret");
    folder.write("notes.txt", "// secret");
    folder.write("m.obj", "mtllib notes.txt\nv -1 -1 0\nv 1 -1 0\nv 0 1 0\nf 1 2 3\n");
    ASSERT_TRUE(QFile::link(folder.path(".keys/token"), folder.path("link.glsl")));
    struct Row {
        QByteArray lines;
        QByteArray scene;
        QString complaint;
    };
    for (const auto& [lines, scene, complaint] :
         {Row{"#if 0\n#include \".keys/token\"\n#endif", sceneWith(), "token (hidden)"},
          {"#include \".keys/token\"", sceneWith(), "token (hidden)"},
          {"#include \"link.glsl\"", sceneWith(), "token, hidden)"},
          {"#if 0\n#include \"notes.txt\"\n#endif", sceneWith(), "notes.txt (not used"},
          {{}, sceneWith(R"(, "common": "notes.txt")"), "notes.txt (not used"},
          {{}, sceneWith({}, R"(, "textures": {"unread": "photo.png"})"), "photo.png (not used"},
          {{}, sceneWith({}, R"(, "environment": {"source": "photo.png"})"), "photo.png (not used"},
          {"in vec3 worldNormal;", sceneWith({}, R"(, "model": {"source": "m.obj"})"),
           "notes.txt (not used"}}) {
        folder.write("a.frag", scene.contains("common") ? red.toByteArray() : redWith(lines));
        folder.write("a.lambent", scene);
        EXPECT_EQ(run("export a.lambent -o out.lambent"), 1) << complaint.toStdString();
        EXPECT_TRUE(err.contains(complaint)) << err.toStdString();
        EXPECT_FALSE(QFile::exists(folder.path("out.lambent")));
    }
}

TEST_F(Packing, AnUnusedFileHoldsUpOnlyTheExportsThatWouldCarryIt)
{
    folder.write("a.frag", redWith("#ifdef FOG\n#include \"fog.glsl\"\n#endif"));
    folder.write("fog.glsl", "// fog");
    for (const char* output : {"a.png", "a.html", "a.glsl"})
        EXPECT_EQ(run(QString("export a.frag --size 8x8 -o ") + output), 0) << err.toStdString();
    EXPECT_TRUE(packedFiles("a.frag").contains("// fog"));
    EXPECT_EQ(run("export out.lambent -o again.lambent"), 0) << "It came with the scene.";
}

TEST_F(Packing, AHandOutDoesNotCarryAPictureFromOutsideAsItsTarget)
{
    ASSERT_EQ(run("render unlit --size 8x8 -o photo.png"), 0);
    folder.write("in/a.frag", red.toByteArray());
    folder.write("in/case.lambent", R"({"lambent": 1})");
    folder.write(
        "in/a.lambent",
        sceneWith(
            {},
            R"(, "exercise": {"trials": [{"name": "x", "scene": "case.lambent", "target": "../photo.png"}]})"));
    EXPECT_EQ(run("export in/a.lambent -o out.lambent"), 1);
    EXPECT_TRUE(err.contains("photo.png (outside")) << err.toStdString();
}

TEST_F(Packing, NoAbsolutePathStaysInAShader)
{
    folder.write(
        "a.frag",
        redWith("#if 0\n#include \"/home/ann/lib/gone.glsl\"\n#include \"C:\\Users\\ann\\gone.glsl\"\n"
                "#iChannel0 \"file:///home/ann/wood.png\"\n#endif\n// #include \"/home/ann/old.glsl\"\n"));
    const QByteArray packed = packedFiles("a.frag");
    EXPECT_FALSE(packed.contains("home") || packed.contains("Users")) << packed.toStdString();
    EXPECT_TRUE(packed.contains("#include \"gone.glsl\"") && packed.contains("// #include \"old.glsl\""));

    folder.write("b.frag",
                 "#version 330\nout vec4 c;\n// #include \"/home/ann/old.glsl\"\nvoid main() { c = vec4(1); }");
    for (const QString output : {"flat.glsl", "page.html"}) {
        ASSERT_EQ(run("export b.frag -o " + output), 0) << err.toStdString();
        const QByteArray written = folder.read(output);
        EXPECT_TRUE(written.contains("old.glsl") && !written.contains("home/ann")) << output.toStdString();
    }
}

TEST_F(Packing, NoAbsolutePathStaysInAGltfOrGlb)
{
    folder.write("a.frag", "#version 330\n#include <lambent/surface.glsl>\nin vec2 texCoord; out vec4 c; void "
                           "main() { c = texture(diffuseMap, texCoord); }");
    QImage blue(2, 2, QImage::Format_RGB32);
    blue.fill(Qt::blue);
    blue.save(folder.path("sky blue.png"));
    const auto floats = std::to_array<float>({-1, -1, 0, 1, -1, 0, 0, 1, 0, 0, 0, 1, 0, 0, 1});
    QByteArray json =
        R"({"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0], "extras": {"from": "\/home\/ann\/a.blend"}}], "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"material": 0, "attributes": {"POSITION": 0, "TEXCOORD_0": 1}}]}],
        "materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}], "textures": [{"source": 0}],
        "images": [{"name": "C:\\Users\\ann\\sky blue.png", "uri": "/home/ann/sky%20blue.png"}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}, {"bufferView": 0, "byteOffset": 36, "componentType": 5126, "count": 3, "type": "VEC2"}],
        "bufferViews": [{"buffer": 0, "byteLength": 60}], "buffers": [{"byteLength": 60, "uri": "m.bin"}]})";
    const QByteArray numbers(reinterpret_cast<const char*>(floats.data()), sizeof(floats));
    folder.write("m.bin", numbers);
    folder.write("m.gltf", json);
    json.replace(R"(, "uri": "m.bin")", "").append((4 - json.size() % 4) % 4, ' ');
    const auto word = [](qsizetype number) {
        QByteArray bytes(4, '\0');
        qToLittleEndian(static_cast<quint32>(number), bytes.data());
        return bytes;
    };
    folder.write("m.glb", "glTF" + word(2) + word(28 + json.size() + numbers.size()) + word(json.size()) +
                              "JSON" + json + word(numbers.size()) + QByteArray("BIN\0", 4) + numbers);
    for (const QString model : {"m.gltf", "m.glb"}) {
        EXPECT_FALSE(packedFiles("a.frag " + model).contains("ann")) << model.toStdString();
        EXPECT_EQ(rendered("out.lambent"), dvec3(0, 0, 255));
    }
}

class Sharing : public Coder {
protected:
    Sharing()
    {
        folder.write(".private/notes.txt", "// secret");
        folder.write("got/here/a.frag", red.toByteArray());
    }
};

TEST_F(Sharing, SaveAsAsksBeforeItCopiesWhatAnExportWouldRefuse)
{
    start({folder.write("got/here/a.lambent", sceneWith(R"(, "common": "../../.private/notes.txt")"))});
    answer(folder.path("mine.lambent"));
    answer("Cancel");
    action("Save As…").trigger();
    ASSERT_EQ(asked.size(), 2);
    EXPECT_TRUE(asked.last().contains("notes.txt (outside"));
    EXPECT_EQ(QDir(folder.path()).entryList(QDir::AllEntries | QDir::NoDotAndDotDot), QStringList{"got"});
}

TEST_F(Sharing, SavingAnExerciseAsksBeforeItPacks)
{
    start({"exercise-sunlight"});
    editor().moveCursor(QTextCursor::End);
    editor().insertPlainText("\n#if 0\n#include \"" + folder.path(".private/notes.txt") + "\"\n#endif\n");
    EXPECT_TRUE(risksOfSaving(*document, folder.path("got/hand-in.lambent")).join(' ').contains("notes.txt"));
}

TEST_F(Sharing, ALessonDoesNotSlipAHiddenFileIntoTheStudentsWork)
{
    folder.write("a.frag", redWith("#if 0\n#include \".private/notes.txt\"\n#endif"));
    folder.write("a.lambent", sceneWith());
    start({folder.write("a.md", "# A\n## B\n```lambent\nscene: a.lambent\n```\n")});
    EXPECT_TRUE(
        risksOfSaving(*document, folder.path("got/mine.lambent")).join(' ').contains("notes.txt (hidden)"));
}

TEST_F(Sharing, TheExportDialogListsWhatGoesIn)
{
    folder.write("got/here/fog.glsl", "// fog");
    folder.write("got/here/a.frag", redWith("#ifdef FOG\n#include \"fog.glsl\"\n#endif"));
    start({folder.write("got/here/a.lambent", sceneWith())});
    action("Packed Scene, to Hand Out or In…").trigger();
    auto* form = qobject_cast<FormDialog*>(QApplication::activeModalWidget());
    ASSERT_TRUE(form);
    const QListWidget& list = *form->findChild<QListWidget*>();
    ASSERT_EQ(list.count(), 2);
    EXPECT_EQ(list.item(0)->text(), "fog.glsl – not used by the picture");
    EXPECT_EQ(list.item(1)->text(), "a.frag");
    answer(folder.path("out.lambent"));
    answer("Include them");
    form->accept();
    EXPECT_TRUE(asked.last().contains("fog.glsl") && folder.read("out.lambent").contains("// fog"));
}

} // namespace
} // namespace lambent::test
