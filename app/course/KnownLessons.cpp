#include "course/KnownLessons.h"

#include "course/Progress.h"
#include "scene/SceneFile.h"

#include <QCryptographicHash>
#include <QDateTime>
#include <QFile>
#include <QFileInfo>
#include <QRegularExpression>
#include <QUuid>

namespace lambent {
namespace {

/// When the first lesson was remembered. A file that is newer has not been opened by Lambent 0.1.
constexpr auto firstUseKey = "firstUse";

/// What is remembered of one file.
struct Record {
    QString id;
    QString path;
    QString title;
    QStringList stepTitles;
    QStringList stepTexts; ///< A key for each step's title and text.
    QString content;       ///< A key for all of it, with its scenes and shaders.
};

/// The scene's file and, unless it is packed, its shaders.
QStringList filesOfStep(const LessonStep& step)
{
    try {
        Diagnostics ignored;
        const QString& path = step.scene.input;
        return QStringList{path} + sceneFromText(readFile(path, megabyte), path, ignored).shaderFiles();
    } catch (const Failure&) {
        return {step.scene.input};
    }
}

Record recordOf(const Lesson& lesson)
{
    Record record{lesson.id, lesson.path, lesson.title};
    QCryptographicHash content(QCryptographicHash::Sha256);
    for (const LessonStep& step : lesson.steps) {
        record.stepTitles << step.title;
        record.stepTexts << keyOf(step.title + '\n' + step.text.trimmed());
        content.addData((record.stepTexts.last() + fileNameOf(step.scene.input)).toUtf8());
        for (const auto& [path, value] : step.scene.assignments)
            content.addData((path + value).toUtf8());
        for (const QString& path : filesOfStep(step))
            if (QFile file(path); QFileInfo(path).isFile() && file.open(QIODevice::ReadOnly))
                content.addData(file.read(std::min(file.size(), sceneSizeLimit)));
    }
    record.content = keyOf(lesson.title + QString::fromLatin1(content.result().toHex()));
    return record;
}

std::vector<Record> readRecords(QSettings& store)
{
    store.sync(); // Another window may have opened a lesson.
    std::vector<Record> records;
    for (const QString& group : store.childGroups()) {
        const auto value = [&](const char* key) { return store.value(group + '/' + key); };
        records.push_back({value("id").toString(), value("path").toString(), value("title").toString(),
                           value("stepTitles").toStringList(), value("stepTexts").toStringList(),
                           value("content").toString()});
    }
    return records;
}

/// From 0 to 1.
double overlapOf(const QStringList& one, const QStringList& other)
{
    const auto shared =
        std::ranges::count_if(one, [&other](const QString& item) { return other.contains(item); });
    return static_cast<double>(shared) /
           static_cast<double>(std::max<qsizetype>({one.size(), other.size(), 1}));
}

/// From 0 to 3. Above 1, the two have more in common than a course's lessons usually do.
double likenessOf(const Record& one, const Record& other)
{
    return (one.title == other.title ? 0.5 : 0) + 0.5 * overlapOf(one.stepTitles, other.stepTitles) +
           2 * overlapOf(one.stepTexts, other.stepTexts);
}

/// Lambent 0.1 kept a student's work under the file's name, without the number of a second download.
QString keyOfName(const QString& path)
{
    static const QRegularExpression copyNumber(R"( ?\(\d+\)(?=\.\w+$))");
    return keyOf(fileNameOf(path).remove(copyNumber));
}

} // namespace

KnownLessons::Identity KnownLessons::identify(const Lesson& lesson) const
{
    const Record now = recordOf(lesson);
    std::vector<Record> records = readRecords(m_store);
    std::ranges::sort(records, std::greater(),
                      [&now](const Record& record) { return likenessOf(now, record); });
    // A file that has been revised in place is still the lesson. Next week's lesson may be saved in its place
    // too, and have a step of the same title.
    for (const Record& record : records)
        if (record.path == now.path && (likenessOf(now, record) >= 1 || record.stepTitles.isEmpty()))
            return {record.id};
    for (const Record& record : records)
        if (record.content == now.content && !now.stepTitles.isEmpty())
            return {record.id};

    const QString id = QUuid::createUuid().toString(QUuid::Id128);
    if (!records.empty() && likenessOf(now, records.front()) > 1)
        return {id, records.front().id};
    for (const Record& record : records)
        if (record.path == now.path && record.title == now.title)
            return {id, record.id};
    const auto hasTheName = [&now](const Record& record) {
        return keyOfName(record.path) == keyOfName(now.path);
    };
    const QDateTime firstUse = m_store.value(firstUseKey, QDateTime::currentDateTime()).toDateTime();
    const Claim claim = std::ranges::none_of(records, hasTheName)        ? Claim::FirstOfName
                        : QFileInfo(now.path).lastModified() <= firstUse ? Claim::SameName
                                                                         : Claim::SameNameButNewer;
    return {id, keyOfName(now.path), claim};
}

void KnownLessons::remember(const Lesson& lesson)
{
    const Record record = recordOf(lesson);
    if (!m_store.contains(firstUseKey))
        m_store.setValue(firstUseKey, QDateTime::currentDateTime());
    m_store.beginGroup(keyOf(record.path + record.id));
    m_store.setValue("id", record.id);
    m_store.setValue("path", record.path);
    m_store.setValue("title", record.title);
    m_store.setValue("stepTitles", record.stepTitles);
    m_store.setValue("stepTexts", record.stepTexts);
    m_store.setValue("content", record.content);
    m_store.endGroup();
    m_store.sync();
}

} // namespace lambent
