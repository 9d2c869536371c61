#include "Window.h"

#include <QApplication>
#include <QMenu>
#include <QMenuBar>
#include <QScreen>

#include <random>

namespace lambent::test {
namespace {

using Time = std::chrono::steady_clock;
using Milliseconds = std::chrono::duration<double, std::milli>;

/// From the moment that a key is due, so including any wait for the window's thread, until the X server shows
/// its effect.
class Response : public Window {
protected:
    double timeUntilChanged(const QRect& area, const std::function<void()>& input)
    {
        const auto grab = [&] {
            return window->screen()->grabWindow(0, area.x(), area.y(), area.width(), area.height()).toImage();
        };
        QTest::qWait(60);
        const QImage before = grab();
        const Time::time_point due = Time::now() + std::chrono::milliseconds(m_random() % 40);
        while (Time::now() < due)
            QTest::qWait(1);
        input();
        for (QApplication::processEvents(); grab() == before;)
            QTest::qWait(1);
        return Milliseconds(Time::now() - due).count();
    }

    double keystroke()
    {
        const QRect caret = editor().cursorRect();
        return timeUntilChanged({editor().viewport()->mapToGlobal(caret.topRight()), QSize(8, caret.height())},
                                [&] { type("m"); });
    }

    double menu()
    {
        const QPoint below = window->menuBar()->mapToGlobal(window->menuBar()->rect().bottomLeft());
        const double time = timeUntilChanged({below + QPoint(30, 60), QSize(60, 20)}, [&] { press("Alt+F"); });
        QApplication::activePopupWidget()->close();
        window->menuBar()->setActiveAction(nullptr);
        editor().setFocus();
        return time;
    }

    /// `prepare` is called before each input.
    void report(const char* state, const std::function<void()>& prepare)
    {
        for (const bool typing : {true, false}) {
            editor().setFocus();
            editor().moveCursor(QTextCursor::End);
            editor().insertPlainText("\n// ");
            std::array<double, 40> times{};
            for (double& time : times) {
                prepare();
                time = typing ? keystroke() : menu();
            }
            std::ranges::sort(times);
            std::printf("%-10s %-9s median %5.1f ms, 90%% %5.1f ms, most %5.1f ms\n",
                        typing ? "keystroke" : "menu", state, times[times.size() / 2],
                        times[times.size() * 9 / 10], times.back());
        }
    }

private:
    std::mt19937 m_random{1};
};

TEST_F(Response, WhileAFrameOfSecondsIsDrawn)
{
    QApplication::setCursorFlashTime(0);
    start({plainShader("vec3(churn())", "uniform int passes = 1;\nuniform float seed = 0.0;\nfloat churn() {\n"
                                        "float s = seed;\nfor (int i = 0; i < passes; ++i)\n"
                                        "s = sin(s + gl_FragCoord.x * gl_FragCoord.y);\nreturn s; }")});
    report("idle", [] {});

    const auto set = [&](const char* name, double value) {
        document->history().edit("set", [&](Scene& changed) { changed.uniforms[name] = {{value}}; });
    };
    double passes = 500;
    for (int round = 0; round < 2; ++round) {
        const Time::time_point begin = Time::now();
        set("passes", passes);
        settled();
        const double seconds = Milliseconds(Time::now() - begin).count() / 1000;
        std::printf("%.0f passes take %.1f s\n", passes, seconds);
        passes = round == 0 ? std::round(passes * 6 / seconds) : passes;
    }
    double seed = 0;
    report("drawing", [&] {
        if (const Frame& frame = window->preview().frame(); frame.refined && areAlike(frame.scene, scene()))
            set("seed", ++seed);
    });
}

} // namespace
} // namespace lambent::test
