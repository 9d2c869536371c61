#include "Window.h"

#include <QDirIterator>
#include <QLabel>
#include <QTcpServer>

#include <sys/stat.h>

namespace lambent::test {
namespace {

using namespace Qt::StringLiterals;

class ForeignScenes : public Window {
protected:
    QMap<QString, QByteArray> contents() const
    {
        QMap<QString, QByteArray> found;
        for (QDirIterator files(folder.path(), QDir::Files | QDir::Hidden, QDirIterator::Subdirectories);
             files.hasNext();) {
            const QString name = QDir(folder.path()).relativeFilePath(files.next());
            found[name] = folder.read(name);
        }
        return found;
    }
};

TEST_F(ForeignScenes, ReachNoNetworkAndWaitForNoPipe)
{
    QTcpServer server;
    ASSERT_TRUE(server.listen(QHostAddress::LocalHost));
    const QByteArray url = "http://127.0.0.1:" + QByteArray::number(server.serverPort());
    ASSERT_EQ(mkfifo(QFile::encodeName(folder.path("pipe.png")).constData(), 0600), 0);
    folder.write("a.frag",
                 "#version 330 core\n#include \"URL/a.glsl\"\n#include \"pipe.png\"\n"_ba.replace("URL", url));
    folder.write("a.gltf", R"({"asset": {"version": "2.0"}, "buffers": [{"uri": "URL/a.bin", "byteLength": 36}],
        "bufferViews": [{"buffer": 0, "byteLength": 36}], "nodes": [{"mesh": 0}], "scenes": [{"nodes": [0]}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}], "scene": 0})"_ba.replace("URL", url));
    start({folder.write("a.lambent", R"({"lambent": 1, "description": "<img src='URL/a.png'>",
        "shaders": {"fragment": "a.frag"}, "model": {"source": "a.gltf"},
        "textures": {"a": {"source": "URL/a.png"}, "b": {"source": "pipe.png"}}})"_ba.replace("URL", url))},
          false);
    ASSERT_TRUE(eventually([&] {
        const std::string found = listed(window->preview().problems());
        return std::ranges::all_of(std::array{"a.frag:2:", "a.gltf:", "/a.png:", "pipe.png:"},
                                   [&](const char* place) { return found.find(place) != std::string::npos; });
    })) << listed(window->preview().problems());
    EXPECT_FALSE(server.waitForNewConnection(0));
}

TEST_F(ForeignScenes, WriteNothingThatTheUserHasNotEdited)
{
    folder.write("home/notes.txt", "private");
    folder.write("theirs/a.frag",
                 "#version 330 core\n#include \"../home/notes.txt\"\n#include \"../home/new.glsl\"");
    const QString path = folder.write("theirs/a.lambent", R"({"lambent": 1, "title": "../../home/<b>title",
        "shaders": {"fragment": "a.frag", "geometry": "../home/missing.geom"}})");
    auto before = contents();
    start({path}, false);
    ASSERT_TRUE(eventually([&] { return hasErrors(window->preview().problems()); }));
    for (const QLabel* label : window->findChildren<QLabel*>())
        EXPECT_TRUE(!label->text().contains("<b>title") || label->textFormat() == Qt::PlainText);

    document->history().set("floor", true);
    press("Ctrl+S");
    ASSERT_TRUE(window->close());
    auto after = contents();
    EXPECT_NE(before.take("theirs/a.lambent"), after.take("theirs/a.lambent"));
    EXPECT_EQ(after, before);
}

} // namespace
} // namespace lambent::test
