#pragma once

#include "window/LessonCommands.h"
#include "window/PresetCommands.h"
#include "window/ProgramFocus.h"

namespace lambent {

class RecoveryOffer;

/// Puts the window together: the code on one side, the picture on the other, and the classes that add its
/// panels and menus.
class MainWindow : public QMainWindow {
    Q_OBJECT
public:
    /// What the application's event loop returns.
    enum class Ending { Quit, Restart };

    /// Both must outlive the window. `expected` is compiled while the widgets are made. Throws
    /// OpenGlUnavailable.
    MainWindow(Document& document, QSettings& settings, std::optional<Snapshot> expected = {});
    ~MainWindow() override;

    /// Throws Failure.
    void openAtStart(const QStringList& inputs, const std::vector<Assignment>& assignments);

    /// Leaves unsaved work for the next start to offer.
    void endWithoutAsking(Ending ending);

    Preview& preview() { return m_preview; }
    Course& course() { return m_course; }
    const Exporter& exporter() const { return m_exporter; }

protected:
    void showEvent(QShowEvent* event) override;
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    QWidget* makeCodeSide(QMenu& stages);
    QWidget* makePictureSide();
    void makeMenus(QMenu& stages);
    void fillStatusBar();
    void applyPreferences();
    void updateTitle();

    Document& m_document;
    Preview m_preview;
    Appearance m_appearance;
    Selection m_selection;
    Workspace m_workspace{m_document, m_preview, m_selection};
    FileCommands m_files;
    Course m_course{m_document};
    Exporter m_exporter{m_workspace, *this};
    WindowParts m_parts{*this, m_workspace, m_appearance, m_files, m_course, m_exporter};

    // These are made once the widgets in m_parts are there.
    std::unique_ptr<WindowLayout> m_layout;
    std::unique_ptr<ProgramFocus> m_focus;
    std::unique_ptr<PresetCommands> m_presets;
    std::unique_ptr<Presenter> m_presenter;
    std::unique_ptr<LessonCommands> m_lessons;
    RecoveryOffer* m_recovery = nullptr;
    bool m_wasShown = false;
};

} // namespace lambent
