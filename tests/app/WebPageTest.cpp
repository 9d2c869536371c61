#include "Cli.h"

#include "scene/SceneFile.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QUrl>

namespace lambent::test {
namespace {

/// Uses the page as a visitor would, reports to the console, and goes on to the next page.
constexpr auto visit = R"(<script>
const frame = () => new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)));
const grab = async () => (await frame(), byId("picture").toDataURL().split(",")[1]);
const send = (element, type, Kind = Event, more = {}) => element.dispatchEvent(new Kind(type, more));
started.then(async () => {
    const report = {problems: byId("problems").textContent, title: byId("title").textContent, first: await grab()};
    for (const [type, clientX] of page.orbits ? [["pointerdown", 10], ["pointermove", 110]] : [])
        send(byId("picture"), type, PointerEvent, {clientX, buttons: 1});
    state.time = 1.5;
    redraw();
    report.orbited = await grab();
    const slider = [...document.querySelectorAll("label")].find(one => one.firstChild.textContent === SLIDER).querySelector("input");
    slider.value = VALUE;
    send(slider, "input");
    report.slid = await grab();
    const edit = async change => {
        byId("source").value = change(byId("source").value);
        send(byId("source"), "input");
        await new Promise(done => setTimeout(done, 200));
        return grab();
    };
    report.broken = await edit(text => text + "oops");
    report.complaint = byId("problems").textContent;
    report.edited = await edit(text => text.replace("oops", "").replace("fragColor = vec4(", "fragColor = 0.0 * vec4("));
    return report;
}).catch(error => ({problems: String(error) + byId("problems").textContent})).then(report => {
    // The browser's processes share one pipe, which keeps only short lines whole.
    for (const part of btoa(unescape(encodeURIComponent(JSON.stringify(report)))).match(/.{1,3000}/g))
        console.log("PART " + part);
    console.log("END");
    location = NEXT;
});
</script>)";

struct Page {
    QString inputs;
    QString slider;
    QString key; ///< Of the scene, for the same value.
    double value;
};

class WebPages : public Cli {
protected:
    QList<QJsonObject> visitAll(const std::vector<Page>& pages)
    {
        for (size_t index = 0; const Page& page : pages) {
            const QString name = QString("%1.html").arg(index++);
            EXPECT_EQ(run(QString("export --size 200x150 -o %1 %2").arg(name, page.inputs)), 0)
                << err.toStdString();
            folder.write(name, folder.read(name) +
                                   QByteArray(visit)
                                       .replace("SLIDER", jsonText(page.slider).toUtf8())
                                       .replace("VALUE", QByteArray::number(page.value))
                                       .replace("NEXT", index < pages.size()
                                                            ? QString("'%1.html#paused'").arg(index).toUtf8()
                                                            : "'about:blank'"));
        }
        QStringList arguments =
            QString("--headless --use-angle=swiftshader --enable-unsafe-swiftshader --enable-logging=stderr "
                    "--no-first-run "
                    "--disable-quic --disable-background-networking --disable-component-update --disable-sync")
                .split(' ');
        arguments << "--no-sandbox"; // It cannot start as root or in a chroot, and these pages are our own.
        QProcess browser;
        browser.setProcessEnvironment(environment);
        browser.setReadChannel(QProcess::StandardError);
        browser.start("chromium", arguments
                                      << "--user-data-dir=" + folder.path("browser")
                                      << QUrl::fromLocalFile(folder.path("0.html")).toEncoded() + "#paused");
        QList<QJsonObject> reports;
        QByteArray parts;
        while (reports.size() < std::ssize(pages) &&
               (browser.canReadLine() || browser.waitForReadyRead(90'000))) {
            const QString line = browser.canReadLine() ? browser.readLine() : QByteArray();
            if (line.contains("\"PART "))
                parts += line.section("PART ", 1).section('"', 0, 0).toLatin1();
            else if (line.contains("\"END\""))
                reports << QJsonDocument::fromJson(QByteArray::fromBase64(std::exchange(parts, {}))).object();
            else
                EXPECT_FALSE(line.contains(":CONSOLE") && !line.contains("GPU stall")) << line.toStdString();
        }
        browser.terminate();
        browser.waitForFinished();
        return reports;
    }

    static QImage pictureIn(const QJsonObject& report, const char* key)
    {
        return QImage::fromData(QByteArray::fromBase64(report[key].toString().toLatin1()));
    }

    QImage renderedWith(const QString& arguments)
    {
        EXPECT_EQ(run("render -o out.png --size 200x150 " + arguments), 0) << err.toStdString();
        return QImage(folder.path("out.png"));
    }

    /// The page's camera after a drag of 100 pixels to the right, which is 0.8 radians.
    QString orbitedCameraOf(const QString& inputs)
    {
        EXPECT_EQ(run("export -o camera.lambent " + inputs), 0);
        const QJsonValue camera = QJsonDocument::fromJson(folder.read("camera.lambent"))["camera"];
        const auto part = [&](int axis) {
            return camera["position"][axis].toDouble() - camera["target"][axis].toDouble();
        };
        return QString(" --time 1.5 --set camera.position=[%1,%2,%3]")
            .arg(camera["target"][0].toDouble() + part(0) * std::cos(0.8) - part(2) * std::sin(0.8))
            .arg(camera["position"][1].toDouble())
            .arg(camera["target"][2].toDouble() + part(0) * std::sin(0.8) + part(2) * std::cos(0.8));
    }

    void expectLikeRender(const std::vector<Page>& pages)
    {
        constexpr double levels = 0.5;
        const QList<QJsonObject> reports = visitAll(pages);
        ASSERT_EQ(reports.size(), pages.size());
        for (qsizetype index = 0; const auto& [inputs, slider, key, value] : pages) {
            SCOPED_TRACE(inputs.toStdString());
            const QJsonObject& report = reports[index++];
            EXPECT_EQ(report["problems"].toString(), "");
            const QString moved = inputs + orbitedCameraOf(inputs);
            EXPECT_LT(meanDifference(pictureIn(report, "first"), renderedWith(inputs)), levels);
            EXPECT_LT(meanDifference(pictureIn(report, "orbited"), renderedWith(moved)), levels);
            EXPECT_LT(meanDifference(pictureIn(report, "slid"),
                                     renderedWith(QString("%1 --set %2=%3").arg(moved, key).arg(value))),
                      levels);
            EXPECT_GT(meanDifference(pictureIn(report, "slid"), pictureIn(report, "orbited")), 2 * levels);
            EXPECT_EQ(report["broken"], report["slid"]);
            EXPECT_TRUE(report["complaint"].toString().contains(", line "));
        }
    }
};

TEST_F(WebPages, OfPresetsMatchRenderAndFollowOrbitTimeAndSliders)
{
    std::vector<Page> pages{{"attenuation-quadratic", "halfDistance", "uniforms.halfDistance", 3},
                            {"blinn-phong", "material.shininess", "material.shininess", 2},
                            {"glass", "density", "uniforms.density", 1},
                            {"ray-marching", "exposure", "display.exposure", -1},
                            {"light-spaces", "exposure", "display.exposure", -1},
                            {"webgl-directional", "exposure", "display.exposure", -1}};
    for (const char* preset : {"lambert", "directional", "gouraud", "toon", "hdr", "normal-matrix", "gamma",
                               "normal-mapping --set lights.0.shadow=false"})
        pages.push_back({preset, "lights[0].intensity", "lights.0.intensity", 0});
    folder.write("facing.frag", "#version 330\nin vec3 worldNormal;\nout vec4 c;\nvoid main() { c = "
                                "vec4(gl_FrontFacing ? worldNormal : vec3(0), 1); }");
    pages.push_back({"facing.frag --set model.scale=[-1,1,1]", "exposure", "display.exposure", -1});
    expectLikeRender(pages);
}

TEST_F(WebPages, CutOutCullAndBlendAsTheMaterialSays)
{
    expectLikeRender({{"lambert --set material.maps.opacity=checker --set material.doubleSided=false",
                       "exposure", "display.exposure", -1},
                      {"lambert --set material.opacity=0.4", "exposure", "display.exposure", -1}});
}

TEST_F(WebPages, TakeWhatOnlyDesktopGlslAllows)
{
    folder.write("t.vert", "#version 330 core\nlayout(location = 0) in vec3 aPos;\nlayout(location = 1) in "
                           "vec3 aNormal;\nuniform mat4 model, view, projection;\n"
                           "out Surface { vec3 position; vec3 normal; } vs_out;\nvoid main() "
                           "{\nvs_out.position = vec3(view * model * vec4(aPos, 1));\n"
                           "vs_out.normal = mat3(view * model) * aNormal;\ngl_Position = projection * "
                           "vec4(vs_out.position, 1); }");
    folder.write("t.frag",
                 "#version 420 core\nin Surface { vec3 position; vec3 normal; } fs_in;\nuniform vec3 "
                 "lightPos;\nuniform float gain = 1, lift = 0; // @range 0 2\n"
                 "float twice = 2 * gain;\nconst int steps = 2;\nout vec4 color;\nfloat one() { return 1; "
                 "}\nvoid main() {\n"
                 "float d = max(dot(normalize(fs_in.normal), normalize(lightPos - fs_in.position)), 0);\n"
                 "color = vec4(vec3(pow(d, steps) * twice / (steps + 1) * one() + lift), d > 1 ? 0 : 1.0); }");
    expectLikeRender(
        {{R"(t.vert t.frag --set lights=[{"position":[2,2,3],"orbit":40}] --set model.source=knot --set model.spin=30)",
          "lift", "uniforms.lift", 0.5}});
}

TEST_F(WebPages, KeepTextAsTextAndTakeEdits)
{
    const QString title = "</title></script><!--<script>console.log(1)</script>%2&amp;";
    const QList<QJsonObject> reports =
        visitAll({{"lambert --set title=" + title + " --set description=" + title, "exposure", {}, 0}});
    ASSERT_EQ(reports.size(), 1);
    EXPECT_EQ(reports[0]["title"].toString(), title);
    EXPECT_TRUE(near(levelsAt(pictureIn(reports[0], "edited"), {100, 75}), {0, 0, 0}));
    EXPECT_FALSE(folder.read("0.html").contains("://"));
}

} // namespace
} // namespace lambent::test
