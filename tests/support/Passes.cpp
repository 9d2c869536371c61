#include "support/Passes.h"

#include "scene/SceneFile.h"

namespace lambent::test {

void Passes::fragment(const QString& name, const QByteArray& body, const QByteArray& declarations) const
{
    folder.write(name, "#version 330 core\nin vec2 texCoord; out vec4 o;\n" + declarations +
                           "\nvoid main() { " + body + " }\n");
}

Scene Passes::sceneOf(const QByteArray& keys)
{
    fragment("red.frag", "o = vec4(1, 0, 0, opacity);", "uniform float opacity = 0.25;");
    const QByteArray shaders = keys.startsWith("'shaders'") ? "" : "'shaders': {'fragment': 'red.frag'}, ";
    QByteArray text = "{'lambent': 2, 'camera': {'position': [0, 0, 4]}, " + shaders + keys + '}';
    Diagnostics warnings;
    const Scene scene = readScene(folder.write("scene.lambent", text.replace('\'', '"')), warnings);
    EXPECT_EQ(listed(warnings), "");
    return scene;
}

dvec3 Passes::levels(const QByteArray& keys, QPoint pixel, double time)
{
    const QImage picture = render(sceneOf(keys), {size, time, false});
    return picture.isNull() ? dvec3(-1) : levelsAt(picture, pixel);
}

std::string Passes::problemsOf(const QByteArray& keys)
{
    try {
        const Diagnostics found = diagnose(sceneOf(keys));
        Diagnostics ignored;
        return listed(placedAtKeys(found, readStoredScene(folder.path("scene.lambent"), {}, ignored).keys));
    } catch (const Failure& failure) {
        return listed({failure.diagnostic()});
    }
}

void Passes::inspect(const Scene& scene, const std::function<void(const FrameContext&)>& look, double time)
{
    Diagnostics found;
    const Snapshot snapshot{.scene = scene, .assets = loadAssets(scene, found)};
    const Build build = renderer.build(snapshot);
    const Slicing slicing;
    const View view{size, time, false};
    Pace pace;
    TargetHistory history;
    ASSERT_FALSE(renderer.render(build, snapshot, view, found, slicing, history).isNull()) << listed(found);
    look({build, snapshot, view, slicing, pace, history});
}

Probing Passes::probe(const Scene& scene, const ProbeRequest& request, double time)
{
    Probing probing;
    inspect(scene, [&](const FrameContext& frame) { probing = Prober(renderer).probe(frame, request); }, time);
    return probing;
}

std::vector<double> Passes::valueOf(const lambent::Run& run, const QString& name)
{
    const auto found =
        std::find_if(run.events.rbegin(), run.events.rend(),
                     [&](const lambent::Run::Event& event) { return run.siteOf(event).name == name; });
    return found != run.events.rend() ? found->numbers : std::vector<double>();
}

} // namespace lambent::test
