#include "window/FileCommands.h"

#include "course/Lesson.h"
#include "document/Edits.h"
#include "document/MaterialEdits.h"
#include "document/Recovery.h"
#include "document/Saving.h"
#include "linking/ProgramSource.h"
#include "look/Widgets.h"
#include "programs/ScenePrograms.h"
#include "scene/SceneDescription.h"
#include "scene/SceneFile.h"

#include <QAbstractSpinBox>
#include <QApplication>
#include <QFileDialog>
#include <QMenu>
#include <QMessageBox>
#include <QSettings>

namespace lambent {
namespace {

constexpr auto recentKey = "recentFiles";
constexpr int mostRecent = 10;

QString explain(const Diagnostic& problem)
{
    const Location& at = problem.location;
    return displayPath(at.file) + (at.line > 0 ? QString(", line %1").arg(at.line) : QString()) + ": " +
           problem.text;
}

} // namespace

FileCommands::FileCommands(const Workspace& workspace, QSettings& settings, QWidget& window)
    : m_document(workspace.document), m_selection(workspace.selection), m_settings(settings), m_window(window)
{
    connect(&m_document.assets(), &AssetStore::tried, this, &FileCommands::useAsset);
}

void FileCommands::open(const QStringList& inputs)
{
    if (isLesson(inputs)) {
        Q_EMIT lessonChosen(inputs.first());
        return;
    }
    // Find out whether it can be opened before asking to give anything up for it.
    const QString summary = "That could not be opened.";
    if (attempt(summary, [&] { openInputs(inputs, {}, m_document.places()); }) && mayLeave() &&
        attempt(summary, [&] { m_document.open(inputs); }))
        remember(inputs);
}

void FileCommands::openByDialog()
{
    const QStringList filters{
        fileFilter("Scenes, lessons, shaders and models",
                   QStringList{sceneSuffix, sketchSuffix, lessonSuffix} + shaderSuffixes() + modelSuffixes()),
        fileFilter("Scenes", {sceneSuffix}), fileFilter("Sketches from Shadertoy", {sketchSuffix}),
        "All files (*)"};
    const QStringList files =
        QFileDialog::getOpenFileNames(&m_window, "Open", m_document.folder(), filters.join(";;"));
    if (!files.isEmpty())
        open(files);
}

void FileCommands::importByDialog()
{
    drop(QFileDialog::getOpenFileNames(&m_window, "Import a model", m_document.folder(),
                                       fileFilter("Models", modelSuffixes())));
}

void FileCommands::chooseShaderByDialog()
{
    drop(QFileDialog::getOpenFileNames(&m_window, "Use shader files", m_document.folder(),
                                       fileFilter("Shaders", shaderSuffixes())));
}

void FileCommands::drop(const QStringList& files)
{
    attempt("That could not be used.", [&] {
        std::map<InputKind, QStringList> byKind;
        for (const QString& file : files)
            byKind[kindOfInput(file)] << file;
        if (byKind.contains(InputKind::Scene) || byKind.contains(InputKind::Sketch) ||
            byKind.contains(InputKind::Lesson)) {
            open(files);
            return;
        }
        m_document.saved().notePicked(files);
        m_document.history().edit("replace a shader", [&](Scene& scene) {
            for (const QString& shader : byKind[InputKind::Shader])
                replaceShader(scene, shader, m_selection.placeIn(scene).name);
        });
        if (!byKind[InputKind::Shader].isEmpty()) {
            m_document.arrival().welcome(byKind[InputKind::Shader].last());
            Q_EMIT shaderReplaced(byKind[InputKind::Shader].last());
        }
        if (!byKind[InputKind::Model].isEmpty())
            m_document.assets().tryOut(byKind[InputKind::Model].last(), AssetKind::Model);

        if (const auto faces = matchFaces(byKind[InputKind::Image])) {
            m_document.history().edit("change the environment", [&](Scene& scene) {
                scene.environment.source = sixFaces;
                scene.environment.faces = *faces;
                scene.environment.background = true;
            });
        } else if (!useTextureSet(byKind[InputKind::Image])) {
            for (const QString& picture : byKind[InputKind::Image])
                usePicture(picture);
        }
    });
}

void FileCommands::useAsset(const QString& path, const Asset& asset)
{
    if (hasErrors(asset.diagnostics)) {
        // Not from inside the store's signal: the dialog runs an event loop.
        QMetaObject::invokeMethod(
            this,
            [this, asset] {
                showError(&m_window, "The model could not be imported.", explain(asset.diagnostics.front()));
            },
            Qt::QueuedConnection);
        return;
    }
    m_document.history().edit("import a model", [&path](Scene& scene) { replaceModel(scene, path); });
    Q_EMIT reported(
        QString("Imported %1: %L2 triangles").arg(fileNameOf(path)).arg(asset.mesh->indices.size() / 3));
}

glsl::ProgramSource FileCommands::selectedProgram() const
{
    const Scene& scene = m_document.scene();
    const QString name = m_selection.placeIn(scene).name;
    const Program& owner = *findProgram(scene, name);
    const glsl::Recipe recipe = name == mainName ? recipeOf(scene) : glsl::Recipe{owner.shaders, owner.dialect};
    return analyze(recipe, owner, m_document.sources().texts()).program;
}

bool FileCommands::useTextureSet(const QStringList& pictures)
{
    const Scene& scene = m_document.scene();
    const int selected = m_selection.object();
    const int object =
        selected > std::ssize(scene.props) || (selected == floorIndex && !scene.floor) ? 0 : selected;
    const MapSources matched = matchMaps(pictures).maps;
    // One color or normal map may be meant for any sampler.
    const auto isMatched = [&](const MapInfo& map) {
        return !matched[map.slot].isEmpty() && (pictures.size() > 1 || map.slot > MapSlot::Normal);
    };
    if (std::ranges::none_of(mapInfos, isMatched))
        return false;
    const glsl::ProgramSource program = selectedProgram();
    if (program.coversView())
        return false;
    const TextureSet set =
        putTextureSet(m_document, {object, m_selection.materialIn(materialsOf(m_document, object))}, pictures);
    QStringList filled;
    QStringList unread;
    for (const MapInfo& map : mapInfos)
        if (!set.maps[map.slot].isEmpty())
            (map.slot == MapSlot::Opacity || program.reads.has(map.sampler) ? filled : unread)
                << QString(map.label).toLower();
    QString report = "Maps: " + (filled + unread).join(", ") + '.';
    if (!unread.isEmpty())
        report += QString(" This shader does not read %1; the Showcase preset does.").arg(unread.join(", "));
    for (const QString& file : set.unused)
        report += QString(" %1 is not used.").arg(fileNameOf(file));
    Q_EMIT reported(report);
    return true;
}

/// A picture that is dropped on no sampler in particular goes where it most likely belongs.
void FileCommands::usePicture(const QString& path)
{
    const Scene& scene = m_document.scene();
    const QString name = m_selection.placeIn(scene).name;
    const Program& owner = *findProgram(scene, name);
    const glsl::ProgramSource program = selectedProgram();
    QString sampler;
    for (const glsl::Control& control : program.controls) {
        const bool fits = isNormalMap(control.name) == isNormalMap(fileNameOf(path));
        if (control.isSampler() && program.reads.has(control.path) && fits &&
            !targetNamesOf(scene).contains(control.name) &&
            (sampler.isEmpty() || owner.textures.contains(sampler)))
            sampler = control.name;
    }
    if (path.endsWith(".hdr", Qt::CaseInsensitive) || path.endsWith(".exr", Qt::CaseInsensitive) ||
        (sampler.isEmpty() && program.reads.samplesCubeMap)) {
        m_document.history().edit("change the environment", [&path](Scene& edited) {
            edited.environment.source = path;
            edited.environment.background = true;
        });
        Q_EMIT reported(fileNameOf(path) + " is now the environment");
    } else if (sampler.isEmpty()) {
        throw Failure(path, "the shader reads no sampler2D to put this picture on", "texture");
    } else {
        putPicture(m_document.history(), sampler, path, name);
        Q_EMIT reported(QString("%1 is now on %2").arg(fileNameOf(path), sampler));
    }
}

void FileCommands::resetPreset(const QString& preset)
{
    if (confirmLoss(&m_window,
                    QString("Reset \"%1\"? Your changes to it will be lost.").arg(readPreset(preset).title),
                    "Reset"))
        m_document.drafts().reset(preset);
}

void FileCommands::commitTypedNumber()
{
    if (auto* box = qobject_cast<QAbstractSpinBox*>(QApplication::focusWidget()))
        box->interpretText();
}

bool FileCommands::save()
{
    commitTypedNumber();
    // Someone who opened a shader and presses Save means that file, and is not asked for a scene's name.
    const QString file = m_document.file();
    if (file.isEmpty() && !m_document.sources().needSaving())
        return saveAs();
    if (!write(file))
        return false;
    Q_EMIT reported(m_document.isModified() ? "Saved the shader files. Save again to keep the rest as a scene."
                                            : "Saved");
    return true;
}

bool FileCommands::saveAs()
{
    commitTypedNumber();
    const QString stem = m_document.preset().isEmpty()
                             ? QFileInfo(m_document.title().replace('/', '-')).completeBaseName()
                             : m_document.preset();
    QFileDialog dialog(&m_window, "Save the scene", m_document.folder(), fileFilter("Scenes", {sceneSuffix}));
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix(sceneSuffix);
    dialog.selectFile(stem + '.' + sceneSuffix);
    if (dialog.exec() != QDialog::Accepted)
        return false;
    QString path = dialog.selectedFiles().first();
    if (QFileInfo(path).suffix().toLower() !=
        sceneSuffix) { // "lesson 1.2" has a suffix, as the dialog sees it.
        path += QString(".") + sceneSuffix;
        if (QFile::exists(path) && !confirmLoss(&m_window, fileNameOf(path) + " already exists.", "Replace"))
            return false;
    }
    if (!write(path))
        return false;
    remember({path});
    Q_EMIT reported("Saved " + displayPath(path));
    return true;
}

bool FileCommands::mayLeave()
{
    commitTypedNumber();
    while (!m_document.drafts().keep()) {
        QMessageBox box(QMessageBox::NoIcon, "Lambent",
                        QString("Save the changes to %1?").arg(m_document.title()),
                        QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel, &m_window);
        box.setTextFormat(Qt::PlainText);
        box.setDefaultButton(QMessageBox::Save);
        const int answer = box.exec();
        if (answer == QMessageBox::Discard)
            return true;
        if (answer != QMessageBox::Save || !save())
            return false;
    }
    return true;
}

bool FileCommands::write(const QString& scenePath)
{
    const QString summary = "That could not be saved. Your changes are still here.";
    QStringList risks;
    if (!attempt(summary, [&] { risks = risksOfSaving(m_document, scenePath); }))
        return false;
    if (!risks.isEmpty() && !confirmLoss(&m_window, risks.join("\n\n"), "Save anyway"))
        return false;
    // Or a crash just after saving would offer back an older text.
    keepUnsavedWork(m_document).wait();
    return attempt(summary,
                   [&] { scenePath.isEmpty() ? saveShaders(m_document) : saveScene(m_document, scenePath); });
}

bool FileCommands::attempt(const QString& summary, const std::function<void()>& action)
{
    try {
        action();
        return true;
    } catch (const Failure& failure) {
        showError(&m_window, summary, explain(failure.diagnostic()));
        return false;
    }
}

void FileCommands::remember(const QStringList& inputs)
{
    // Files that were opened together make one entry, a line each.
    QStringList entry;
    for (const QString& input : inputs)
        entry << (isPreset(input) ? input : resolvePath(QDir::currentPath(), input));
    if (std::ranges::all_of(entry, isPreset))
        return;
    QStringList recent = QStringList{entry.join('\n')} + m_settings.value(recentKey).toStringList();
    recent.removeDuplicates();
    m_settings.setValue(recentKey, recent.mid(0, mostRecent));
}

void FileCommands::listRecent(QMenu& menu)
{
    menu.clear();
    for (const QString& entry : m_settings.value(recentKey).toStringList()) {
        const QStringList inputs = entry.split('\n');
        QString text = QDir::toNativeSeparators(inputs.first());
        for (const QString& more : inputs.mid(1))
            text += ", " + fileNameOf(more);
        menu.addAction(withoutMnemonics(text), this, [this, inputs] { open(inputs); });
    }
    if (menu.isEmpty())
        menu.addAction("No recent files")->setEnabled(false);
}

} // namespace lambent
