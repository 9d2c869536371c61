#include "DriverFaults.h"
#include "Window.h"

#include <QAbstractButton>

namespace lambent::test {
namespace {

class HardShaders : public Window {
protected:
    /// Its red is 0.2 after any number of passes. With 6,000 it takes many seconds.
    QString slowShader(const QByteArray& passes) const
    {
        return plainShader(
            "0.2, 1e-6 * churn(), 0.0",
            "uniform int passes = " + passes +
                ";\nfloat churn() { float s = gl_FragCoord.x; for (int i = 0; i < passes; ++i) s = "
                "sin(s + gl_FragCoord.y); return s; }");
    }

    const Preview& preview() const { return window->preview(); }
    bool isBusyWith(Activity::Kind kind) const
    {
        return eventually([&] { return preview().activity().kind == kind; });
    }
};

TEST_F(HardShaders, AHalfTypedLoopIsNamedAndTypingGoesOn)
{
    start(
        {plainShader("vec3(sum())", "float sum() {\nfloat s = 0.0;\nfor (float i = 0.0; i < 1.0; i += 0.125)\n"
                                    "s += 0.05;\nreturn s; }")});
    replace("i += 0.125", "i + 0.01");
    ASSERT_TRUE(eventually([&] { return preview().isOutOfDate(); }));
    ASSERT_TRUE(eventually([&] { return preview().problems().at(0).code == "endless-loop"; }));
    EXPECT_EQ(preview().problems()[0].location.line, 4);
    EXPECT_TRUE(shows(dvec3(102)));

    window->resize(1300, 700);
    settled();
    EXPECT_TRUE(shows(dvec3(102))) << "The last good program draws the new view.";
    EXPECT_TRUE(preview().isOutOfDate());

    replace("i + 0.01", "i += 0.25");
    EXPECT_TRUE(shows(dvec3(51)));
    EXPECT_TRUE(eventually([&] { return preview().problems().empty(); }));
}

TEST_F(HardShaders, AControlThatMakesALoopEndlessLeavesThePicture)
{
    start({plainShader("vec3(sum())", "uniform int stride = 1;\nfloat sum() { float s = 0.0;\n"
                                      "for (int i = 0; i < 8; i += stride) s += 0.05;\nreturn s; }")});
    document->history().edit("stop", [](Scene& changed) { changed.uniforms["stride"] = {{0}}; });
    ASSERT_TRUE(eventually([&] { return preview().isOutOfDate(); }));
    EXPECT_EQ(preview().problems().at(0).code, "endless-loop");
    EXPECT_TRUE(shows(dvec3(102)));
    document->history().edit("go on", [](Scene& changed) { changed.uniforms["stride"] = {{2}}; });
    EXPECT_TRUE(shows(dvec3(51)));
    EXPECT_TRUE(eventually([&] { return !preview().isOutOfDate(); }));
}

TEST_F(HardShaders, ASlowOneComesCoarseFirstAndIsGivenUpForNewText)
{
    start({slowShader("6000")}, false);
    EXPECT_TRUE(shows({51, 0, 0}));
    EXPECT_GT(preview().frame().coarseness, 1);
    EXPECT_TRUE(isBusyWith(Activity::Kind::Drawing));

    bool finishedTheOld = false;
    const QObject watcher;
    QObject::connect(&preview(), &Preview::frameChanged, &watcher,
                     [&] { finishedTheOld |= preview().frame().coarseness == 1 && preview().reads("passes"); });
    replace("0.2, 1e-6 * churn()", "0.8, 0.0");
    EXPECT_TRUE(shows({204, 0, 0}));
    settled();
    EXPECT_FALSE(finishedTheOld);
    EXPECT_TRUE(isBusyWith(Activity::Kind::None));
}

TEST_F(HardShaders, ACoarsePictureIsGoodEnoughToFallBackOn)
{
    start({slowShader("6000")}, false);
    ASSERT_TRUE(shows({51, 0, 0}));
    replace("++i", "i + 1");
    ASSERT_TRUE(eventually([&] { return preview().isOutOfDate(); }));
    EXPECT_TRUE(shows({51, 0, 0}));
}

TEST_F(HardShaders, ALoopThatTheClockWakesComesCoarseFirstToo)
{
    start({plainShader("0.2, 1e-6 * churn(), 0.0",
                       "uniform float time;\nfloat churn() { vec3 p = gl_FragCoord.xyz;\nif (time > 500.0) for "
                       "(int i = 0; "
                       "i < 900; ++i) p = sin(p + cos(p.yzx)) + atan(p, p.zxy + 3.0);\nreturn p.x; }")},
          false);
    ASSERT_TRUE(shows({51, 0, 0}));
    window->preview().clock().setPlaying(false);
    settled();
    window->preview().clock().seek(501);
    ASSERT_TRUE(eventually([&] { return preview().frame().time == 501; }));
    EXPECT_GT(preview().frame().coarseness, 1);
}

TEST_F(HardShaders, ASlowOneIsRefinedToTheEnd)
{
    start({slowShader("300")});
    EXPECT_EQ(preview().frame().coarseness, 1);
    EXPECT_TRUE(shows({51, 0, 0}));
}

TEST_F(HardShaders, ALongCompileShowsAsBusyAndNothingWaitsForIt)
{
    start({plainShader("vec3(0.2)")});
    const StalledCompiler stall("0.4");
    replace("0.2", "0.4");
    EXPECT_TRUE(isBusyWith(Activity::Kind::Compiling));
    EXPECT_TRUE(shows(dvec3(51)));

    replace("0.4", "0.8");
    EXPECT_TRUE(shows(dvec3(204))) << "Newer text is drawn while the compiler still holds the old.";
    press("Ctrl+S");
    EXPECT_TRUE(window->close());
    EXPECT_FALSE(window->preview().stop({})) << "It returns, and says that the driver is still at work.";
}

} // namespace
} // namespace lambent::test
