#pragma once

#include "scene/Scene.h"

namespace lambent {

/// What would be lost if the program ended now, with what it was made from.
struct UnsavedWork {
    struct Text {
        QString edited;
        QString saved;

        bool operator==(const Text&) const = default;
    };

    QString title;
    QString preset;
    QString file;
    QString folder;
    Scene scene;
    Scene savedScene;
    std::map<QString, Text> texts; ///< By path.

    /// Compares the work, and ignores the camera.
    bool isSameAs(const UnsavedWork& other) const;
    /// Whether the files already hold all of it, as when the program has ended just after saving.
    bool isOnDisk() const;
};

QByteArray workToText(const UnsavedWork& work);
/// Throws Failure.
UnsavedWork readWork(const QString& path);

} // namespace lambent
