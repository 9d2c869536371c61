#include "teaching/Exporter.h"

#include "assets/Images.h"
#include "base/OpenGlUnavailable.h"
#include "export/Video.h"
#include "export/WebPage.h"
#include "fields/NumberBox.h"
#include "look/Theme.h"
#include "look/Widgets.h"
#include "opening/Importer.h"
#include "scene/SceneDescription.h"
#include "scene/SceneFile.h"
#include "teaching/FormDialog.h"

#include <QApplication>
#include <QCheckBox>
#include <QClipboard>
#include <QFileDialog>
#include <QLabel>
#include <QListWidget>
#include <QProgressBar>
#include <QProgressDialog>

#include <future>

namespace lambent {
namespace {

struct Canceled {};

/// Shared with the job's thread, which may outlast the wait for it.
struct Watch {
    std::atomic<double> done = 0;
    std::atomic<bool> canceled = false;
    std::promise<QByteArray> result;
};

constexpr std::array kindNames{"Pictures", "Videos", "Animations", "Packed scenes", "Web pages", "Shaders"};

std::optional<Rubric> rubricOf(const Snapshot& snapshot)
{
    const Exercise& exercise = snapshot.scene.exercise;
    return exercise.isSet() ? std::optional(readRubric(exercise, snapshot.sources.includeFolders, importOrWait))
                            : std::nullopt;
}

NumberBox* addNumber(FormDialog& dialog, const QString& label, double value, double least, double most,
                     bool whole = true)
{
    auto* box = new NumberBox(whole, 1, &dialog);
    box->setRange(least, most);
    box->showNumber(value);
    dialog.addRow(label, box);
    return box;
}

/// Names each file, with any reason to think twice about it.
std::unique_ptr<QWidget> listOf(const Bundle& bundle)
{
    constexpr int mostRows = 10;
    auto list = std::make_unique<QListWidget>();
    list->setProperty("framed", true);
    list->setSelectionMode(QAbstractItemView::NoSelection);
    int flagged = 0;
    for (const auto& [name, path] : bundle.contents()) {
        if (path.isEmpty())
            continue;
        const auto concern = std::ranges::find(bundle.concerns(), path, &Concern::path);
        const bool needsConsent = concern != bundle.concerns().end();
        auto item =
            std::make_unique<QListWidgetItem>(icon(needsConsent ? "warning" : "new"),
                                              needsConsent ? name + " – " + toString(concern->reason) : name);
        item->setToolTip(plainToolTip(isBuiltInPath(path) ? QString() : displayPath(path)));
        list->insertItem(needsConsent ? flagged++ : list->count(), item.release());
    }
    if (bundle.scene().exercise.isSet())
        list->addItem(
            std::make_unique<QListWidgetItem>(icon("lesson"), "The exercise's task, hints and target pictures")
                .release());
    list->ensurePolished(); // The style sheet pads the rows.
    list->setFixedHeight(std::clamp(list->count(), 3, mostRows) *
                             std::max(list->sizeHintForRow(0), list->fontMetrics().height()) +
                         2 * list->frameWidth() + 2);
    list->setMinimumWidth(56 * list->fontMetrics().averageCharWidth());
    return list;
}

QWidget* frontWindow(QWidget& window)
{
    return QApplication::activeModalWidget() ? QApplication::activeModalWidget() : &window;
}

} // namespace

Exporter::Exporter(const Workspace& workspace, QWidget& window) : m_workspace(workspace), m_window(window) {}

bool Exporter::isIdle() const
{
    return std::ranges::all_of(m_threads, [](const GlThread& one) { return one.thread().wait(200); });
}

void Exporter::guarded(const std::function<void()>& action)
{
    try {
        action();
    } catch (const Failure& failure) {
        showError(&m_window, "That could not be exported.", toSentence(failure.diagnostic()));
    }
}

Snapshot Exporter::drawable() const
{
    const Preview& preview = m_workspace.preview;
    if (hasErrors(preview.problems()))
        throw Failure(firstError(preview.problems()));
    if (!preview.watch().subject())
        throw Failure({}, "there is no picture yet", "export");
    return m_workspace.document.snapshot();
}

std::optional<Consent> Exporter::consentFor(ExportKind kind, const Snapshot& snapshot, const Rubric* rubric)
{
    Document& document = m_workspace.document;
    const Concerns concerns = bundleFor(kind, snapshot, document.consent(), rubric).concerns();
    if (!concerns.empty() && !confirmLoss(frontWindow(m_window),
                                          "Whoever gets the export can see what is in these files.\n\n" +
                                              describe(concerns).join('\n'),
                                          "Include them"))
        return std::nullopt;
    document.saved().noteAgreed(concerns);
    return document.consent();
}

std::optional<QByteArray> Exporter::await(const QString& label,
                                          std::function<QByteArray(Renderer&, const Progress&)> job)
{
    const auto watch = std::make_shared<Watch>();
    std::future<QByteArray> result = watch->result.get_future();
    const auto work = [watch, job = std::move(job)] {
        try {
            Renderer renderer;
            watch->result.set_value(job(renderer, [&watch](double done) {
                watch->done = done;
                if (watch->canceled)
                    throw Canceled();
            }));
        } catch (...) {
            watch->result.set_exception(std::current_exception());
        }
    };
    const auto isReady = [&result] {
        return result.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
    };
    try {
        m_threads.remove_if([](const GlThread& one) { return one.thread().isFinished(); });
        m_threads.emplace_back().start(work);

        QProgressDialog dialog(label, "Cancel", 0, 1000, frontWindow(m_window));
        dialog.setWindowTitle("Lambent");
        dialog.setMinimumWidth(50 * dialog.fontMetrics().averageCharWidth());
        dialog.findChild<QLabel*>()->setTextFormat(Qt::PlainText);
        auto* bar = dialog.findChild<QProgressBar*>();
        bar->setTextVisible(false);
        QTimer poll;
        connect(&poll, &QTimer::timeout, &dialog,
                [&] { isReady() ? dialog.accept() : bar->setValue(qRound(1000 * watch->done)); });
        poll.start(40);
        watch->canceled = dialog.exec() != QDialog::Accepted;
        return watch->canceled ? std::nullopt : std::optional(result.get());
    } catch (const OpenGlUnavailable& problem) {
        throw Failure({}, problem.what(), "driver");
    } catch (const std::bad_alloc&) {
        throw Failure({}, "there is not enough memory", "limit");
    }
}

std::optional<QByteArray> Exporter::pack(const Snapshot& snapshot)
{
    const std::optional<Rubric> rubric = rubricOf(snapshot);
    const std::optional<Consent> consent =
        consentFor(ExportKind::Packed, snapshot, rubric ? &*rubric : nullptr);
    if (!consent)
        return std::nullopt;
    return await("Packing…", [=](Renderer& renderer, const Progress& progress) {
        return exportScene(renderer, snapshot, {ExportKind::Packed}, *consent, rubric, progress);
    });
}

std::optional<QByteArray> Exporter::make(const ExportOptions& options)
{
    if (options.kind == ExportKind::Packed)
        return pack(m_workspace.document.snapshot());
    const Snapshot snapshot = drawable();
    const std::optional<Consent> consent = consentFor(options.kind, snapshot);
    if (!consent)
        return std::nullopt;
    return await("Exporting…", [=](Renderer& renderer, const Progress& progress) {
        return exportScene(renderer, snapshot, options, *consent, std::nullopt, progress);
    });
}

QString Exporter::chooseFile(const QString& title, const QString& kind, const QString& suffix,
                             const QString& stem)
{
    QFileDialog dialog(frontWindow(m_window), title,
                       m_folder.isEmpty() ? m_workspace.document.folder() : m_folder,
                       fileFilter(kind, {suffix}));
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix(suffix);
    dialog.selectFile(QString(stem).replace('/', '-') + '.' + suffix);
    if (dialog.exec() != QDialog::Accepted)
        return {};
    QString path = dialog.selectedFiles().first();
    if (QFileInfo(path).suffix().toLower() != suffix) {
        path += '.' + suffix;
        if (QFile::exists(path) &&
            !confirmLoss(frontWindow(m_window), fileNameOf(path) + " already exists.", "Replace"))
            return {};
    }
    refuseToReplaceSource(path, m_workspace.document.snapshot(), {m_workspace.document.file()});
    m_folder = folderOf(path);
    return path;
}

bool Exporter::write(const ExportOptions& options)
{
    const auto kind = static_cast<size_t>(options.kind);
    const Document& document = m_workspace.document;
    const QString stem = !document.preset().isEmpty() ? document.preset()
                         : document.file().isEmpty()  ? document.title()
                                                      : QFileInfo(document.file()).completeBaseName();
    const QString path = chooseFile("Export", kindNames[kind], exportSuffixes[kind],
                                    stem + (options.kind == ExportKind::Packed ? "-packed"
                                            : options.kind == ExportKind::Glsl ? "-flat"
                                                                               : ""));
    const std::optional<QByteArray> bytes = path.isEmpty() ? std::nullopt : make(options);
    if (!bytes)
        return false;
    writeFile(path, *bytes);
    Q_EMIT reported("Exported " + displayPath(path));
    return true;
}

Bundle Exporter::contentsOf(ExportKind kind) const
{
    const Snapshot snapshot = m_workspace.document.snapshot();
    const std::optional<Rubric> rubric = kind == ExportKind::Packed ? rubricOf(snapshot) : std::nullopt;
    return bundleFor(kind, snapshot, m_workspace.document.consent(), rubric ? &*rubric : nullptr);
}

void Exporter::offer(ExportKind kind)
{
    guarded([&] {
        ExportOptions options = m_options;
        options.kind = kind;
        options.time = m_workspace.preview.clock().seconds();
        const bool films = kind == ExportKind::Mp4 || kind == ExportKind::Gif;
        if (films)
            findFfmpeg();
        if (kind != ExportKind::Packed)
            drawable();
        if (kind == ExportKind::WebPage)
            requireSinglePass(m_workspace.preview.bound(), m_workspace.document.scene());
        // A picture or a video holds no file as it is.
        std::unique_ptr<QWidget> list =
            films || kind == ExportKind::Picture ? nullptr : listOf(contentsOf(kind));
        auto& dialog = *new FormDialog(
            kind == ExportKind::Packed
                ? "Export a packed scene"
                : QString("Export as %1").arg(QString(exportSuffixes[static_cast<size_t>(kind)]).toUpper()),
            "Export…", &m_window);
        if (list)
            dialog.addRow("&Goes in", list.release());
        if (kind == ExportKind::Packed || kind == ExportKind::Glsl)
            return dialog.run([this, options] { return write(options); });
        const NumberBox* width = addNumber(dialog, "&Width", options.size.width(), 1, imageSideLimit);
        const NumberBox* height = addNumber(dialog, "&Height", options.size.height(), 1, imageSideLimit);
        const NumberBox* start = films ? addNumber(dialog, "&From second", 0, 0, 1e6, false) : nullptr;
        const NumberBox* seconds =
            films ? addNumber(dialog, "&Seconds", options.duration, 0.01, ExportOptions::longestSeconds, false)
                  : nullptr;
        const NumberBox* rate = films
                                    ? addNumber(dialog, "Frames &a second", options.framesPerSecond, 1,
                                                kind == ExportKind::Gif ? ExportOptions::mostGifFramesPerSecond
                                                                        : ExportOptions::mostFramesPerSecond)
                                    : nullptr;
        auto* turntable = films ? new QCheckBox("Go once around the &model", &dialog) : nullptr;
        if (turntable) {
            turntable->setChecked(!m_workspace.preview.clock().matters());
            dialog.addRow({}, turntable);
        }
        dialog.run([=, this]() mutable {
            options.size = QSizeF(width->value(), height->value()).toSize();
            if (films)
                options = {kind,
                           options.size,
                           start->value(),
                           seconds->value(),
                           qRound(rate->value()),
                           turntable->isChecked()};
            return write(m_options = options);
        });
    });
}

void Exporter::copyPicture()
{
    guarded([this] {
        const ExportOptions options{ExportKind::Picture, m_workspace.preview.frame().size,
                                    m_workspace.preview.clock().seconds()};
        // It is what the user is looking at.
        const auto png =
            await("Drawing…", [options, snapshot = drawable()](Renderer& renderer, const Progress& progress) {
                return exportScene(renderer, snapshot, options, {.allowsAll = true}, std::nullopt, progress);
            });
        if (!png)
            return;
        QApplication::clipboard()->setImage(QImage::fromData(*png));
        Q_EMIT reported("The picture is on the clipboard");
    });
}

void Exporter::unpack()
{
    guarded([this] {
        const Document& document = m_workspace.document;
        const QString parent =
            QFileDialog::getExistingDirectory(&m_window, "Unpack into a new folder in", document.folder());
        const std::optional<QByteArray> packed = parent.isEmpty() ? std::nullopt : pack(document.snapshot());
        if (!packed)
            return;
        const QString stem =
            document.file().isEmpty() ? "scene" : QFileInfo(document.file()).completeBaseName();
        QString folder = parent + '/' + stem;
        for (int number = 2; QFileInfo::exists(folder) || QFileInfo(folder).isSymLink(); ++number)
            folder = QString("%1/%2-%3").arg(parent, stem, QString::number(number));
        Q_EMIT unpacked(writeUnpacked(*packed, folder, stem));
    });
}

} // namespace lambent
