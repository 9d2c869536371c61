#include "cli/Grader.h"

#include "analysis/Judging.h"
#include "base/CompilerThread.h"
#include "gl/HeadlessContext.h"
#include "opening/Opening.h"
#include "platform/ProcessLimits.h"
#include "scene/ProgramPlaces.h"
#include "scene/SceneDescription.h"
#include "scene/SceneFile.h"
#include "syntax/StageInterface.h"

#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>
#include <QLoggingCategory>
#include <QRegularExpression>

#include <cstdio>

namespace lambent {
namespace {

constexpr QByteArrayView gradingOption = "--grade-for-parent";

/// A folder stands for its scene or, without one, for its shaders.
QStringList filesOf(const QString& submission, const Scene& starter)
{
    if (!QFileInfo(submission).isDir())
        return {submission};
    const QDir folder(submission);
    QStringList names = folder.entryList({QString("*.") + sceneSuffix}, QDir::Files);
    if (names.size() > 1)
        throw Failure(submission, "this folder has more than one scene", "input");
    for (const QString& stage : names.isEmpty() ? starter.shaderFiles() : QStringList())
        if (folder.exists(fileNameOf(stage)))
            names << fileNameOf(stage);
    if (names.isEmpty()) {
        names = folder.entryList(QDir::Files);
        names.removeIf([](const QString& name) { return !stageOfSuffix(QFileInfo(name).suffix()); });
    }
    // Beside a stage's own suffix, the others are includes or notes.
    for (const QString& suffix : shaderSuffixes())
        if (names.isEmpty())
            names = folder.entryList({"*." + suffix}, QDir::Files);
    if (names.isEmpty())
        throw Failure(submission, "this folder has no scene and no shader", "input");
    for (QString& name : names)
        name = folder.filePath(name);
    return names;
}

/// The programs whose stage has a file of that name, or else the one that the exercise opens at.
QStringList programsFor(const QString& file, Stage stage, const Scene& starter)
{
    QStringList names;
    forEachProgram(starter, [&](const ProgramPlace& place, const Program& program) {
        if (fileNameOf(program.shaders[stage]) == fileNameOf(file))
            names << place.name;
    });
    return !names.isEmpty()
               ? names
               : QStringList{findProgram(starter, starter.showProgram) ? starter.showProgram : mainName};
}

/// Only its shaders count, so its models and pictures are never read.
Snapshot workOf(const GradingJob& job, const Scene& starter)
{
    const QFileInfo submission(job.submission);
    const QStringList shared = QStringList{folderOf(job.handOut)} + job.includeFolders;
    Snapshot work{
        starter,
        {.includeFolders = shared,
         .confinedTo = job.handedIn + QStringList{standardVertexShader, standardFragmentShader} + shared}};
    QStringList taken;
    for (const QString& file : filesOf(job.submission, starter)) {
        if (submission.isDir() ? !liesInside(file, job.submission) : submission.isSymLink())
            throw Failure(file, "this is a link to a file outside the submission", "outside");
        const InputKind kind = kindOfInput(file);
        if (kind == InputKind::Scene) {
            Diagnostics ignored;
            const StoredScene stored = readStoredScene(file, job.unpackRoot, ignored);
            work.scene = stored.scene;
            work.sources.confinedTo << stored.unpacked.folder;
        } else if (kind == InputKind::Shader) {
            requireFile(file, glsl::sourceSizeLimit);
            const Stage stage = glsl::stageOfFile(file);
            for (const QString& program : programsFor(file, stage, starter)) {
                if (taken.contains(findProgram(work.scene, program)->shaders[stage]))
                    throw Failure(file, "the submission has two shaders for this stage", "input");
                replaceShader(work.scene, file, program);
            }
            taken << file;
        } else {
            throw Failure(file, "a submission is a shader, a scene or a folder", "input");
        }
    }
    return work;
}

Grade grade(const GradingJob& job)
{
    try {
        const gl::HeadlessContext context;
        Renderer renderer;
        limitThisProcess(4096 * megabyte, std::chrono::minutes(10));
        Diagnostics ignored;
        const Scene starter = readScene(job.handOut, ignored);
        const Rubric rubric = readRubric(
            starter.exercise, {}, [](const QString& path, AssetKind kind) { return loadAsset(path, kind); });
        const Judgment judgment = judge(renderer, rubric, workOf(job, starter), true);
        return {judgment.passes(), judgment.cases.empty() ? std::nullopt : std::optional(judgment.error()),
                judgment.problem()};
    } catch (const Failure& failure) {
        return {.problem = Judgment{.cause = failure.diagnostic()}.problem()};
    } catch (const std::bad_alloc&) {
        return {.problem = "it takes more memory than the limit of 4 GB"};
    }
}

} // namespace

QStringList filesHandedIn(const QString& submission, const QSet<QString>& submissions)
{
    const QFileInfo given(submission);
    QStringList own{submission};
    if (given.isDir() || given.suffix().toLower() != sceneSuffix)
        return own;
    const QRegularExpression namedAfterIt(
        QRegularExpression::anchoredPattern('(' + QRegularExpression::escape(given.completeBaseName()) +
                                            R"((?:-\d+)?)(?:\.\w+|-shaders(?:-\d+)?))"));
    for (const QFileInfo& other :
         given.dir().entryInfoList(QDir::AllEntries | QDir::NoSymLinks | QDir::NoDotAndDotDot)) {
        const QString stem = namedAfterIt.match(other.fileName()).captured(1);
        if (stem == given.completeBaseName() || (!stem.isEmpty() && !submissions.contains(other.filePath()) &&
                                                 !given.dir().exists(stem + '.' + sceneSuffix)))
            own << other.filePath();
    }
    return own;
}

QStringList argumentsFor(const GradingJob& job)
{
    const QJsonArray parts{job.handOut, job.submission, job.unpackRoot,
                           QJsonArray::fromStringList(job.includeFolders),
                           QJsonArray::fromStringList(job.handedIn)};
    return {gradingOption.toByteArray(), QJsonDocument(parts).toJson(QJsonDocument::Compact).toHex()};
}

std::optional<Grade> gradeFromOutput(const QByteArray& output)
{
    const QJsonObject json = QJsonDocument::fromJson(output.trimmed().split('\n').last()).object();
    if (!json.contains("passes"))
        return std::nullopt;
    return Grade{json["passes"].toBool(),
                 json["error"].isDouble() ? std::optional(json["error"].toDouble()) : std::nullopt,
                 json["problem"].toString()};
}

bool serveGrading(std::span<char*> arguments)
{
    if (arguments.size() != 3 || QByteArrayView(arguments[1]) != gradingOption)
        return false;
    QLoggingCategory::setFilterRules("*=false");
    makeThisProcessExpendable();
    const QVariantList parts =
        QJsonDocument::fromJson(QByteArray::fromHex(arguments[2])).array().toVariantList();
    const GradingJob job{parts.value(0).toString(), parts.value(1).toString(), parts.value(2).toString(),
                         parts.value(3).toStringList(), parts.value(4).toStringList()};
    Grade result;
    runOnCompilerThread([&] { result = grade(job); });
    const QJsonObject json{{"passes", result.passes},
                           {"error", result.error ? QJsonValue(*result.error) : QJsonValue()},
                           {"problem", result.problem}};
    std::puts(('\n' + QJsonDocument(json).toJson(QJsonDocument::Compact)).constData());
    return true;
}

} // namespace lambent
