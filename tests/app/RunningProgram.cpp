#include "RunningProgram.h"

#include "Waiting.h"

#include <QDir>

namespace lambent::test {

RunningProgram::RunningProgram(const Folder& data, const QStringList& inputs, const QStringList& environment)
{
    QFile::link(data.path(), m_home.path("lambent"));
    QDir(m_home.path()).mkdir("compiled");
    m_process.setProcessChannelMode(QProcess::ForwardedChannels);
    m_process.start("env", QStringList{"XDG_DATA_HOME=" + m_home.path(), "XDG_CONFIG_HOME=" + m_home.path(),
                                       "MESA_SHADER_DUMP_PATH=" + m_home.path("compiled")} +
                               environment + QStringList{LAMBENT_PROGRAM} + inputs);
    QByteArray window;
    const bool shown =
        m_process.waitForStarted() && eventually([&] {
            window = send({"search", "--onlyvisible", "--pid", QString::number(m_process.processId())});
            return !window.isEmpty();
        });
    if (!shown)
        throw std::runtime_error("the program shows no window");
    send({"windowfocus", "--sync", window});
}

QByteArray RunningProgram::send(const QStringList& arguments)
{
    QProcess xdotool;
    xdotool.start("xdotool", arguments);
    xdotool.waitForFinished();
    return xdotool.readAllStandardOutput().trimmed();
}

QStringList RunningProgram::compiled() const
{
    QStringList texts;
    for (const QString& name : QDir(m_home.path("compiled")).entryList({"FS_*"}))
        texts << m_home.read("compiled/" + name);
    return texts;
}

bool RunningProgram::waitUntilCompiled(const QString& text) const
{
    return eventually([&] { return !compiled().filter(text).isEmpty(); });
}

int RunningProgram::terminate()
{
    m_process.terminate();
    m_process.waitForFinished();
    return m_process.exitStatus() == QProcess::NormalExit && m_process.state() == QProcess::NotRunning
               ? m_process.exitCode()
               : -1;
}

void RunningProgram::end()
{
    m_process.kill();
    m_process.waitForFinished();
}

} // namespace lambent::test
