#include "Race.h"

#include "assets/Shapes.h"
#include "editor/CodeEditor.h"
#include "fields/Field.h"
#include "panels/EditorTabs.h"
#include "scene/Pose.h"
#include "viewport/Viewport.h"
#include "window/MainWindow.h"

#include <QDir>
#include <QRegularExpression>
#include <QSettings>
#include <QSlider>
#include <QTest>

#include <thread>

namespace lambent::test {
namespace {

using namespace std::chrono_literals;
using Time = std::chrono::steady_clock;

QByteArray contentOf(const QString& path)
{
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

qint64 statusOf(const QString& task, const QString& field)
{
    const QRegularExpression line("^" + field + R"(:\s*(\d+))", QRegularExpression::MultilineOption);
    return line.match(contentOf(task + "/status")).captured(1).toLongLong();
}

template <class T>
QByteArray bytesOf(const T* first, size_t count)
{
    return {reinterpret_cast<const char*>(first), static_cast<qsizetype>(count * sizeof(T))};
}

QRect onScreen(const QWidget& widget)
{
    return {widget.mapToGlobal(QPoint()), widget.size()};
}

} // namespace

void Race::SetUp()
{
    m_shader = contentOf(LAMBENT_BENCHMARK_DATA "/lit.frag");
    folder.write("lit.vert", contentOf(LAMBENT_BENCHMARK_DATA "/lit.vert"));
    writeShader();
    layOutLikeLambent();
    for (const Program program :
         {Program::Bare, Program::Lambent}) { // Warms the caches, as any earlier day has.
        launch(program);
        pause(2000, 2000);
    }
}

/// A window with new settings comes out the same in any process.
void Race::layOutLikeLambent()
{
    QSettings settings(folder.path("settings.ini"), QSettings::IniFormat);
    Document document(folder.path("data"));
    MainWindow window(document, settings);
    window.openAtStart({folder.path("lit.frag")}, {});
    window.show();
    ASSERT_TRUE(QTest::qWaitFor([&] { return window.preview().frame().refined; }, 20'000));
    const Viewport& viewport = *window.findChild<Viewport*>();
    const Scene& scene = document.scene();
    const Mesh sphere = makeShape(scene.model.shape.source, scene.model.shape.detail);
    setup = {onScreen(window),
             onScreen(*window.findChild<EditorTabs*>()->currentEditor()),
             onScreen(viewport),
             onScreen(*window.findChild<Field*>("uniforms.gain")->findChild<QSlider*>()),
             viewMatrix(scene.camera),
             projectionMatrix(scene.camera,
                              static_cast<float>(viewport.width()) / static_cast<float>(viewport.height())),
             scene.lights[0].position,
             scene.lights[0].color * scene.lights[0].intensity,
             static_cast<int>(sphere.positions.size()),
             static_cast<int>(sphere.indices.size())};
    folder.write("setup", bytesOf(&setup, 1) + bytesOf(sphere.positions.data(), sphere.positions.size()) +
                              bytesOf(sphere.normals.data(), sphere.normals.size()) +
                              bytesOf(sphere.indices.data(), sphere.indices.size()));
}

void Race::writeShader()
{
    m_seed += 11;
    folder.write("lit.frag",
                 QByteArray(m_shader).replace("SEED = 100", "SEED = " + QByteArray::number(m_seed)));
}

void Race::useGuardedLoop()
{
    m_shader.replace("i < 2", "i < lampCount");
}

QRgb Race::patch() const
{
    return desk.pixel(setup.viewport.center() + QPoint(-8, 8)); // Beside the light's line to the middle.
}

bool Race::showsSeed() const
{
    return qBlue(patch()) == 255 && std::abs(qRed(patch()) - m_seed % 10 * 255 / 12) <= 2;
}

double Race::launch(Program program, const QStringList& moreInputs)
{
    quit();
    pause(300, 300);
    writeShader();
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    for (const char* name : {"XDG_CONFIG_HOME", "XDG_DATA_HOME"})
        environment.insert(name, folder.path(QString("home%1").arg(++m_launches)));
    environment.insert("MESA_SHADER_CACHE_DIR", folder.path());
    m_process.setProcessEnvironment(environment);
    m_process.setProcessChannelMode(QProcess::ForwardedErrorChannel);
    const QStringList shaders{folder.path("lit.vert"), folder.path("lit.frag")};
    return timeUntil(
        [&] {
            if (program == Program::Bare)
                m_process.start(LAMBENT_BARE_PROGRAM, QStringList{folder.path("setup")} + shaders);
            else
                m_process.start(LAMBENT_PROGRAM, shaders + moreInputs);
        },
        [&] { return showsSeed(); });
}

void Race::quit()
{
    m_process.kill();
    m_process.waitForFinished();
}

double Race::save()
{
    return timeUntil([&] { writeShader(); }, [&] { return showsSeed(); });
}

double Race::typeDigit()
{
    constexpr int longestSeed = 100'000'000;
    for (; m_seed > longestSeed; m_seed /= 100'000) {
        for (int i = 0; i < 5; ++i)
            desk.press({"BackSpace"});
        pause(600, 600);
    }
    const int digit = (m_seed + 1 + static_cast<int>(m_random() % 9)) % 10;
    m_seed = 10 * m_seed + digit;
    return timeUntil([&] { desk.press({QByteArray::number(digit).constData()}); }, [&] { return showsSeed(); });
}

void Race::goToSeed()
{
    desk.click(setup.editor.topRight() + QPoint(-40, 40));
    pause(200, 200);
    desk.press({"Control_L", "Home"});
    desk.press({"Down"});
    desk.press({"End"});
}

void Race::goToSheen()
{
    goToSeed();
    for (const char* key : {"Down", "Down", "End"})
        desk.press({key});
}

double Race::timeUntil(const std::function<void()>& act, const std::function<bool()>& done)
{
    const Time::time_point start = Time::now();
    for (act(); !done(); std::this_thread::sleep_for(400us))
        if (Time::now() > start + 30s)
            throw std::runtime_error("the picture did not come");
    return std::chrono::duration<double, std::milli>(Time::now() - start).count();
}

double Race::timeUntilChanged(const std::function<void()>& act)
{
    return timeUntil(act, [this, before = patch()] { return patch() != before; });
}

void Race::pause(int leastMilliseconds, int mostMilliseconds)
{
    std::this_thread::sleep_for(std::chrono::milliseconds(
        std::uniform_int_distribution(leastMilliseconds, mostMilliseconds)(m_random)));
}

void Race::compare(const char* what, double target, const std::function<Samples(Program)>& measure)
{
    std::map<Program, Samples> samples;
    for (int round = 0; round < 3; ++round) {
        for (const Program program : {Program::Bare, Program::Lambent}) {
            launch(program);
            pause(2000, 2000);
            std::ranges::copy(measure(program), std::back_inserter(samples[program]));
        }
    }
    print(what, "ms", samples[Program::Bare], samples[Program::Lambent], target);
}

void Race::print(const char* what, const char* unit, Samples bare, Samples lambent, double target)
{
    const auto share = [](Samples& samples, size_t percent) {
        std::ranges::sort(samples);
        return samples.at(samples.size() * percent / 100);
    };
    const double ratio = share(lambent, 50) / share(bare, 50);
    std::printf(
        "%-22s bare %7.1f, Lambent %7.1f %-3s  %.2fx, %s %.2fx  (%zu samples; 90%% within %.1f and %.1f)\n",
        what, share(bare, 50), share(lambent, 50), unit, ratio, ratio <= target ? "within" : "MISSES", target,
        lambent.size(), share(bare, 90), share(lambent, 90));
    std::fflush(stdout);
}

double Race::mebibytes(const QString& field) const
{
    return static_cast<double>(statusOf(QString("/proc/%1").arg(m_process.processId()), field)) / 1024;
}

qint64 Race::wakeUps() const
{
    qint64 sum = 0;
    for (const QFileInfo& task : QDir(QString("/proc/%1/task").arg(m_process.processId()))
                                     .entryInfoList(QDir::Dirs | QDir::NoDotAndDotDot))
        sum += statusOf(task.filePath(), "voluntary_ctxt_switches");
    return sum;
}

} // namespace lambent::test
