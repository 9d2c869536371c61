#pragma once

#include "document/Document.h"
#include "panels/Inspector.h"

class QMenu;
class QSettings;

namespace lambent {

/// Opening and saving, with the questions and messages that go with them.
class FileCommands : public QObject {
    Q_OBJECT
public:
    FileCommands(const Workspace& workspace, QSettings& settings, QWidget& window);

    /// Asks first if work would be lost. No inputs make a new scene.
    void open(const QStringList& inputs);
    void openByDialog();
    void importByDialog();
    void chooseShaderByDialog();
    /// A scene is opened; shaders, models and pictures go into the present one.
    void drop(const QStringList& files);
    void resetPreset(const QString& preset);

    /// A number that has been typed but not entered belongs to what is about to be saved or left.
    static void commitTypedNumber();

    /// Each returns whether the work was saved.
    bool save();
    bool saveAs();
    /// Whether the present work is safe, or the user has given it up.
    bool mayLeave();

    /// Shows the Failure that it throws, if any.
    bool attempt(const QString& summary, const std::function<void()>& action);

    void remember(const QStringList& inputs);
    void listRecent(QMenu& menu);

Q_SIGNALS:
    void reported(const QString& status);
    void lessonChosen(const QString& path);
    void shaderReplaced(const QString& path);

private:
    /// Saves the scene at that path, or only the shaders if it is empty.
    bool write(const QString& scenePath);
    void useAsset(const QString& path, const Asset& asset);
    glsl::ProgramSource selectedProgram() const;
    /// Returns false, and does nothing, unless the names of the files tell which maps they are.
    bool useTextureSet(const QStringList& pictures);
    void usePicture(const QString& path);

    Document& m_document;
    const Selection& m_selection;
    QSettings& m_settings;
    QWidget& m_window;
};

} // namespace lambent
