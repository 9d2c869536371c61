#pragma once

#include <QSet>
#include <QStringList>

#include <optional>
#include <span>

// Each submission is judged by a second run of this program, so that it can crash or hang only that one.

namespace lambent {

struct Grade {
    bool passes = false;
    std::optional<double> error; ///< None if it gave no picture.
    QString problem;
};

struct GradingJob {
    QString handOut; ///< A plain scene, with its files beside it.
    QString submission;
    QString unpackRoot;
    QStringList includeFolders;
    QStringList handedIn; ///< The files and folders that it may read.
};

/// The files and folders that belong to one of the `submissions`. Whatever else lies beside a loose file may be
/// another student's, but a scene has the shaders that Save As has named after it.
QStringList filesHandedIn(const QString& submission, const QSet<QString>& submissions);

/// The command line of the run that does the job.
QStringList argumentsFor(const GradingJob& job);
/// From what that run has printed; empty if it did not get that far.
std::optional<Grade> gradeFromOutput(const QByteArray& output);

/// main() calls this first. If this run was started with those arguments, does the job and returns true.
bool serveGrading(std::span<char*> arguments);

} // namespace lambent
