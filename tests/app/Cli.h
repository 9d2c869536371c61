#pragma once

#include "support/Rendering.h"

#include <QProcess>

namespace lambent::test {

/// Runs the real program in a folder of its own, without a display.
class Cli : public testing::Test {
protected:
    Cli()
    {
        environment.remove("DISPLAY");
        environment.remove("WAYLAND_DISPLAY");
    }

    int run(const QString& arguments) { return run(arguments.split(' ', Qt::SkipEmptyParts)); }
    int run(const char* arguments) { return run(QString(arguments)); }

    int run(const QStringList& arguments)
    {
        QProcess process;
        process.setProcessEnvironment(environment);
        process.setWorkingDirectory(folder.path());
        process.start(LAMBENT_PROGRAM, arguments);
        process.waitForFinished(-1);
        out = process.readAllStandardOutput();
        err = process.readAllStandardError();
        return process.exitStatus() == QProcess::NormalExit ? process.exitCode() : -1;
    }

    dvec3 rendered(const QString& arguments, QPoint pixel = {32, 32})
    {
        EXPECT_EQ(run("render -o out.png --size 65x65 " + arguments), 0) << err.toStdString();
        return levelsAt(QImage(folder.path("out.png")), pixel);
    }

    void limitDriverTo(const QString& gl, const QString& glsl)
    {
        environment.insert("LIBGL_ALWAYS_SOFTWARE", "1");
        environment.insert("MESA_GL_VERSION_OVERRIDE", gl);
        environment.insert("MESA_GLSL_VERSION_OVERRIDE", glsl);
    }

    Folder folder;
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    QString out;
    QString err;
};

} // namespace lambent::test
