#include "Window.h"

#include <QApplication>

#include <ctime>

namespace lambent::test {
namespace {

double threadMilliseconds()
{
    timespec now{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return 1e3 * static_cast<double>(now.tv_sec) + 1e-6 * static_cast<double>(now.tv_nsec);
}

/// Processor time of the window's thread for a keystroke and all that follows from it: painting, suggestions,
/// and taking in the build.
class Typing : public Window {
protected:
    double perKeystroke(int lines)
    {
        QByteArray text =
            "#version 330 core\nuniform bool bright = true;\nout vec4 result;\nvec3 f0(vec3 p) { return p; }\n";
        int last = 0;
        for (; text.count('\n') + 15 <= lines; ++last)
            text += QString("// Step %1.\nvec3 f%1(vec3 p)\n{\n    vec3 color = vec3(0.9, 0.5, 0.%1);\n    if "
                            "(bright) {\n"
                            "        color *= sin(p.x);\n    }\n    return f%2(color + p);\n}\n\n")
                        .arg(last + 1)
                        .arg(last % 4)
                        .toUtf8();
        text +=
            "void main()\n{\n    result = vec4(f" + QByteArray::number(last) + "(gl_FragCoord.xyz), 1.0);\n}\n";
        start({folder.write(QString("%1.frag").arg(lines), text)});
        editor().goTo(editor().blockCount() - 2, 200);
        QTest::qWait(3000);

        const QString statement = "\nresult.rgb *= smoothstep(0.0, 1.0, length(result.xy));";
        const double before = threadMilliseconds();
        for (const QChar key : statement) {
            key == '\n' ? press("Return") : type(key);
            QEventLoop wait;
            QTimer::singleShot(250, &wait, &QEventLoop::quit);
            wait.exec();
        }
        const double each = (threadMilliseconds() - before) / static_cast<double>(statement.size());
        std::printf("%5d lines: %5.2f ms a keystroke\n", editor().blockCount(), each);
        return each;
    }
};

TEST_F(Typing, InAShortAndALongShader)
{
    const double inShort = perKeystroke(55);
    std::printf("ratio %.2f\n", perKeystroke(5005) / inShort);
}

} // namespace
} // namespace lambent::test
