#include "export/Bundle.h"

#include "assets/Images.h"
#include "export/ModelText.h"
#include "export/SceneFiles.h"
#include "scene/ProgramPlaces.h"
#include "scene/SceneDescription.h"
#include "scene/SceneFile.h"

#include <QDir>
#include <QRegularExpression>

namespace lambent {
namespace {

/// A model can name any file as its material library or texture, but only these kinds can have been used.
bool isKindThatModelsUse(const QString& path)
{
    return (modelSuffixes() + imageSuffixes() + QStringList{"mtl", "bin"})
        .contains(QFileInfo(path).suffix().toLower());
}

QString plainName(const QString& path)
{
    static const QRegularExpression awkward(R"([\\:"<>\x00-\x1f])");
    const QString name = fileNameOf(path).replace(awkward, "_");
    return isPackableName(name) ? name : "file";
}

/// A trial gives each program its values, and tells nothing of the shaders, the state or how the passes draw.
Scene withoutSolution(Scene scene)
{
    scene.sketch = {};
    scene.showProgram.clear();
    for (Pass& pass : scene.passes)
        pass = {.name = pass.name, .program = pass.program};
    forEachProgram(scene, [](const ProgramPlace&, Program& program) {
        program.shaders = {};
        program.state = {};
    });
    return scene;
}

} // namespace

Bundle::Bundle(const Snapshot& snapshot, Consent consent, Parts parts, const Rubric* rubric)
    : m_sources(snapshot.sources), m_consent(std::move(consent)), m_parts(parts),
      m_used(usedFilesOf(snapshot.scene, snapshot.sources))
{
    Scene scene = snapshot.scene;
    Exercise exercise = std::exchange(scene.exercise, {});
    // It is implied, but it may have been edited.
    if (m_sources.texts.contains(standardVertexShader) &&
        m_sources.texts[standardVertexShader] != glsl::readSource({}, standardVertexShader))
        nameImpliedVertexShaders(scene);
    // The solution, which drew the targets, may use what the starter does not yet.
    if (rubric && exercise.trials.empty())
        m_used += QSet(rubric->assets.keyBegin(), rubric->assets.keyEnd());
    m_scene = place(scene, snapshot.assets);
    if (!rubric && isBuiltInPath(exercise.solution)) // Every Lambent has that.
        m_scene.exercise = exercise;
    if (!rubric)
        return;
    for (const Trial& trial : exercise.trials)
        for (const QString& path : {trial.scene, trial.target})
            checkConsent(path, path, true);
    exercise.solution.clear();
    const bool wholeModels =
        exercise.trials.empty()
            ? std::ranges::any_of(rubric->assets, [](const Asset& asset) { return asset.mesh != nullptr; })
            : exercise.trials.front().wholeModels;
    exercise.trials.clear();
    for (const Rubric::Case& one : rubric->cases) {
        if (one.target.isNull())
            m_undrawnSolution = snapshot.scene.exercise.solution;
        const Scene stage = withoutSolution(one.scene);
        const QString stem = QString("check/%1").arg(exercise.trials.size() + 1);
        const QByteArray text = sceneToText(place(stage, rubric->assets), QString(root) + "/check");
        exercise.trials.push_back(
            {one.name, static_cast<float>(one.time), addMade(stem + ".lambent", text),
             addMade(stem + ".png", one.target.isNull() ? QByteArray() : encodePng(one.target)), wholeModels});
    }
    m_scene.exercise = exercise;
}

bool Bundle::takes(Take take, const QString& path) const
{
    return take == Take::All ||
           (take == Take::Used && (m_used.contains(path) || m_consent.shown.contains(path)));
}

Scene Bundle::place(Scene scene, const Assets& assets)
{
    const QStringList shaders = scene.shaderFiles();
    const auto named = assetsOf(scene);
    replaceFiles(scene, [&](const QString& path) -> QString {
        if (shaders.contains(path))
            return takes(m_parts.shaders, path) ? QString(root) + '/' + addShader(path, path) : path;
        if (!takes(m_parts.assets, path))
            return path;
        if (!named.contains(path))
            return {};
        if (!assets.contains(path))
            throw Failure(path, "this file is still being read", "export");
        return QString(root) + '/' + addAsset(path, assets[path]);
    });
    return scene;
}

bool Bundle::keepsItsName(const QString& path) const
{
    const QString name = QDir(m_consent.folder()).relativeFilePath(path);
    return !isBuiltInPath(path) && isPackableName(name) && !m_entries.contains(name);
}

QString Bundle::unusedName(const QString& wanted, const QString& path) const
{
    const auto isTaken = [&](const QString& name) {
        const auto next = m_entries.lower_bound(name + '/');
        // A packed scene's folder also keeps the files that it no longer holds, for Undo.
        if (m_consent.isPacked() && !path.isEmpty() && !isBuiltInPath(path) &&
            QFileInfo::exists(m_consent.folder() + '/' + name))
            return true;
        return m_entries.contains(name) || (next != m_entries.end() && next->first.startsWith(name + '/'));
    };
    const qsizetype dot = wanted.contains('.') ? wanted.lastIndexOf('.') : wanted.size();
    QString name = wanted;
    for (int number = 2; isTaken(name); ++number)
        name = QString("%1-%2%3").arg(wanted.left(dot), QString::number(number), wanted.mid(dot));
    return name;
}

void Bundle::checkConsent(const QString& path, const QString& owner, bool isUsed)
{
    if (const auto concern = m_consent.concernAbout(path, owner, isUsed);
        concern && std::ranges::count(m_concerns, path, &Concern::path) == 0)
        m_concerns.push_back(*concern);
}

QString Bundle::addShader(const QString& path, const QString& stage)
{
    constexpr qsizetype mostFiles = 2000;
    if (m_names.contains(path))
        return m_names[path];
    if (m_names.size() > mostFiles)
        throw Failure(path, "an export takes at most 2,000 files", "limit");
    checkConsent(path, stage, m_used.contains(path));
    const QString name = m_names[path] = keepsItsName(path) ? QDir(m_consent.folder()).relativeFilePath(path)
                                                            : unusedName(plainName(path), path);
    m_entries[name] = {path};

    const QString text = glsl::readSource(m_sources, path);
    QStringList lines = text.split('\n');
    for (const auto& [line, written, included] : includesOf(path, text, m_sources)) {
        if (!takes(m_parts.shaders, included))
            continue;
        const QString way = QDir(folderOf(QString(root) + '/' + name))
                                .relativeFilePath(QString(root) + '/' + addShader(included, stage));
        if (const qsizetype at = lines[line - 1].indexOf(written, lines[line - 1].indexOf("include") + 7);
            at >= 0)
            lines[line - 1].replace(at, written.size(), way.startsWith("lambent/") ? "./" + way : way);
    }
    m_entries[name].bytes = withoutAbsolutePaths(lines.join('\n')).toUtf8();
    return name;
}

QString Bundle::addAsset(const QString& path, const Asset& asset)
{
    if (m_names.contains(path))
        return m_names[path];
    if (hasErrors(asset.diagnostics))
        throw Failure(firstError(asset.diagnostics));
    QStringList files = QStringList{path} + asset.files;
    files.removeDuplicates();
    files.removeIf([](const QString& file) { return !QFileInfo(file).isFile(); });
    // A model finds its other files by the ways between them, so they move together. Those that can keep their
    // way choose their names first.
    std::ranges::partition(files, [&](const QString& file) {
        return isPackableName(QDir(folderOf(path)).relativeFilePath(file));
    });
    const QDir folder(m_consent.folder());
    const bool stays = std::ranges::all_of(files, [&](const QString& file) {
        return keepsItsName(file) || m_names.value(file) == folder.relativeFilePath(file);
    });
    const QString home = files.size() == 1
                             ? QString()
                             : unusedName(QFileInfo(plainName(path)).baseName() + "-files", path) + '/';
    for (const QString& file : std::as_const(files)) {
        checkConsent(file, path, m_used.contains(path) && (file == path || isKindThatModelsUse(file)));
        const QString way = QDir(folderOf(path)).relativeFilePath(file);
        const QString name = stays ? folder.relativeFilePath(file)
                                   : unusedName(home + (isPackableName(way) ? way : plainName(file)), file);
        m_names[file] = name;
        m_entries[name] = {file};
    }
    Renamings renamings;
    for (const QString& file : std::as_const(files)) {
        const QString packedWay = QDir(folderOf(QString(root) + '/' + m_names[path]))
                                      .relativeFilePath(QString(root) + '/' + m_names[file]);
        renamings[file] = packedWay;
        if (const QString way = QDir(folderOf(path)).relativeFilePath(file); way != packedWay && file != path)
            renamings[way] = packedWay;
    }
    for (const QString& file : std::as_const(files))
        m_entries[m_names[file]].renamings = renamings;
    return m_names[path];
}

QString Bundle::addMade(const QString& wanted, const QByteArray& bytes)
{
    const QString name = unusedName(wanted);
    m_entries[name].bytes = bytes;
    return QString(root) + '/' + name;
}

std::map<QString, QString> Bundle::contents() const
{
    std::map<QString, QString> paths;
    for (const auto& [name, entry] : m_entries)
        paths[name] = entry.path;
    return paths;
}

void Bundle::requireConsent(const QString& advice) const
{
    if (!m_concerns.empty())
        throw Failure(m_concerns.front().path,
                      QString("these files go into an export only if you agree: %1. %2")
                          .arg(describe(m_concerns).join(", "), advice),
                      "outside");
}

PackedFiles Bundle::files() const
{
    if (m_undrawnSolution)
        throw Failure(*m_undrawnSolution, "export this exercise once, so that its targets are drawn", "export");
    PackedFiles files;
    qint64 size = 0;
    for (const auto& [name, entry] : m_entries) {
        size += (files[name] = entry.bytes ? *entry.bytes : withoutFolders(entry.path, entry.renamings)).size();
        if (size > sceneSizeLimit / 4 * 3 - megabyte)
            throw Failure(entry.path,
                          "with this file, the packed scene would be larger than the limit of 512 MB", "limit");
    }
    return files;
}

QByteArray Bundle::packedText() const
{
    return sceneToText(m_scene, root, files());
}

} // namespace lambent
