#include "course/Lesson.h"

#include "base/Files.h"
#include "opening/Opening.h"

#include <QDir>
#include <QRegularExpression>

namespace lambent {
namespace {

constexpr std::array plotNames{"falloff", "incidence", "lobe"};
constexpr std::array comparisonWays{"wipe", "side-by-side", "difference"};

/// Tells which lines of Markdown are in a fenced block.
class Fences {
public:
    /// Returns whether the line is one of the fences.
    bool follow(const QString& line)
    {
        static const QRegularExpression fence("^ {0,3}(`{3,}|~{3,})\\s*(\\S*)");
        const QRegularExpressionMatch match = fence.match(line);
        if (!match.hasMatch() ||
            (isOpen() && !(match.captured(1).startsWith(m_mark) && match.captured(2).isEmpty())))
            return false;
        m_holdsSettings = isOpen() ? m_holdsSettings : match.captured(2) == "lambent";
        m_mark = isOpen() ? QString() : match.captured(1);
        return true;
    }

    bool isOpen() const { return !m_mark.isEmpty(); }
    /// Of the block that is open, or has just been closed.
    bool holdsSettings() const { return m_holdsSettings; }
    const QString& mark() const { return m_mark; }

private:
    QString m_mark;
    bool m_holdsSettings = false;
};

class LessonReader {
public:
    explicit LessonReader(const QString& path) : m_lesson{path} {}

    Lesson read(const QString& text)
    {
        Fences fences;
        QString introduction;
        for (const QString& line : text.split('\n')) {
            ++m_line;
            const bool isFence = fences.follow(line);
            if ((isFence || fences.isOpen()) && fences.holdsSettings()) {
                if (!isFence && !line.trimmed().isEmpty())
                    readSetting(line.section(':', 0, 0).trimmed(), line.section(':', 1).trimmed());
            } else if (!fences.isOpen() && line.startsWith("## ")) {
                m_lesson.steps.push_back({line.mid(3).trimmed(), std::exchange(introduction, {}), m_line});
            } else if (!fences.isOpen() && line.startsWith("# ") && m_lesson.title.isEmpty() &&
                       m_lesson.steps.empty()) {
                m_lesson.title = line.mid(2).trimmed();
            } else {
                (m_lesson.steps.empty() ? introduction : m_lesson.steps.back().text) += line + '\n';
            }
        }
        if (fences.isOpen() && fences.holdsSettings())
            fail("the last block of settings is never closed with ```");
        if (m_lesson.title.isEmpty())
            throw Failure(m_lesson.path, "this is not a lesson: it has no title, on a line that starts with # ",
                          "lesson");
        fillInScenes();
        return m_lesson;
    }

private:
    [[noreturn]] void fail(const QString& text) const
    {
        throw Failure(error({m_lesson.path, m_line, 1}, text, "lesson"));
    }

    int choose(const QString& value, std::span<const char* const> names) const
    {
        const QStringList choices(names.begin(), names.end());
        if (!choices.contains(value))
            fail(QString("\"%1\" is not one of %2").arg(value, choices.join(", ")));
        return static_cast<int>(choices.indexOf(value));
    }

    Assignment assignmentOf(const QString& value) const
    {
        const std::optional<Assignment> assignment = parseAssignment(value);
        if (!assignment)
            fail("this takes PATH=VALUE, such as lights.0.intensity=4");
        return *assignment;
    }

    QString inputOf(QString value) const
    {
        return isPreset(value) ? value : resolvePath(folderOf(m_lesson.path), value.replace('\\', '/'));
    }

    QPointF pointOf(const QString& value) const
    {
        const QStringList parts = QString(value).replace(',', ' ').simplified().split(' ');
        const QPointF point(parts.value(0).toDouble(), parts.value(1).toDouble());
        if (parts.size() != 2 || !(point.x() > 0 && point.x() < 1 && point.y() > 0 && point.y() < 1))
            fail("probe takes two shares of the picture, from its top left, such as 0.5 0.4");
        return point;
    }

    void readSetting(const QString& key, const QString& value)
    {
        if (m_lesson.steps.empty())
            fail("settings belong to a step, which begins with a line such as ## The first step");
        LessonStep& step = m_lesson.steps.back();
        const auto comparison = [&step]() -> SceneChoice& {
            return step.comparison ? *step.comparison : step.comparison.emplace();
        };
        const std::map<QString, std::function<void()>> settings{
            {"scene", [&] { step.scene.input = inputOf(value); }},
            {"set", [&] { step.scene.assignments.push_back(assignmentOf(value)); }},
            {"file", [&] { step.file = value; }},
            {"mark", [&] { step.marks << value; }},
            {"variable", [&] { step.variable = value; }},
            {"probe", [&] { step.probe = pointOf(value); }},
            {"plot", [&] { step.plot = static_cast<PlotKind>(choose(value, plotNames)); }},
            {"panel", [&] { step.panel = value; }},
            {"compare", [&] { comparison().input = inputOf(value); }},
            {"compare-set", [&] { comparison().assignments.push_back(assignmentOf(value)); }},
            {"compare-label", [&] { step.comparisonLabel = value; }},
            {"compare-as", [&] { step.comparisonWay = choose(value, comparisonWays); }}};
        QStringList keys;
        for (const auto& [known, take] : settings)
            keys << known;
        if (!settings.contains(key) || value.isEmpty())
            fail(QString("a setting is a line such as \"scene: phong\", and begins with one of %1")
                     .arg(keys.join(", ")));
        const int earlier = std::exchange(m_settingLines[{step.line, key}], m_line);
        if (earlier > 0 && key != "mark" && !key.endsWith("set"))
            step.warnings.push_back(warning(
                {m_lesson.path, earlier, 1},
                QString("\"%1\" is given again on line %2, so this one is not used").arg(key).arg(m_line),
                "duplicate-key"));
        settings.at(key)();
    }

    /// A step without a scene goes on with the one before, as that has set it.
    void fillInScenes()
    {
        for (const SceneChoice* before = nullptr; LessonStep & step : m_lesson.steps) {
            m_line = step.line;
            SceneChoice& scene = step.scene;
            if (scene.input.isEmpty() && !before)
                fail("the first step needs a scene, such as \"scene: phong\" in a block that opens with "
                     "```lambent");
            if (scene.input.isEmpty()) {
                scene.input = before->input;
                scene.assignments.insert(scene.assignments.begin(), before->assignments.begin(),
                                         before->assignments.end());
            }
            if (auto& other = step.comparison; other && other->input.isEmpty()) {
                other->input = scene.input;
                other->assignments.insert(other->assignments.begin(), scene.assignments.begin(),
                                          scene.assignments.end());
            }
            before = &scene;
        }
    }

    Lesson m_lesson;
    std::map<std::pair<int, QString>, int> m_settingLines; ///< By the line of their step, and their key.
    int m_line = 0;
};

/// So that it can neither begin a step nor leave a block open.
QString contained(const QString& markdown)
{
    Fences fences;
    QString text;
    for (QString line : markdown.trimmed().split('\n')) {
        if (const bool wasOpen = fences.isOpen(); fences.follow(line) && !wasOpen && fences.holdsSettings())
            line.replace("lambent", "text");
        text += (!fences.isOpen() && line.startsWith("## ") ? "#" : "") + line + '\n';
    }
    return fences.isOpen() ? text + fences.mark() + '\n' : text;
}

} // namespace

bool isLesson(const QStringList& inputs)
{
    return inputs.size() == 1 && QFileInfo(inputs.first()).suffix().toLower() == lessonSuffix;
}

QStringList listLessons()
{
    QStringList paths;
    for (const QFileInfo& file : QDir(lessonFolder).entryInfoList({"*.md"}, QDir::Files, QDir::Name))
        paths << file.filePath();
    return paths;
}

Lesson readLesson(const QString& path)
{
    return lessonFromText(decodeText(readFile(path, megabyte)).text, path);
}

Lesson lessonFromText(const QString& text, const QString& path)
{
    return LessonReader(path).read(text);
}

QString textOfStep(const LessonStep& step)
{
    QString settings;
    const auto add = [&settings](const char* key, const QString& value) {
        settings += value.trimmed().isEmpty()
                        ? QString()
                        : QString("%1: %2\n").arg(key, value.trimmed().replace('\n', ' '));
    };
    add("scene", step.scene.input);
    add("file", step.file);
    for (const QString& mark : step.marks)
        add("mark", mark);
    add("variable", step.variable);
    add("probe", step.probe ? QString("%1 %2")
                                  .arg(std::clamp(step.probe->x(), 0.001, 0.999), 0, 'f', 3)
                                  .arg(std::clamp(step.probe->y(), 0.001, 0.999), 0, 'f', 3)
                            : QString());
    add("plot", step.plot ? plotNames[static_cast<size_t>(*step.plot)] : "");
    if (step.comparison) {
        add("compare", step.comparison->input);
        add("compare-label", step.comparisonLabel);
        add("compare-as", comparisonWays[static_cast<size_t>(step.comparisonWay)]);
    }
    return QString("\n## %1\n\n```lambent\n%2```\n\n%3")
        .arg(step.title.simplified(), settings, contained(step.text));
}

} // namespace lambent
