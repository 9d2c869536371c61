#pragma once

#include "scene/Scene.h"

#include <QDateTime>
#include <QHash>

namespace lambent {

/// An edited preset.
struct Draft {
    Scene scene;
    /// The built-in shaders that were edited, and new stages, by path. The user's own files are never in here.
    std::map<QString, QString> texts;
};

/// The edited presets, one file each in a folder that other windows may be using too.
class Drafts {
public:
    explicit Drafts(QString folder) : m_folder(std::move(folder)) {}

    bool has(const QString& preset) const;
    /// Invalid if there is none.
    QDateTime timeOf(const QString& preset) const;
    /// Empty if there is none. Throws Failure, having set a damaged file aside so that nothing overwrites it.
    std::optional<Draft> read(const QString& preset);
    /// An empty `draft` removes the file. Throws Failure, also if another window has written it since read().
    void write(const QString& preset, const std::optional<Draft>& draft);
    void remove(const QString& preset);
    /// The names of the drafts that begin so.
    QStringList namesFrom(const QString& prefix) const;
    /// Gives each of those a copy whose name begins with `newPrefix` instead. Throws Failure.
    void copyAll(const QString& prefix, const QString& newPrefix);

private:
    QString pathOf(const QString& preset) const;
    QByteArray contentOf(const QString& preset) const;

    QString m_folder;
    QHash<QString, QByteArray> m_lastSeen;
};

} // namespace lambent
