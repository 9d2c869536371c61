#include "Cli.h"

#include "base/Files.h"

#include <QElapsedTimer>

namespace lambent::test {
namespace {

using Grading = Cli;

TEST_F(Grading, AHundredSubmissions)
{
    environment.insert("MESA_SHADER_CACHE_DISABLE", "true");
    const QByteArray solution = readFile(":/examples/exercises/sunlight/solution.frag", megabyte);
    QStringList arguments{"grade", "exercise-sunlight"};
    // Every other one is wrong, and so is also searched for the cause.
    for (int student = 0; student < 100; ++student)
        arguments << folder.write(
            QString("%1/work.frag").arg(student),
            QByteArray(solution).replace(
                "* facing", "* facing * " + QByteArray::number(1 + student % 2 + student * 1e-5, 'f', 5)));
    QElapsedTimer timer;
    timer.start();
    ASSERT_EQ(run(arguments), 0);
    EXPECT_EQ(out.count(",pass,"), 50);
    std::printf("100 submissions: %.1f s\n", static_cast<double>(timer.elapsed()) / 1000);
}

} // namespace
} // namespace lambent::test
