#include "pacing/Refinement.h"
#include "support/Rendering.h"

#include <set>

namespace lambent::test {
namespace {

class Slices : public Rendering {
protected:
    Scene slowScene()
    {
        Scene scene = sceneWith("uniform int n = 100;\nfloat wave(float s) { for (int i = 0; i < n; ++i) s += "
                                "0.01 * sin(s); return 0.5 + 0.5 * sin(s); }",
                                "wave(worldPosition.x), wave(0.1 * gl_FragCoord.y), 20.0 * fwidth(texCoord.y)");
        scene.floor = true;
        return scene;
    }

    QImage sliced(const Scene& scene, const View& view, const std::function<void(double)>& pause)
    {
        Diagnostics found;
        return renderer.render(renderer.build({scene}), {scene}, view, found, {1e-4, 0, pause});
    }
};

TEST_F(Slices, MakeUpThePictureThatIsDrawnAtOnce)
{
    const Scene scene = slowScene();
    for (const bool antialiased : {false, true}) {
        const View view{{67, 45}, 0, antialiased};
        std::set<double> shares;
        EXPECT_EQ(sliced(scene, view, [&](double done) { shares.insert(done); }), render(scene, view));
        EXPECT_GT(shares.size(), 3U);
    }
}

TEST_F(Slices, LeaveNoSeamsInFrontOfAnEnvironment)
{
    Scene scene = slowScene();
    scene.floor = false;
    scene.model.shape.detail = 16;
    scene.environment.background = true;
    const View view{{67, 45}, 0, true};
    EXPECT_EQ(meanDifference(sliced(scene, view, [](double) {}), render(scene, view)), 0);
}

TEST_F(Slices, CanBeGivenUpWithoutHarmToTheNextPicture)
{
    const Scene scene = slowScene();
    const View view{{40, 40}, 0, false};
    const QImage expected = render(scene, view);
    const auto giveUpHalfway = [](double done) {
        if (done > 0.4 && done < 1)
            throw std::range_error("given up");
    };
    EXPECT_THROW(sliced(scene, view, giveUpHalfway), std::range_error);
    EXPECT_EQ(render(scene, view), expected);
}

TEST_F(Slices, ACoarsePictureShowsTheWholeView)
{
    Scene scene;
    scene.shaders[Stage::Fragment] =
        folder.write("full.frag", "#version 330 core\nuniform vec2 resolution;\nout vec4 c;\n"
                                  "void main() { c = vec4(gl_FragCoord.xy / resolution, 0, 1); }");
    const Build build = renderer.build({scene});
    const View view{.size = {160, 120}, .antialiased = false, .coarseness = 8};
    Canvas canvas;
    Pace pace;
    TargetHistory history;
    renderer.draw({build, {scene}, view, {}, pace, history}, canvas);
    const QImage coarse = renderer.readLinear();
    ASSERT_EQ(coarse.size(), QSize(20, 15));
    EXPECT_NEAR(coarse.pixelColor(19, 14).redF(), 156.0 / 160, 1.0 / 160);
    EXPECT_NEAR(coarse.pixelColor(19, 14).greenF(), 4.0 / 120, 1.0 / 120);
}

TEST_F(Slices, OnlyAShaderThatMayBeSlowIsTriedOnAFewPixelsFirst)
{
    const auto firstStep = [&](const Scene& scene) {
        return Refinement().first(renderer.build({scene}).main(), {1280, 720});
    };
    EXPECT_EQ(firstStep(slowScene()), Refinement::trial);
    for (const char* preset : {"lambert", "phong", "blinn-phong", "toon"})
        EXPECT_EQ(firstStep(readPreset(preset)), 1) << preset;
}

} // namespace
} // namespace lambent::test
