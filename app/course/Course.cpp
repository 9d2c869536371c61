#include "course/Course.h"

#include "document/VersionEdits.h"
#include "export/Bundle.h"
#include "export/SceneFiles.h"
#include "opening/Importer.h"
#include "scene/Pose.h"
#include "scene/ProgramPlaces.h"
#include "scene/SceneDescription.h"

#include <QDir>

namespace lambent {
namespace {

QString keyOfStep(const Lesson& lesson, const LessonStep& step)
{
    QString words = step.title + fileNameOf(step.scene.input);
    for (const auto& [path, value] : step.scene.assignments)
        words += path + value;
    return keyOf(lesson) + '-' + keyOf(words);
}

QStringList shadersOf(const Opening& opening)
{
    return shaderFilesOf(opening.scene, opening.sources);
}

/// Moves the shaders into memory, to a folder that is named after their text. Steps with the same code so share
/// it.
void takeShadersIn(Opening& opening, const QString& lessonFolder)
{
    opening.folder = lessonFolder;
    opening.picked.clear(); // The lesson has named them, and not the student.
    const Consent consent = opening.consent();
    const Bundle bundle({opening.scene, opening.sources}, consent, Bundle::allShaders);
    // Hidden and unused files are asked about when the student saves or exports.
    QStringList outside;
    for (const Concern& concern : bundle.concerns())
        if (concern.reason == Concern::Reason::Outside || concern.reason == Concern::Reason::Leftover)
            outside << concern.path;
    for (const auto& [path, kind] : assetsOf(opening.scene))
        if (!isBuiltInPath(path) && !liesInside(path, consent.folder()))
            outside << path;
    if (!outside.isEmpty())
        throw Failure(outside.first(), "a lesson can only use files in its own folder", "outside");
    const PackedFiles files = bundle.files();
    QString all;
    for (const auto& [name, bytes] : files)
        all += name + QString::fromUtf8(bytes);
    const QString home = QString("%1/lesson-%2").arg(newFolder, keyOf(all));
    for (const auto& [name, bytes] : files)
        opening.sources.texts[home + '/' + name] = QString::fromUtf8(bytes);
    copyShaders(bundle.scene(), opening.scene);
    replaceFiles(opening.scene, [&home](const QString& path) {
        return path.startsWith(QString(Bundle::root) + '/') ? home + path.mid(QString(Bundle::root).size())
                                                            : path;
    });
}

} // namespace

Course::Course(Document& document)
    : m_document(document), m_progress(document.dataFolder()), m_known(document.dataFolder()),
      m_drafts(document.dataFolder() + "/lessons")
{
    connect(&document, &Document::opened, this, [this] {
        m_showsStep = false;
        Q_EMIT changed();
    });
    connect(&document, &Document::changed, this, [this] {
        // Once it is saved, it is a scene of its own.
        if (!m_document.drafts().isActive() && std::exchange(m_showsStep, false))
            Q_EMIT changed();
    });
}

Opening Course::openingOf(const Lesson& lesson, const SceneChoice& choice, int line) const
{
    try {
        Opening opening = openInputs({choice.input}, {}, m_document.places());
        for (const Assignment& assignment : choice.assignments)
            opening.scene = assign(opening.scene, assignment, folderOf(lesson.path), opening.warnings);
        if (!isBuiltInPath(lesson.path))
            takeShadersIn(opening, folderOf(lesson.path));
        opening.scene = withBake(opening.scene);
        opening.scene.description.clear(); // The step's text takes its place.
        return {.scene = opening.scene,
                .asStored = opening.scene,
                .folder = isBuiltInPath(lesson.path) ? QDir::currentPath() : folderOf(lesson.path),
                .unpacked = opening.unpacked,
                .warnings = opening.warnings,
                .sources = opening.sources};
    } catch (const Failure& failure) {
        const Diagnostic& cause = failure.diagnostic();
        throw Failure(
            error({lesson.path, line, 1}, displayPath(cause.location.file) + ": " + cause.text, cause.code));
    }
}

void Course::identify(Lesson& lesson)
{
    const KnownLessons::Identity identity = m_known.identify(lesson);
    lesson.id = identity.id;
    if (!identity.predecessor.isEmpty()) {
        using enum KnownLessons::Claim;
        const bool isOwn = identity.claim == Resemblance;
        // If nothing fits, the lesson may have been revised, and the student is offered the edits.
        if (isOwn || (!copyWorkThatFits(identity.predecessor, lesson) && identity.claim == FirstOfName))
            m_drafts.copyAll(identity.predecessor, lesson.id);
        if (identity.claim != SameNameButNewer)
            m_progress.copy(identity.predecessor, lesson.id);
    }
    m_known.remember(lesson);
}

bool Course::copyWorkThatFits(const QString& key, const Lesson& lesson)
{
    Lesson earlier = lesson;
    earlier.id = key;
    for (const LessonStep& step : lesson.steps)
        m_drafts.copyAll(keyOfStep(earlier, step), keyOfStep(lesson, step));
    Draft code = m_drafts.read(key).value_or(Draft());
    const QSet<QString> files = code.texts.empty() ? QSet<QString>() : filesOf(lesson);
    std::erase_if(code.texts, [&files](const auto& entry) { return !files.contains(entry.first); });
    if (!code.texts.empty())
        m_drafts.write(lesson.id, code);
    return !code.texts.empty();
}

QSet<QString> Course::filesOf(const Lesson& lesson) const
{
    QSet<QString> files;
    for (const LessonStep& step : lesson.steps) {
        try {
            const Opening opening = openingOf(lesson, step.scene, step.line);
            for (const QString& file : shadersOf(opening))
                files << file;
        } catch (const Failure&) {
            continue; // The student hears of it on reaching that step.
        }
    }
    return files;
}

void Course::findEarlierWork(const Lesson& lesson, const std::map<QString, QString>& edits,
                             const std::optional<Draft>& misfit)
{
    Version present{QDateTime::currentDateTime(), m_document.scene(), m_originals, {}, true};
    for (const auto& [path, text] : edits)
        if (present.texts.contains(path))
            present.texts[path] = text;
    // The drafts of steps that are gone, or that have another title or scene now.
    QStringList orphans = m_drafts.namesFrom(keyOf(lesson) + '-');
    for (const LessonStep& step : lesson.steps)
        orphans.removeAll(keyOfStep(lesson, step));
    for (const QString& name : std::as_const(orphans))
        if (const auto draft = m_drafts.read(name))
            m_earlierWork.push_back(earlierSceneOf(present, *draft));

    const std::optional<EarlierWork> scene =
        misfit ? std::optional(earlierSceneOf(present, *misfit)) : std::nullopt;
    std::vector<EarlierWork> code;
    if (std::ranges::any_of(edits, [this](const auto& entry) { return !m_originals.contains(entry.first); })) {
        if (!m_filesOfLesson)
            m_filesOfLesson = filesOf(lesson);
        code = findEarlierCode(scene ? scene->version : present, edits, *m_filesOfLesson);
    }
    if (code.empty() && scene)
        code.push_back(*scene);
    m_earlierWork.insert(m_earlierWork.begin(), code.begin(), code.end());

    const QStringList settled = m_progress.settledWork(lesson);
    std::erase_if(m_earlierWork, [&settled](const EarlierWork& work) { return settled.contains(work.key); });
    for (const EarlierWork& work : m_earlierWork)
        m_document.versions().add(work.version);
}

const EarlierWork* Course::earlierWork() const
{
    return m_showsStep && !m_earlierWork.empty() ? &m_earlierWork.front() : nullptr;
}

void Course::settleEarlierWork(bool bringsItBack)
{
    const EarlierWork work = m_earlierWork.at(0);
    if (bringsItBack)
        goBackTo(m_document, work.version);
    m_progress.settleWork(*m_lesson, {work.key});
    m_earlierWork.erase(m_earlierWork.begin());
    Q_EMIT changed();
}

void Course::open(const QString& path)
{
    Lesson lesson = readLesson(resolvePath(QDir::currentPath(), path));
    if (!isBuiltInPath(lesson.path))
        identify(lesson);
    m_filesOfLesson.reset();
    const auto last = static_cast<int>(lesson.steps.size()) - 1;
    show(lesson, std::min(std::max(m_progress.stepOf(lesson).value_or(0), 0), last), true);
}

void Course::goTo(int index)
{
    show(*m_lesson, index, true);
}

void Course::resetStep()
{
    show(*m_lesson, m_index, false);
}

void Course::show(Lesson lesson, int index, bool keepsEdits)
{
    if (index >= 0) {
        const LessonStep& step = lesson.steps.at(static_cast<size_t>(index));
        Opening opening = openingOf(lesson, step.scene, step.line);
        const QString codeKey = keyOf(lesson);
        const QString sceneKey = keyOfStep(lesson, step);
        const Draft code = m_drafts.read(codeKey).value_or(Draft());
        const std::optional<Draft> stored = m_drafts.read(sceneKey);
        const Draft own = stored.value_or(Draft{opening.scene});
        merge(opening.warnings, step.warnings);
        QHash<QString, QString> originals;
        for (const QString& file : shadersOf(opening))
            originals[file] = glsl::readSource(opening.sources, file);

        Draft edited = keepsEdits ? own : Draft{opening.scene};
        for (const auto& [path, text] : code.texts)
            if (keepsEdits && originals.contains(path))
                edited.texts[path] = text;
        // The lesson may have been moved or revised since: only its shaders' text and the student's own stages
        // stay.
        const bool fits =
            edited.scene.exercise == opening.scene.exercise &&
            std::ranges::all_of(edited.scene.shaderFiles(), [&](const QString& path) {
                return originals.contains(path) || own.texts.contains(path) || QFile::exists(path);
            });
        if (!fits)
            edited.scene = opening.scene;
        opening.scene = edited.scene;

        const auto keep = [this, codeKey, sceneKey, originals, texts = code.texts]() mutable {
            Draft ofStep{m_document.scene()};
            for (const SourceBuffer* buffer : m_document.sources().all()) {
                const QString& path = buffer->path();
                if (originals.contains(path) && buffer->isModified())
                    texts[path] = buffer->text();
                else if (originals.contains(path))
                    texts.erase(path);
                else if (isBuiltInPath(path) && (buffer->isModified() || !QFile::exists(path)))
                    ofStep.texts[path] = buffer->text();
            }
            m_drafts.write(codeKey, texts.empty() ? std::nullopt : std::optional(Draft{{}, texts}));
            m_drafts.write(sceneKey, m_document.isSceneModified() || !ofStep.texts.empty()
                                         ? std::optional(ofStep)
                                         : std::nullopt);
        };
        m_document.begin(opening, sceneKey, edited, keep);
        m_originals = originals;
        m_earlierWork.clear();
        if (keepsEdits)
            findEarlierWork(lesson, code.texts, fits ? std::nullopt : stored);
        if (!keepsEdits)
            std::function<void()>{keep}();
        m_progress.setStep(lesson, index);
    }
    m_lesson = std::move(lesson);
    m_index = index;
    m_showsStep = index >= 0;
    Q_EMIT changed();
    if (m_showsStep)
        Q_EMIT stepOpened();
}

void Course::close()
{
    m_index = -1;
    m_showsStep = false;
    m_lesson.reset();
    Q_EMIT changed();
}

std::vector<Location> Course::marks() const
{
    std::vector<Location> found;
    QStringList files = m_document.scene().shaderFiles() + m_originals.keys();
    if (const QString shipped = resolvePath(libraryFolder, step()->file);
        isLibraryPath(shipped) && QFileInfo(shipped).isFile())
        files << shipped;
    files.removeDuplicates();
    files.removeIf(
        [this](const QString& file) { return !step()->file.isEmpty() && fileNameOf(file) != step()->file; });
    for (const QString& mark : step()->marks) {
        for (const QString& file : std::as_const(files)) {
            const SourceBuffer* buffer = m_document.sources().find(file);
            const QString original = isLibraryPath(file) ? glsl::readSource({}, file) : m_originals.value(file);
            // Once the student has changed that line, it is most likely still where it was.
            const QString text = buffer && buffer->text().contains(mark) ? buffer->text() : original;
            // Marks go down a file in order, so that a line which is there twice can be told.
            const int after = !found.empty() && found.back().file == file ? found.back().line : 0;
            const QStringList lines = text.split('\n');
            const auto holdsMark = [&mark](const QString& line) { return line.contains(mark); };
            auto line =
                std::find_if(lines.begin() + std::min<qsizetype>(after, lines.size()), lines.end(), holdsMark);
            line = line != lines.end() ? line : std::ranges::find_if(lines, holdsMark);
            if (line == lines.end())
                continue;
            found.push_back(
                {file, static_cast<int>(line - lines.begin()) + 1, static_cast<int>(line->indexOf(mark)) + 1});
            break;
        }
    }
    return found;
}

std::optional<Snapshot> Course::comparison() const
{
    if (!step()->comparison)
        return std::nullopt;
    const Opening opening = openingOf(*m_lesson, *step()->comparison, step()->line);
    Diagnostics ignored; // The picture shows what is missing.
    return Snapshot{opening.scene, opening.sources, loadAssets(opening.scene, ignored, importOrWait)};
}

void Course::create(const QString& path, const QString& title)
{
    writeFile(path, ("# " + title.simplified() + '\n').toUtf8());
    open(path);
}

QString Course::writeBeside(const QString& part, const QByteArray& bytes) const
{
    const QFileInfo lesson(m_lesson->path);
    QString name;
    for (size_t number = m_lesson->steps.size() + 1; name.isEmpty() || lesson.dir().exists(name); ++number)
        name = QString("%1-%2%3.lambent").arg(lesson.completeBaseName(), QString::number(number), part);
    writeFile(lesson.dir().filePath(name), bytes);
    return name;
}

void Course::addStep(LessonStep step, const QByteArray& scene, const QByteArray& comparison)
{
    const QString before = text();
    step.scene = {writeBeside({}, scene)};
    if (!comparison.isEmpty())
        step.comparison = {writeBeside("-a", comparison)};
    setText(before + textOfStep(step));
    if (m_showsStep) { // The edits are the new step's now, and must not stay on the one that they were made in.
        resetStep();
        return goTo(static_cast<int>(m_lesson->steps.size()) - 1);
    }
    m_index = static_cast<int>(m_lesson->steps.size()) - 1;
    m_showsStep = false;
    Q_EMIT changed();
}

void Course::replaceStep(const QByteArray& scene)
{
    const SceneChoice& choice = step()->scene;
    const QString path = resolvePath(folderOf(m_lesson->path), choice.input);
    if (!choice.assignments.empty() || !QFileInfo(path).isFile() || !liesInside(path, folderOf(m_lesson->path)))
        throw Failure({},
                      "this step has no scene file of its own. Add this as a step, and delete the old one with "
                      "Edit the Lesson",
                      "input");
    writeFile(path, scene);
    m_filesOfLesson.reset();
    resetStep();
}

QString Course::text() const
{
    return decodeText(readFile(m_lesson->path, megabyte)).text;
}

void Course::setText(const QString& text)
{
    Lesson lesson = lessonFromText(text, m_lesson->path);
    lesson.id = m_lesson->id;
    writeFile(lesson.path, encodeText(text, decodeText(readFile(lesson.path, megabyte)).format));
    m_index = std::min(std::max(m_index, 0), static_cast<int>(lesson.steps.size()) - 1);
    m_lesson = lesson;
    m_known.remember(lesson);
    m_filesOfLesson.reset();
    Q_EMIT changed();
}

} // namespace lambent
