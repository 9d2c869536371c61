#include "opening/Importer.h"
#include "support/Folder.h"

#include <QElapsedTimer>
#include <QTextStream>

#include <gtest/gtest.h>
#include <sys/resource.h>

namespace lambent::test {
namespace {

/// Hills of `side` by `side` squares, without normals, as a scanner writes them.
void writeTerrain(const QString& path, int side)
{
    QFile file(path);
    ASSERT_TRUE(file.open(QIODevice::WriteOnly));
    QTextStream out(&file);
    for (int y = 0; y <= side; ++y)
        for (int x = 0; x <= side; ++x)
            out << "v " << x << ' ' << 9 * std::sin(0.05 * x) * std::cos(0.03 * y) << ' ' << y << '\n';
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) {
            const int a = y * (side + 1) + x + 1;
            const int b = a + side + 1;
            out << "f " << a << ' ' << b << ' ' << a + 1 << "\nf " << a + 1 << ' ' << b << ' ' << b + 1 << '\n';
        }
    }
}

TEST(Import, FromAHundredThousandToTenMillionTriangles)
{
    const Folder folder;
    for (const int side : {224, 708, 2237}) {
        writeTerrain(folder.path("terrain.obj"), side);
        QElapsedTimer timer;
        timer.start();
        const auto asset = importApart(folder.path("terrain.obj"), AssetKind::Model);
        const double seconds = static_cast<double>(timer.elapsed()) / 1000;
        ASSERT_TRUE(asset && asset->mesh) << listed(asset->diagnostics);
        rusage reader{};
        getrusage(RUSAGE_CHILDREN, &reader); // The largest so far, which is the last.
        std::printf("%9zu triangles: %5.2f s, %5ld MiB in the reader\n", asset->mesh->indices.size() / 3,
                    seconds, reader.ru_maxrss / 1024);
    }
}

} // namespace
} // namespace lambent::test
