#include "Race.h"

#include <QTextStream>

#include <assimp/Importer.hpp>

#include <filesystem>
#include <numbers>
#include <thread>

namespace lambent::test {
namespace {

using namespace std::chrono_literals;

/// As a modeling program saves one: with normals and six decimals.
QByteArray sphereObj(int rings, int segments)
{
    QByteArray text;
    QTextStream out(&text);
    out << Qt::fixed;
    for (const char* kind : {"v ", "vn "}) {
        for (int ring = 0; ring <= rings; ++ring) {
            for (int segment = 0; segment <= segments; ++segment) {
                const double down = std::numbers::pi * ring / rings;
                const double around = 2 * std::numbers::pi * segment / segments;
                out << kind << std::sin(down) * std::sin(around) << ' ' << std::cos(down) << ' '
                    << std::sin(down) * std::cos(around) << '\n';
            }
        }
    }
    const auto face = [&out](int a, int b, int c) {
        out << "f " << a << "//" << a << ' ' << b << "//" << b << ' ' << c << "//" << c << '\n';
    };
    for (int ring = 0; ring < rings; ++ring) {
        for (int segment = 0; segment < segments; ++segment) {
            const int above = ring * (segments + 1) + segment + 1;
            const int below = above + segments + 1;
            face(above, below, below + 1);
            face(above, below + 1, above + 1);
        }
    }
    out.flush();
    return text;
}

class Ratio : public Race {
protected:
    static Samples repeat(size_t times, const std::function<double()>& measure)
    {
        Samples samples(times);
        std::ranges::generate(samples, measure);
        return samples;
    }

    Samples slide()
    {
        desk.moveMouse(setup.slider.center());
        desk.setButton(true);
        const Samples samples = repeat(30, [&, side = 1]() mutable {
            pause(30, 300);
            return timeUntilChanged(
                [&] { desk.moveMouse(setup.slider.center() + QPoint(15 * (side *= -1), 0)); });
        });
        desk.setButton(false);
        return samples;
    }

    Samples scrub()
    {
        goToSheen();
        const auto step = [&, up = false]() mutable {
            pause(30, 300);
            return timeUntilChanged([&] { desk.press({"Control_L", (up = !up) ? "Up" : "Down"}); });
        };
        return repeat(30, step);
    }

    /// The mean time between pictures in each of three seconds, while the mouse moves 250 times a second.
    Samples orbit()
    {
        const QPoint start = setup.viewport.bottomLeft() + QPoint(30, -30);
        const QRect row(setup.viewport.left(), setup.viewport.center().y() - 40, setup.viewport.width(), 1);
        desk.moveMouse(start);
        desk.setButton(true);
        const Samples samples = repeat(3, [&, moves = 0]() mutable {
            int frames = 0;
            const auto begin = std::chrono::steady_clock::now();
            for (size_t shown = desk.hashOfRow(row); std::chrono::steady_clock::now() < begin + 1s;) {
                desk.moveMouse(start + QPoint(++moves, 0));
                std::this_thread::sleep_for(4ms);
                const size_t now = desk.hashOfRow(row);
                frames += std::exchange(shown, now) != now ? 1 : 0;
            }
            return 1000.0 / frames;
        });
        desk.setButton(false);
        return samples;
    }
};

TEST_F(Ratio, Save)
{
    compare("Save to pixel", 1.2, [&](Program) {
        return repeat(7, [&] {
            pause(1100, 2100);
            return save();
        });
    });
}

TEST_F(Ratio, Keystroke)
{
    compare("Keystroke to pixel", 1.2, [&](Program) {
        goToSeed();
        return repeat(12, [&] {
            pause(50, 600);
            return typeDigit();
        });
    });
}

TEST_F(Ratio, Slider)
{
    compare("Slider step to pixel", 1.2, [&](Program) { return slide(); });
}

/// The bare program cannot scrub, so its slider stands for one frame.
TEST_F(Ratio, Scrub)
{
    compare("Scrub step to pixel", 1.2,
            [&](Program program) { return program == Program::Bare ? slide() : scrub(); });
}

TEST_F(Ratio, Orbit)
{
    compare("Orbit frame", 1.15, [&](Program) { return orbit(); });
}

TEST_F(Ratio, GuardedOrbit)
{
    useGuardedLoop();
    compare("The same, loop guarded", 1.15, [&](Program) { return orbit(); });
}

TEST_F(Ratio, Launch)
{
    Samples bare;
    Samples lambent;
    for (int round = 0; round < 15; ++round) {
        bare.push_back(launch(Program::Bare));
        lambent.push_back(launch(Program::Lambent));
    }
    print("Launch to picture", "ms", bare, lambent, 1.4);
}

TEST_F(Ratio, Memory)
{
    const auto peak = [&](Program program) {
        launch(program);
        for (int edit = 0; edit < 30; ++edit) {
            pause(0, 1500);
            save();
        }
        return Samples{mebibytes("VmHWM")};
    };
    print("Peak memory, 30 saves", "MiB", peak(Program::Bare), peak(Program::Lambent), 1.35);
}

/// From the moment that a large file takes the place of the model that is shown.
TEST_F(Ratio, Model)
{
    const QByteArray large = sphereObj(500, 1000);
    Samples bare;
    Samples lambent;
    for (int round = 0; round < 15; ++round) {
        launch(Program::Lambent, {folder.write("model.obj", sphereObj(16, 32))});
        const QString next = folder.write("next.obj", large);
        folder.write("model.obj",
                     "v -1 -1 0\nv -0.9 -1 0\nv -1 -0.9 0\nv 1 1 0\nv 0.9 1 0\nv 1 0.9 0\nf 1 2 3\nf 4 5 6\n");
        pause(3000, 3000);
        ASSERT_FALSE(showsSeed());
        Assimp::Importer importer;
        bare.push_back(
            timeUntil([&] { ASSERT_TRUE(importer.ReadFile(next.toStdString(), 0)); }, [] { return true; }));
        lambent.push_back(timeUntil(
            [&] { std::filesystem::rename(next.toStdString(), folder.path("model.obj").toStdString()); },
            [&] { return showsSeed(); }));
    }
    print("Million-triangle OBJ", "ms", bare, lambent, 1.5);
}

TEST_F(Ratio, Idle)
{
    launch(Program::Lambent);
    goToSeed();
    typeDigit();
    pause(40'000, 40'000); // Until the pools' threads have ended.
    const qint64 before = wakeUps();
    pause(20'000, 20'000);
    std::printf("Idle                   any thread ran %lld times in 20 s\n", wakeUps() - before);
}

using Endurance = Race;

TEST_F(Endurance, Edits)
{
    std::map<Program, Samples> peaks;
    for (const Program program : {Program::Bare, Program::Lambent}) {
        launch(program);
        goToSeed();
        std::printf("%-7s MiB after each 250 edits:", program == Program::Bare ? "Bare" : "Lambent");
        for (int edit = 1; edit <= 2000; ++edit) {
            save();
            if (edit % 25 == 0) // Long enough for the checks, and for a version to be kept.
                pause(1200, 1200);
            if (edit % 250 == 0)
                std::printf(" %.0f", mebibytes("VmRSS"));
        }
        std::printf("\n");
        peaks[program] = {mebibytes("VmHWM")};
    }
    print("Peak memory", "MiB", peaks[Program::Bare], peaks[Program::Lambent], 1.35);
}

TEST_F(Endurance, Presets)
{
    launch(Program::Lambent);
    goToSeed();
    std::printf("Lambent MiB after each 44 preset changes:");
    for (int change = 1; change <= 220; ++change) {
        desk.press({"Alt_L", "Right"});
        pause(500, 2000);
        if (change % 44 == 0)
            std::printf(" %.0f", mebibytes("VmRSS"));
    }
    std::printf("; at most %.0f\n", mebibytes("VmHWM"));
}

} // namespace
} // namespace lambent::test
