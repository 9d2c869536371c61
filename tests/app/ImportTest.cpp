#include "Window.h"

#include "assets/AssetTransfer.h"
#include "opening/Importer.h"

#include <QAbstractButton>
#include <QBuffer>
#include <QDir>
#include <QProgressBar>

#include <csignal>
#include <random>

namespace lambent::test {
namespace {

class Import : public Window {
protected:
    QString strip(int triangles) const
    {
        QByteArray text = "v 0 0 0\nv 0 1 0\n";
        for (int i = 1; i <= triangles; ++i)
            text += "v " + QByteArray::number(i) + (i % 2 == 0 ? " 1 0" : " 0 0") + "\nf -3 -2 -1\n";
        return folder.write("strip.obj", text);
    }

    /// Sends a signal to the process that is reading; false if there is none yet.
    static bool signalReader(int number)
    {
        for (const QFileInfo& task : QDir("/proc/self/task").entryInfoList(QDir::Dirs | QDir::NoDotAndDotDot)) {
            QFile children(task.filePath() + "/children");
            const int child = children.open(QIODevice::ReadOnly) ? children.readAll().toInt() : 0;
            QFile arguments(QString("/proc/%1/cmdline").arg(child));
            if (arguments.open(QIODevice::ReadOnly) && arguments.readAll().contains("--read-model"))
                return kill(child, number) == 0;
        }
        return false;
    }
};

TEST_F(Import, GivesTheMeshAndTellsHowFarItIs)
{
    std::vector<double> shares;
    const auto asset = importApart(strip(200'000), AssetKind::Model, [&](double done) {
        shares.push_back(done);
        return true;
    });
    ASSERT_TRUE(asset && asset->mesh);
    EXPECT_EQ(asset->mesh->indices.size(), 600'000U);
    EXPECT_TRUE(std::ranges::is_sorted(shares));
    EXPECT_TRUE(std::ranges::any_of(shares, [](double done) { return done > 0 && done < 1; }));
}

TEST_F(Import, ACrashOfTheReaderIsAnErrorInTheFile)
{
    const auto asset = importApart(strip(200'000), AssetKind::Model, [](double) {
        signalReader(SIGKILL);
        return true;
    });
    ASSERT_TRUE(asset && !asset->mesh);
    EXPECT_NE(listed(asset->diagnostics).find("strip.obj:1:1: error: the file is damaged"), std::string::npos);
}

TEST_F(Import, ASmallFileThatClaimsGigabytesIsRefused)
{
    const auto asset = importApart(
        folder.write("huge.ply", "ply\nformat ascii 1.0\nelement vertex 900000000\nproperty float x\nproperty "
                                 "float y\nproperty float z\nelement face 1\nproperty list uchar int "
                                 "vertex_indices\nend_header\n0 0 0\n1 0 0\n0 1 0\n3 0 1 2\n"),
        AssetKind::Model);
    ASSERT_TRUE(asset && !asset->mesh);
    EXPECT_TRUE(hasErrors(asset->diagnostics));
}

TEST_F(Import, TheCapOnMemoryStopsWhatNoHeaderGivesAway)
{
    // A sparse accessor stores only what is not zero, so these few bytes stand for 0.7 GB, which are then
    // copied.
    const auto asset = importApart(folder.write("sparse.gltf", R"({"asset": {"version": "2.0"},
        "buffers": [{"uri": "data:application/octet-stream;base64,AAAAAAAAgD8AAAAAAAAAAA==", "byteLength": 16}],
        "bufferViews": [{"buffer": 0, "byteLength": 4}, {"buffer": 0, "byteOffset": 4, "byteLength": 12}],
        "accessors": [{"componentType": 5126, "count": 59999997, "type": "VEC3", "sparse": {"count": 1,
            "indices": {"bufferView": 0, "componentType": 5125}, "values": {"bufferView": 1}}}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "nodes": [{"mesh": 0}], "scenes": [{"nodes": [0]}], "scene": 0})"),
                                   AssetKind::Model);
    ASSERT_TRUE(asset && !asset->mesh);
    EXPECT_NE(listed(asset->diagnostics).find("memory than it"), std::string::npos)
        << listed(asset->diagnostics);
}

TEST_F(Import, CanBeCanceledWhileEditingGoesOn)
{
    start({"unlit"});
    drop(viewport(), {strip(400'000)});
    ASSERT_TRUE(eventually([] { return signalReader(SIGSTOP); }));
    ASSERT_TRUE(eventually([&] { return window->findChild<QProgressBar*>()->isVisible(); }));
    editor().appendPlainText("// meanwhile");
    button("Cancel").click();
    EXPECT_FALSE(window->findChild<QProgressBar*>()->isVisible());
    EXPECT_TRUE(eventually([] { return !signalReader(0); }));
    EXPECT_EQ(scene().model.shape.source, "cube");
}

TEST_F(Import, WhatAReaderSendsIsNeverTakenCutShortOrOutOfRange)
{
    QBuffer sent;
    sent.open(QIODevice::WriteOnly);
    sendAsset(loadAsset(strip(6), AssetKind::Model), sent);
    const auto receive = [](QByteArray bytes) {
        QBuffer buffer(&bytes);
        buffer.open(QIODevice::ReadOnly);
        return receiveAsset(buffer);
    };
    ASSERT_TRUE(receive(sent.data()));
    for (qsizetype size = 0; size < sent.size(); ++size)
        EXPECT_FALSE(receive(sent.data().left(size))) << size;

    std::mt19937 random(1);
    for (int i = 0; i < 2000; ++i) {
        QByteArray bytes = sent.data();
        bytes[static_cast<qsizetype>(random()) % bytes.size()] = static_cast<char>(random() % 64);
        const auto asset = receive(bytes);
        for (const auto index : asset && asset->mesh ? asset->mesh->indices : decltype(Mesh::indices)())
            ASSERT_LT(index, asset->mesh->positions.size());
    }
}

} // namespace
} // namespace lambent::test
