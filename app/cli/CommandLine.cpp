#include "cli/CommandLine.h"

#include "assets/Images.h"
#include "base/Paths.h"
#include "export/Export.h"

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

double parseBetween(const QString& what, const QString& text, double least, double most)
{
    const double number = text.toDouble();
    if (!(number >= least && number <= most))
        throw UsageError(QString("%1, from %2 to %3, not \"%4\"")
                             .arg(what, QString::number(least), QString::number(most), text));
    return number;
}

qint64 parseIndex(const QString& option, const QString& text)
{
    bool valid = false;
    const uint index = text.toUInt(&valid);
    if (!valid)
        throw UsageError(QString("%1 takes a whole number from 0, not \"%2\"").arg(option, text));
    return index;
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
            throw UsageError(
                QString("--%1 needs a command, and \"%2\" is not one").arg(name, line.inputs.value(0)));
        if (parser.isSet(name) && !allowed)
            throw UsageError(QString("this %1 takes no --%2")
                                 .arg(line.command == Command::Export ? "export" : "command", name));
        return parser.isSet(name);
    };
    const bool render = line.command == Command::Render;
    const bool probe = line.command == Command::Probe;
    const bool exports = line.command == Command::Export;
    const bool takesScene = line.command != Command::Presets && line.command != Command::Exercises &&
                            line.command != Command::Grade;
    const auto kind = exportKindOf(parser.value("output"));
    const bool films = exports && (kind == ExportKind::Mp4 || kind == ExportKind::Gif);
    line.allowsOutside = given("allow-outside", exports);
    line.turntable = given("turntable", films);
    if (given("duration", films))
        line.duration = parseBetween("--duration takes seconds", parser.value("duration"), 0.01,
                                     ExportOptions::longestSeconds);
    if (given("fps", films))
        line.framesPerSecond = qRound(parseBetween("--fps takes frames a second", parser.value("fps"), 1,
                                                   ExportOptions::mostFramesPerSecond));
    line.strict = given("strict", line.command == Command::Check);
    if (given("output", render || exports))
        line.output = parser.value("output");
    if (given("time", render || probe || exports))
        line.time = parseTime(parser.value("time"));
    if (given("size", render || probe || exports))
        line.size = parseSize(parser.value("size"));
    if (given("pass", probe))
        line.pass = parser.value("pass");
    if (given("layer", probe))
        line.layer = static_cast<size_t>(parseIndex("--layer", parser.value("layer")));
    if (given("invocation", probe))
        line.invocation = parseIndex("--invocation", parser.value("invocation"));
    if (line.invocation && line.pass.isEmpty())
        throw UsageError("--invocation needs the --pass of a compute shader");
    if (given("at", probe) || (probe && !line.invocation))
        line.pixel = parsePixel(parser.value("at"), line.size);
    if (parser.isSet("include") && line.command == Command::Window)
        throw UsageError("the window takes its include folders from Edit > Preferences, and no --include");
    given("include", takesScene || line.command == Command::Grade);
    for (const QString& folder : parser.values("include")) {
        if (!QFileInfo(folder).isDir())
            throw UsageError(QString("--include takes a folder, and \"%1\" is none").arg(folder));
        line.includeFolders << resolvePath(QDir::currentPath(), folder);
    }
    given("set", takesScene);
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
                       QCommandLineOption("turntable"),
                       QCommandLineOption("allow-outside"),
                       {"duration", {}, "seconds"},
                       {"fps", {}, "number"},
                       {{"o", "output"}, {}, "file"},
                       {"size", {}, "size"},
                       {"time", {}, "seconds"},
                       {"at", {}, "pixel"},
                       {"pass", {}, "name"},
                       {"layer", {}, "number"},
                       {"invocation", {}, "number"},
                       {{"I", "include"}, {}, "folder"},
                       {"set", {}, "assignment"}});
    if (!parser.parse(arguments))
        throw UsageError(parser.errorText());
    if (parser.isSet("help") || parser.isSet("version"))
        return {parser.isSet("help") ? Command::Help : Command::Version};

    static const QHash<QString, Command> commands{
        {"presets", Command::Presets},     {"render", Command::Render},     {"check", Command::Check},
        {"probe", Command::Probe},         {"bindings", Command::Bindings}, {"export", Command::Export},
        {"exercises", Command::Exercises}, {"grade", Command::Grade}};
    CommandLine line{.inputs = parser.positionalArguments()};
    if (commands.contains(line.inputs.value(0)))
        line.command = commands[line.inputs.takeFirst()];
    readOptions(parser, line);

    const bool lists = line.command == Command::Presets || line.command == Command::Exercises;
    if (lists && !line.inputs.isEmpty())
        throw UsageError("this command takes no arguments");
    if (line.command == Command::Grade && line.inputs.size() < 2)
        throw UsageError("grade needs an exercise, and then the submissions");
    if (line.command == Command::Export && !exportKindOf(line.output))
        throw UsageError("export needs a file to write: -o OUT." +
                         QStringList(exportSuffixes.begin(), exportSuffixes.end()).join(", ."));
    if (line.command != Command::Window && !lists && line.inputs.isEmpty())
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
                [--pass NAME] [--layer N] [--invocation N]
                                print every value that the shader works out for a pixel, as JSON;
                                by default in the last pass that drew the pixel
  lambent bindings INPUT...     list the dialect, and what feeds each of the shader's inputs
  lambent export INPUT... -o OUT.{png,mp4,gif,lambent,html,glsl} [--size WxH] [--time SECONDS]
                 [--duration SECONDS] [--fps N] [--turntable] [--allow-outside]
                                a picture, a video (4 s at 25 fps by default), one file with all
                                that the scene needs, a web page, or the shaders without includes
  lambent exercises             list the course's exercises: id, a tab, title
  lambent grade EXERCISE SUBMISSION...
                                check each submission, and print a row of CSV for it
  lambent --help | --version

An INPUT is a preset id, a .lambent scene, Shadertoy's .json, a shader or a model.
A shader or model beside a preset or scene replaces that part of it. The window also opens a lesson (.md).

  --set PATH=VALUE              change a scene key; VALUE is JSON or a bare word. Repeatable.
  -I, --include FOLDER          for a command: look there for includes, before the preferences' folders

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
