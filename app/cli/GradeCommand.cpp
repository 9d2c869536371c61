#include "cli/Commands.h"
#include "cli/Grader.h"
#include "export/Bundle.h"
#include "gl/HeadlessContext.h"
#include "opening/Importer.h"
#include "scene/SceneFile.h"

#include <QCoreApplication>
#include <QDir>
#include <QProcess>
#include <QThreadPool>

#include <future>

namespace lambent {
namespace {

constexpr int patienceSeconds = 20;

/// Quoted as RFC 4180 has it, and with an apostrophe before whatever a spreadsheet would work out.
QString csvCell(QString text)
{
    constexpr qsizetype longest = 1000;
    text.truncate(longest);
    std::ranges::replace_if(
        text, [](QChar character) { return character.category() == QChar::Other_Control; }, QChar(' '));
    if (const QString bare = text.trimmed();
        !bare.isEmpty() && QStringView(u"=+-@＝＋－＠").contains(bare.front()))
        text.prepend('\'');
    const bool needsQuotes = text.contains(',') || text.contains('"') || text.contains(';');
    return needsQuotes ? '"' + text.replace('"', "\"\"") + '"' : text;
}

/// Writes the exercise with its targets and without its solution into the folder. Returns the scene's path.
QString writeHandOut(const Opening& opening, const OpeningPlaces& places, const QString& folder)
{
    Rubric rubric = readRubric(opening.scene.exercise, places.includeFolders, importOrWait);
    const gl::HeadlessContext context; // Also so that a lack of OpenGL is not held against every student.
    Renderer renderer;
    drawTargets(renderer, rubric);
    Diagnostics ignored; // The bundle refuses what could not be read.
    const Bundle bundle({opening.scene, opening.sources, loadAssets(opening.scene, ignored, importOrWait)},
                        opening.consent(), Bundle::everything, &rubric);
    return writeUnpacked(bundle.packedText(), folder, "exercise");
}

Grade gradeApart(const GradingJob& job)
{
    QProcess child;
    child.setStandardErrorFile(QProcess::nullDevice());
    child.start(QCoreApplication::applicationFilePath(), argumentsFor(job));
    if (!child.waitForStarted(-1))
        return {.problem = "it could not be checked: " + child.errorString()};
    if (!child.waitForFinished(1000 * patienceSeconds)) {
        child.kill();
        child.waitForFinished(-1);
        return {.problem = QString("it was stopped after %1 seconds").arg(patienceSeconds)};
    }
    return gradeFromOutput(child.readAllStandardOutput()).value_or(Grade{.problem = "checking it crashed"});
}

} // namespace

ExitStatus runGrade(const CommandLine& line)
{
    const CommandPlaces places(line);
    const QString root = places.places().unpackRoot;
    if (root.isEmpty())
        throw Failure({}, "there is no folder for temporary files", "file");
    const Opening exercise = openInputs({line.inputs.first()}, {}, places.places());
    if (!exercise.scene.exercise.isSet())
        throw Failure(line.inputs.first(),
                      "this is not an exercise; `lambent exercises` lists those of the course", "input");
    const QString handOut = writeHandOut(exercise, places.places(), unpackedFolderOf("/exercise", root));
    const QStringList submissions = line.inputs.mid(1);
    QSet<QString> paths;
    for (const QString& submission : submissions)
        paths << resolvePath(QDir::currentPath(), submission);

    std::vector<std::promise<Grade>> grades(static_cast<size_t>(submissions.size()));
    QThreadPool pool;
    for (size_t index = 0; const QString& submission : submissions) {
        GradingJob job{handOut, resolvePath(QDir::currentPath(), submission),
                       QString("%1/%2").arg(root).arg(index), places.places().includeFolders};
        job.handedIn = filesHandedIn(job.submission, paths);
        // Such a folder would offer the other students' work, or the solution, as an include.
        job.includeFolders.removeIf([&](const QString& folder) {
            return liesInside(job.submission, folder) || liesInside(exercise.scene.exercise.solution, folder);
        });
        pool.start([job, &grade = grades[index++]] {
            grade.set_value(gradeApart(job));
            QDir(job.unpackRoot).removeRecursively();
        });
    }
    print(stdout, "file,result,error,problem\n");
    for (size_t index = 0; const QString& submission : submissions) {
        Grade grade;
        {
            ProgressLine progress;
            progress.show(QString("Grading %1 of %2").arg(index + 1).arg(submissions.size()));
            grade = grades[index++].get_future().get();
        }
        print(stdout, QStringList{csvCell(submission), grade.passes ? "pass" : "fail",
                                  grade.error ? QString::number(*grade.error, 'f', 2) : QString(),
                                  csvCell(grade.problem)}
                              .join(',') +
                          '\n');
        std::fflush(stdout);
    }
    return ExitStatus::Done;
}

} // namespace lambent
