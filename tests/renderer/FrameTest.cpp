#include "planning/FramePlan.h"
#include "support/Rendering.h"

namespace lambent::test {
namespace {

/// A sketch whose image shows buffer B, which adds to what buffer A has drawn.
class Frames : public Rendering {
protected:
    Frames()
    {
        snapshot.scene.shaders = {};
        snapshot.scene.shaders[Stage::Fragment] = folder.path("image.frag");
        snapshot.scene.sketch.buffers = {folder.path("a.frag"), folder.path("b.frag")};
        snapshot.scene.textures["iChannel0"].source = "bufferB";
        snapshot.scene.textures["bufferB.iChannel0"].source = "bufferA";
        snapshot.scene.textures["bufferA.iChannel0"].source = "bufferB";
        write("image.frag", "texelFetch(iChannel0, ivec2(p), 0)");
        write("a.frag", "vec4(0.2) + 0.0 * texelFetch(iChannel0, ivec2(p), 0)");
        write("b.frag", "texelFetch(iChannel0, ivec2(p), 0) + 0.4");
    }

    void write(const QString& name, const QString& color)
    {
        snapshot.sources.texts[folder.path(name)] = "void mainImage(out vec4 c, vec2 p) { c = " + color + "; }";
    }

    double level()
    {
        Diagnostics found;
        const QImage picture = renderer.render(renderer.build(snapshot), snapshot, {size, 0, false}, found);
        EXPECT_EQ(listed(found), "");
        return picture.isNull() ? -1 : levelsAt(picture, {5, 5}).r;
    }

    Snapshot snapshot;
};

TEST_F(Frames, APresetIsOnePassOverTheObjects)
{
    const Scene scene = readPreset("phong");
    const FramePlan plan = planFrame(scene, renderer.build({scene}).report);
    ASSERT_EQ(plan.passes.size(), 1);
    EXPECT_TRUE(plan.isDirect && !plan.keepsFrames);
    EXPECT_TRUE(plan.passes[0].draws.at(0).state.isSolid() && !plan.passes[0].draws.at(0).coversView);
}

TEST_F(Frames, BuffersAreOrdinaryPassesAheadOfTheImage)
{
    const FramePlan plan = planFrame(snapshot.scene, renderer.build(snapshot).report);
    ASSERT_EQ(plan.passes.size(), 3);
    EXPECT_TRUE(plan.isDirect && plan.keepsFrames);
    EXPECT_TRUE(plan.passes[0].writes("bufferA") && plan.passes[1].writes("bufferB") &&
                plan.passes[2].writes(sceneColor));
    EXPECT_EQ(plan.passes[0].draws.at(0).reads.at("iChannel0").version.writer, TargetVersion::startOfFrame);
    EXPECT_EQ(plan.passes[1].draws.at(0).reads.at("iChannel0").version.writer, 0);
    EXPECT_EQ(level(), 153);
}

TEST_F(Frames, AnEditRebuildsOnlyTheProgramThatItTouches)
{
    level();
    level(); // The first build shows which files each program reads.
    const RendererCounts before = renderer.counts();
    write("b.frag", "texelFetch(iChannel0, ivec2(p), 0) + 0.6");
    EXPECT_EQ(level(), 204);
    EXPECT_EQ(renderer.counts().analyses, before.analyses + 1);
    EXPECT_EQ(renderer.counts().compiles, before.compiles + 1);
}

TEST_F(Frames, TheLoopGuardLeavesAlphaAlone)
{
    Scene scene;
    scene.shaders[Stage::Fragment] =
        folder.write("main.frag", "#version 330\nuniform int n = 3;\nout vec4 c;\n"
                                  "void main() { c = vec4(0); for (int i = 0; i < n; ++i) c.a -= 1000.0; }");
    ASSERT_TRUE(renderer.build({scene}).report.source->stages[Stage::Fragment]->isGuarded());
    render(scene);
    EXPECT_EQ(reinterpret_cast<const glm::vec4*>(renderer.readLinear().constBits())->a, -3000);
}

TEST_F(Frames, AGuardedShaderMayUseEveryOutputOrNone)
{
    for (const auto& [outputs, write, level] :
         {std::tuple("out vec4 c[8];", "c[0] = vec4(s);", 102.0),
          {"layout(location = 0) out vec4 c; layout(location = 7) out vec4 d;", "c = vec4(s); d = -c;", 102},
          {"layout(location = 1) out vec4 c;", "c = vec4(s);", 0}}) {
        Scene scene;
        scene.shaders[Stage::Fragment] = folder.write(
            "main.frag", QByteArray("#version 330\nuniform int n = 2;\n") + outputs +
                             "\nvoid main() { float s = 0.0; for (int i = 0; i < n; ++i) s += 0.2; " + write +
                             " }");
        Diagnostics found;
        EXPECT_EQ(levelsAt(renderer.render(renderer.build({scene}), {scene}, {size}, found), {5, 5}),
                  dvec3(level))
            << outputs;
        EXPECT_EQ(std::ranges::count(found, "unused-output", &Diagnostic::code), std::ssize(found)) << outputs;
    }
}

} // namespace
} // namespace lambent::test
