#include "assets/Rig.h"
#include "assets/Shapes.h"
#include "base/Stopwatch.h"
#include "support/Rendering.h"

namespace lambent::test {
namespace {

/// A knot with as many vertices and joints as a game's character has, four joints to a vertex.
Asset makeCharacter(int detail)
{
    constexpr quint32 joints = 64;
    Mesh mesh = makeShape("knot", detail);
    Rig rig;
    Rig::Clip clip{"sway"};
    for (quint32 joint = 0; joint < joints; ++joint) {
        rig.nodes.push_back({static_cast<int>(joint) - 1});
        rig.joints.push_back({joint});
        clip.channels.push_back({Rig::Path::Rotation,
                                 Rig::Interpolation::Linear,
                                 joint,
                                 4,
                                 {0, 1000},
                                 {0, 0, 0, 1, 0, 0.01F, 0, 1}});
    }
    rig.add(clip);
    for (size_t vertex = 0; vertex < mesh.positions.size(); ++vertex)
        for (quint32 next = 0; next < 4; ++next)
            rig.influences.push_back(
                {static_cast<quint32>(vertex * (joints - 4) / mesh.positions.size()) + next, 1});
    EXPECT_TRUE(rig.takeVertices(mesh));
    mesh.rig = std::make_shared<const Rig>(std::move(rig));
    return {std::make_shared<const Mesh>(std::move(mesh))};
}

using Animation = Rendering;

TEST_F(Animation, BesideTheSameModelAtRest)
{
    for (const auto& [preset, detail] :
         {std::pair("phong", 64), {"phong", 256}, {"showcase", 64}, {"showcase", 256}}) {
        Snapshot snapshot{readPreset(preset)};
        snapshot.scene.model.shape.source = "/character.glb";
        snapshot.assets.insert("/character.glb", makeCharacter(detail));
        const Build build = renderer.build(snapshot);
        std::array<std::vector<double>, 2> milliseconds;
        for (size_t frame = 0; frame < 120; ++frame) {
            const size_t moves = frame / 10 % 2;
            snapshot.scene.model.animation = moves == 1 ? "" : noAnimation;
            Diagnostics found;
            const Stopwatch stopwatch;
            ASSERT_FALSE(
                renderer.render(build, snapshot, {{688, 720}, static_cast<double>(frame) / 60, false}, found)
                    .isNull());
            milliseconds[moves].push_back(1000 * stopwatch.seconds());
        }
        for (std::vector<double>& samples : milliseconds)
            std::ranges::sort(samples);
        std::printf("%-9s %7zu triangles: still %6.1f ms, skinned %6.1f ms, %.2fx (aim 1.3x)\n", preset,
                    snapshot.assets.begin()->mesh->indices.size() / 3, milliseconds[0][30], milliseconds[1][30],
                    milliseconds[1][30] / milliseconds[0][30]);
    }
}

} // namespace
} // namespace lambent::test
