#pragma once

#include "Desk.h"

#include "bare/Setup.h"
#include "support/Folder.h"

#include <QProcess>

#include <gtest/gtest.h>

#include <chrono>
#include <random>

namespace lambent::test {

/// Runs Lambent and the bare program in turn, on the same files, and watches each from outside.
class Race : public testing::Test {
protected:
    enum class Program { Bare, Lambent };
    using Samples = std::vector<double>;

    void SetUp() override;
    void TearDown() override { quit(); }

    /// With a shader that no cache has seen. Returns the milliseconds to its picture.
    double launch(Program program, const QStringList& moreInputs = {});
    void quit();
    /// The same shader with a loop whose bound is a uniform, from the next save on.
    void useGuardedLoop();
    /// Saves the shader with a new seed, and returns the milliseconds to its picture.
    double save();
    /// Types a digit at the end of the seed, with the same result.
    double typeDigit();
    /// Puts the caret at the end of the seed, or of the number to scrub.
    void goToSeed();
    void goToSheen();
    /// Milliseconds from calling `act` until `done` holds. Throws if it never does.
    static double timeUntil(const std::function<void()>& act, const std::function<bool()>& done);
    double timeUntilChanged(const std::function<void()>& act);
    bool showsSeed() const;
    /// Of a random length, so that an input meets whatever a program does after the one before.
    void pause(int leastMilliseconds, int mostMilliseconds);

    /// Launches each program several times in turn, and prints the medians of what `measure` gives.
    void compare(const char* what, double target, const std::function<Samples(Program)>& measure);
    static void print(const char* what, const char* unit, Samples bare, Samples lambent, double target);
    /// VmRSS now, or VmHWM at most.
    double mebibytes(const QString& field) const;
    /// How often any of the program's threads has run.
    qint64 wakeUps() const;

    Desk desk;
    Folder folder;
    BareSetup setup;

private:
    void layOutLikeLambent();
    void writeShader();
    QRgb patch() const;

    std::mt19937 m_random{1};
    QByteArray m_shader;
    int m_seed = 0;
    int m_launches = 0;
    QProcess m_process;
};

} // namespace lambent::test
