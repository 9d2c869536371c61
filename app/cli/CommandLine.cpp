#include "cli/CommandLine.h"

#include "assets/Images.h"
#include "base/Paths.h"

#include <QCommandLineParser>
#include <QDir>

#include <cmath>

namespace lambent {
namespace {

QSize parseSize(const QString& text)
{
    const QStringList sides = text.toLower().split('x');
    const qint64 width = sides.value(0).toLongLong();
    const qint64 height = sides.value(1).toLongLong();
    if (sides.size() != 2 || width < 1 || height < 1)
        throw UsageError(QString("--size takes a width and a height, such as 1280x720, not \"%1\"").arg(text));
    if (std::max(width, height) > imageSideLimit)
        throw Failure("--size",
                      QString("%1 is larger than the limit of %2 pixels a side").arg(text).arg(imageSideLimit),
                      "limit");
    return {static_cast<int>(width), static_cast<int>(height)};
}

double parseTime(const QString& text)
{
    bool valid = false;
    const double seconds = text.toDouble(&valid);
    if (!valid || !std::isfinite(seconds))
        throw UsageError(QString("--time takes seconds, such as 1.5, not \"%1\"").arg(text));
    return seconds;
}

QPoint parsePixel(const QString& text, QSize size)
{
    const QStringList parts = text.split(',');
    bool hasX = false;
    bool hasY = false;
    const QPoint pixel(parts.value(0).toInt(&hasX), parts.value(1).toInt(&hasY));
    if (parts.size() != 2 || !hasX || !hasY)
        throw UsageError(QString("probe needs a pixel, counted from the top left, such as --at 640,360%1")
                             .arg(text.isEmpty() ? "" : ", not \"" + text + '"'));
    if (!QRect({}, size).contains(pixel))
        throw UsageError(QString("--at %1 lies outside the picture of %2x%3")
                             .arg(text)
                             .arg(size.width())
                             .arg(size.height()));
    return pixel;
}

void readOptions(const QCommandLineParser& parser, CommandLine& line)
{
    const auto given = [&](const QString& name, bool allowed) {
        if (parser.isSet(name) && !allowed && line.command == Command::Window)
            throw UsageError(QString("--%1 needs a command, and \"%2\" is not render, check or probe")
                                 .arg(name, line.inputs.value(0)));
        if (parser.isSet(name) && !allowed)
            throw UsageError(QString("this command takes no --%1").arg(name));
        return parser.isSet(name);
    };
    const bool render = line.command == Command::Render;
    const bool probe = line.command == Command::Probe;
    line.strict = given("strict", line.command == Command::Check);
    if (given("output", render))
        line.output = parser.value("output");
    if (given("time", render || probe))
        line.time = parseTime(parser.value("time"));
    if (given("size", render || probe))
        line.size = parseSize(parser.value("size"));
    if (given("at", probe) || probe)
        line.pixel = parsePixel(parser.value("at"), line.size);
    if (parser.isSet("include") && line.command == Command::Window)
        throw UsageError("the window takes its include folders from Edit > Preferences, and no --include");
    given("include", line.command != Command::Presets);
    for (const QString& folder : parser.values("include")) {
        if (!QFileInfo(folder).isDir())
            throw UsageError(QString("--include takes a folder, and \"%1\" is none").arg(folder));
        line.includeFolders << resolvePath(QDir::currentPath(), folder);
    }
    given("set", line.command != Command::Presets);
    for (const QString& text : parser.values("set")) {
        const auto assignment = parseAssignment(text);
        if (!assignment)
            throw UsageError(
                QString("--set takes PATH=VALUE, such as lights.0.intensity=4, not \"%1\"").arg(text));
        line.assignments.push_back(*assignment);
    }
}

} // namespace

CommandLine parseCommandLine(const QStringList& arguments)
{
    QCommandLineParser parser;
    parser.addOptions({QCommandLineOption(QStringList{"h", "help"}),
                       QCommandLineOption("version"),
                       QCommandLineOption("strict"),
                       {{"o", "output"}, {}, "file"},
                       {"size", {}, "size"},
                       {"time", {}, "seconds"},
                       {"at", {}, "pixel"},
                       {{"I", "include"}, {}, "folder"},
                       {"set", {}, "assignment"}});
    if (!parser.parse(arguments))
        throw UsageError(parser.errorText());
    if (parser.isSet("help") || parser.isSet("version"))
        return {parser.isSet("help") ? Command::Help : Command::Version};

    static const QHash<QString, Command> commands{{"presets", Command::Presets},
                                                  {"render", Command::Render},
                                                  {"check", Command::Check},
                                                  {"probe", Command::Probe},
                                                  {"bindings", Command::Bindings}};
    CommandLine line{.inputs = parser.positionalArguments()};
    if (commands.contains(line.inputs.value(0)))
        line.command = commands[line.inputs.takeFirst()];
    readOptions(parser, line);

    if (line.command == Command::Presets && !line.inputs.isEmpty())
        throw UsageError("presets takes no arguments");
    if (line.command != Command::Window && line.command != Command::Presets && line.inputs.isEmpty())
        throw UsageError("name a preset, scene, shader or model");
    if (line.command == Command::Render && !line.output.endsWith(".png", Qt::CaseInsensitive))
        throw UsageError("render needs a PNG file to write: -o OUT.png");
    return line;
}

QString helpText()
{
    return R"(Lambent, an IDE for GLSL lighting.

Usage:
  lambent [INPUT...]            open the IDE
  lambent presets               list the presets: id, a tab, title
  lambent render INPUT... -o OUT.png [--size WxH] [--time SECONDS]
                                draw a picture; 1280x720 at time 0 by default
  lambent check INPUT... [--strict]
                                list errors and mistakes in lighting; --strict fails on a warning too
  lambent probe INPUT... --at X,Y [--size WxH] [--time SECONDS]
                                print every value that the shader works out for a pixel, as JSON
  lambent bindings INPUT...     list the dialect, and what feeds each of the shader's inputs
  lambent --help | --version

An INPUT is a preset id, a .lambent scene, Shadertoy's .json, a shader or a model.
A shader or model beside a preset or scene replaces that part of it.

  --set PATH=VALUE              change a scene key; VALUE is JSON or a bare word. Repeatable.
  -I, --include FOLDER          look there for includes, before the preferences' folders. Repeatable.

Examples:
  lambent phong teapot.obj
  lambent render phong -o red.png --set lights.0.color=[1,0,0] --set model.source=knot

Exit status: 0 done, 1 faulty input, 2 wrong usage, 3 no OpenGL.
)";
}

QString versionText()
{
    return "Lambent " LAMBENT_VERSION "\n";
}

} // namespace lambent
