#include "cli/Grader.h"

#include "analysis/Judging.h"
#include "base/CompilerThread.h"
#include "document/Opening.h"
#include "document/ProcessLimits.h"
#include "gl/HeadlessContext.h"
#include "glsl/StageInterface.h"
#include "scene/SceneDescription.h"
#include "scene/SceneFile.h"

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
    for (const QString& stage : names.isEmpty() ? lastStageFirst(starter.shaders) : QStringList())
        if (folder.exists(fileNameOf(stage)))
            names << fileNameOf(stage);
    // Beside a stage, the later kinds are includes or notes.
    for (const char* kinds :
         {"*.vert *.vs *.vsh *.frag *.fs *.fsh *.geom *.gs *.tesc *.tese", "*.glsl", "*.txt"})
        if (names.isEmpty())
            names = folder.entryList(QString(kinds).split(' '), QDir::Files);
    if (names.isEmpty())
        throw Failure(submission, "this folder has no scene and no shader", "input");
    for (QString& name : names)
        name = folder.filePath(name);
    return names;
}

/// The files and folders that belong to a submission. Whatever else lies beside a loose file may be another
/// student's, but a scene has the shaders that Save As has named after it.
QStringList handedIn(const QString& submission)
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
        if (stem == given.completeBaseName() ||
            (!stem.isEmpty() && !given.dir().exists(stem + '.' + sceneSuffix)))
            own << other.filePath();
    }
    return own;
}

/// Only its shaders count, so its models and pictures are never read.
Snapshot workOf(const GradingJob& job, const Scene& starter)
{
    const QFileInfo submission(job.submission);
    const QStringList shared = QStringList{folderOf(job.handOut)} + job.includeFolders;
    Snapshot work{starter,
                  {.includeFolders = shared,
                   .confinedTo = handedIn(job.submission) +
                                 QStringList{standardVertexShader, standardFragmentShader} + shared}};
    QStringList taken;
    for (const QString& file : filesOf(job.submission, starter)) {
        if (submission.isDir() ? !liesInside(file, job.submission) : submission.isSymLink())
            throw Failure(file, "this is a link to a file outside the submission", "outside");
        const InputKind kind = kindOfInput(file);
        if (kind == InputKind::Scene) {
            Diagnostics ignored;
            const StoredScene stored = readStoredScene(file, job.unpackRoot, ignored);
            work.scene = stored.scene;
            work.sources.confinedTo << stored.unpackedTo;
        } else if (kind == InputKind::Shader) {
            requireFile(file, glsl::sourceSizeLimit);
            if (taken.contains(work.scene.shaders[glsl::stageOfFile(file)]))
                throw Failure(file, "the submission has two shaders for this stage", "input");
            replaceShader(work.scene, taken.emplace_back(file));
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

QStringList argumentsFor(const GradingJob& job)
{
    const QJsonArray parts = QJsonArray::fromStringList(
        QStringList{job.handOut, job.submission, job.unpackRoot} + job.includeFolders);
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
    const QStringList parts =
        QJsonDocument::fromJson(QByteArray::fromHex(arguments[2])).toVariant().toStringList();
    Grade result;
    runOnCompilerThread(
        [&] { result = grade({parts.value(0), parts.value(1), parts.value(2), parts.mid(3)}); });
    const QJsonObject json{{"passes", result.passes},
                           {"error", result.error ? QJsonValue(*result.error) : QJsonValue()},
                           {"problem", result.problem}};
    std::puts(('\n' + QJsonDocument(json).toJson(QJsonDocument::Compact)).constData());
    return true;
}

} // namespace lambent
