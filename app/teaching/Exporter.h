#pragma once

#include "export/Export.h"
#include "panels/Inspector.h"
#include "preview/GlThread.h"

#include <list>

namespace lambent {

/// The exports of the window. Each runs on a thread and context of its own, with progress and Cancel.
class Exporter : public QObject {
    Q_OBJECT
public:
    using Progress = std::function<void(double)>;

    Exporter(const Workspace& workspace, QWidget& window);

    /// Asks for the options and the file.
    void offer(ExportKind kind);
    void copyPicture();
    /// Writes a packed scene's files and a plain scene into a new folder.
    void unpack();

    // For those who export as a part of something else. These throw Failure.
    /// Asks about the files that need consent. Empty if the user does not agree.
    std::optional<Consent> consentFor(ExportKind kind, const Snapshot& snapshot,
                                      const Rubric* rubric = nullptr);
    /// Packs the scene, with the target pictures of its exercise if it has one. Empty if the user cancels.
    std::optional<QByteArray> pack(const Snapshot& snapshot);
    /// Runs the job while the window shows its progress. Empty if the user cancels.
    std::optional<QByteArray> await(const QString& label,
                                    std::function<QByteArray(Renderer&, const Progress&)> job);
    /// Empty if the user cancels.
    QString chooseFile(const QString& title, const QString& kind, const QString& suffix, const QString& stem);
    /// The document's, which must give a picture.
    Snapshot drawable() const;

    /// False if the driver is still holding a canceled job.
    bool isIdle() const;

Q_SIGNALS:
    void reported(const QString& status);
    void unpacked(const QString& scene);

private:
    Bundle contentsOf(ExportKind kind) const;
    std::optional<QByteArray> make(const ExportOptions& options);
    bool write(const ExportOptions& options);
    void guarded(const std::function<void()>& action);

    Workspace m_workspace;
    QWidget& m_window;
    ExportOptions m_options;
    QString m_folder;
    std::list<GlThread> m_threads;
};

} // namespace lambent
