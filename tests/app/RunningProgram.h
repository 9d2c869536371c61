#pragma once

#include "support/Folder.h"

#include <QProcess>
#include <QRect>

namespace lambent::test {

/// The program itself, in a process of its own, driven through the X server.
class RunningProgram {
public:
    /// Returns once the editor has the keyboard. `data` is where it keeps drafts and unsaved work.
    RunningProgram(const Folder& data, const QStringList& inputs, const QStringList& environment = {});
    ~RunningProgram() { end(); }

    /// Runs xdotool, and returns what it prints.
    static QByteArray send(const QStringList& arguments);

    /// The text of every fragment shader that has been handed to the driver.
    QStringList compiled() const;
    bool waitUntilCompiled(const QString& text) const;

    /// Returns the exit status, or -1 if a signal ended it.
    int terminate();
    /// As by kill -9.
    void end();

private:
    Folder m_home;
    QProcess m_process;
};

} // namespace lambent::test
