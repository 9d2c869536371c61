#pragma once

#include "scene/Assignment.h"

#include <QPoint>
#include <QSize>

#include <stdexcept>

namespace lambent {

enum class ExitStatus { Done = 0, FaultyInput = 1, WrongUsage = 2, NoOpenGl = 3 };

enum class Command { Window, Help, Version, Presets, Render, Check, Probe, Bindings, Export, Exercises, Grade };

struct CommandLine {
    Command command = Command::Window;
    QStringList inputs;
    std::vector<Assignment> assignments;
    QStringList includeFolders;
    QString output;
    QSize size{1280, 720};
    double time = 0;
    QPoint pixel;
    QString pass;
    std::optional<size_t> layer;
    std::optional<qint64> invocation;
    bool strict = false;
    double duration = 4;
    int framesPerSecond = 25;
    bool turntable = false;
    bool allowsOutside = false;
};

class UsageError : public std::runtime_error {
public:
    explicit UsageError(const QString& text) : std::runtime_error(text.toStdString()) {}
};

/// `arguments` start with the program's name. Throws UsageError, or Failure for a size past the limit.
CommandLine parseCommandLine(const QStringList& arguments);

QString helpText();
QString versionText();

} // namespace lambent
