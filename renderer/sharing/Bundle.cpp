#include "sharing/Bundle.h"

#include "assets/Images.h"
#include "glsl/Lexer.h"
#include "scene/SceneDescription.h"
#include "scene/SceneFile.h"
#include "sharing/ModelText.h"

#include <QDir>
#include <QRegularExpression>

namespace lambent {
namespace {

/// Those in switched-off branches too, since whoever gets the scene may switch them on.
std::vector<std::pair<int, QString>> includesIn(const QString& text)
{
    glsl::TokenStream stream;
    const std::vector<glsl::Token> tokens = glsl::lex(text, 0, stream);
    std::vector<std::pair<int, QString>> found;
    for (size_t first = 0; first + 3 < tokens.size(); ++first) {
        if (!tokens[first].startsLine || !tokens[first].is(u"#") || !tokens[first + 1].is(u"include"))
            continue;
        size_t last = first + 2;
        while (last + 1 < tokens.size() && !tokens[last + 1].startsLine)
            ++last;
        if (last > first + 3)
            found.emplace_back(tokens[first].line,
                               QStringView(tokens[first + 2].text.end(), tokens[last].text.begin()).toString());
    }
    return found;
}

QString plainName(const QString& path)
{
    static const QRegularExpression awkward(R"([\\:"<>\x00-\x1f])");
    const QString name = fileNameOf(path).replace(awkward, "_");
    return isPackableName(name) ? name : "file";
}

} // namespace

Bundle::Bundle(const Snapshot& snapshot, Consent consent, Parts parts, const Rubric* rubric)
    : m_sources(snapshot.sources), m_consent(std::move(consent))
{
    Scene scene = snapshot.scene;
    Exercise exercise = std::exchange(scene.exercise, {});
    // It is implied, but it may have been edited.
    if (scene.shaders[Stage::Vertex].isEmpty() && m_sources.texts.contains(standardVertexShader) &&
        m_sources.texts[standardVertexShader] != glsl::readSource({}, standardVertexShader))
        scene.shaders[Stage::Vertex] = standardVertexShader;
    m_scene = place(scene, snapshot.assets, parts);
    if (!rubric && isBuiltInPath(exercise.solution)) // Every Lambent has that.
        m_scene.exercise = exercise;
    if (!rubric)
        return;
    exercise.solution.clear();
    exercise.trials.clear();
    for (const Rubric::Case& one : rubric->cases) {
        if (one.target.isNull())
            throw Failure(snapshot.scene.exercise.solution,
                          "export this exercise once, so that its targets are drawn", "export");
        Scene stage = one.scene;
        stage.shaders = {};
        stage.sketch = {};
        const QString stem = QString("check/%1").arg(exercise.trials.size() + 1);
        const QByteArray text = sceneToText(place(stage, rubric->assets, parts), QString(root) + "/check");
        exercise.trials.push_back({one.name, static_cast<float>(one.time), addMade(stem + ".lambent", text),
                                   addMade(stem + ".png", encodePng(one.target))});
    }
    m_scene.exercise = exercise;
}

Scene Bundle::place(Scene scene, const Assets& assets, Parts parts)
{
    const QStringList shaders = scene.shaderFiles();
    const auto used = assetsOf(scene);
    replaceFiles(scene, [&](const QString& path) -> QString {
        if (shaders.contains(path))
            return QString(root) + '/' + addShader(path, path);
        if (parts == Parts::Shaders)
            return path;
        if (!used.contains(path))
            return {};
        if (!assets.contains(path))
            throw Failure(path, "this file is still being read", "export");
        return QString(root) + '/' + addAsset(path, assets[path]);
    });
    return scene;
}

bool Bundle::keepsItsName(const QString& path) const
{
    const QString name = QDir(m_consent.folder).relativeFilePath(path);
    return !isBuiltInPath(path) && isPackableName(name) && !m_entries.contains(name);
}

QString Bundle::unusedName(const QString& wanted) const
{
    const auto isTaken = [this](const QString& name) {
        const auto next = m_entries.lower_bound(name + '/');
        return m_entries.contains(name) || (next != m_entries.end() && next->first.startsWith(name + '/'));
    };
    const qsizetype dot = wanted.contains('.') ? wanted.lastIndexOf('.') : wanted.size();
    QString name = wanted;
    for (int number = 2; isTaken(name); ++number)
        name = QString("%1-%2%3").arg(wanted.left(dot), QString::number(number), wanted.mid(dot));
    return name;
}

void Bundle::checkConsent(const QString& path, const QString& owner)
{
    const bool goesWithPicked = m_consent.picked.contains(owner) && liesInside(path, folderOf(owner));
    if (!m_consent.allowsAll && !isBuiltInPath(path) && !liesInside(path, m_consent.folder) &&
        !m_consent.picked.contains(path) && !goesWithPicked && !m_outside.contains(path))
        m_outside << path;
}

QString Bundle::addShader(const QString& path, const QString& stage)
{
    constexpr qsizetype mostFiles = 2000;
    if (m_names.contains(path))
        return m_names[path];
    if (m_names.size() > mostFiles)
        throw Failure(path, "an export takes at most 2,000 files", "limit");
    checkConsent(path, stage);
    const QString name = m_names[path] =
        keepsItsName(path) ? QDir(m_consent.folder).relativeFilePath(path) : unusedName(plainName(path));
    m_entries[name] = {path};

    const QString text = glsl::readSource(m_sources, path);
    QStringList lines = text.split('\n');
    for (const auto& [line, written] : includesIn(text)) {
        const QString included = glsl::findInclude(m_sources, path, QString(written).replace('\\', '/'));
        if (isLibraryPath(included) || !(m_sources.texts.contains(included) || QFileInfo(included).isFile()))
            continue;
        const QString way = QDir(folderOf(QString(root) + '/' + name))
                                .relativeFilePath(QString(root) + '/' + addShader(included, stage));
        if (const qsizetype at = lines[line - 1].indexOf(written, lines[line - 1].indexOf("include") + 7);
            at >= 0)
            lines[line - 1].replace(at, written.size(), way.startsWith("lambent/") ? "./" + way : way);
    }
    m_entries[name].bytes = lines.join('\n').toUtf8();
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
    const QDir folder(m_consent.folder);
    const bool stays = std::ranges::all_of(files, [&](const QString& file) {
        return keepsItsName(file) || m_names.value(file) == folder.relativeFilePath(file);
    });
    const QString home =
        files.size() == 1 ? QString() : unusedName(QFileInfo(plainName(path)).baseName() + "-files") + '/';
    for (const QString& file : std::as_const(files)) {
        checkConsent(file, path);
        const QString way = QDir(folderOf(path)).relativeFilePath(file);
        const QString name = stays ? folder.relativeFilePath(file)
                                   : unusedName(home + (isPackableName(way) ? way : plainName(file)));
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

void Bundle::requireConsent(const QString& advice) const
{
    QStringList shown;
    for (const QString& path : m_outside)
        shown << displayPath(path) + (QFileInfo(path).isSymLink()
                                          ? " (a link to " + QFileInfo(path).symLinkTarget() + ')'
                                          : "");
    if (!shown.isEmpty())
        throw Failure(
            m_outside.first(),
            QString("these files lie outside the scene's folder: %1. %2").arg(shown.join(", "), advice),
            "outside");
}

PackedFiles Bundle::files() const
{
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
