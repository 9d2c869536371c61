#pragma once

#include <QStringList>

class QSettings;

namespace lambent {

struct Preferences {
    static constexpr int smallestSize = 6;
    static constexpr int largestSize = 48;
    static constexpr int widestTab = 8;

    bool dark = true;
    QString fontFamily; ///< Empty for the system's fixed font.
    int pointSize = 9;
    int tabWidth = 4;
    bool compilesAsTyped = true;
    bool suggestsAsTyped = true;
    bool closesBrackets = true;
    QStringList includeFolders;

    bool operator==(const Preferences&) const = default;
};

/// The file that the window and the commands share.
QString settingsFile();

Preferences readPreferences(const QSettings& settings);
void writePreferences(const Preferences& preferences, QSettings& settings);

} // namespace lambent
