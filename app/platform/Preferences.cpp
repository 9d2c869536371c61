#include "platform/Preferences.h"

#include <QSettings>
#include <QStandardPaths>

#include <algorithm>

namespace lambent {
namespace {

template <class SomePreferences, class Visit>
void forEachKey(SomePreferences& preferences, Visit visit)
{
    visit("dark", preferences.dark);
    visit("fontFamily", preferences.fontFamily);
    visit("pointSize", preferences.pointSize);
    visit("tabWidth", preferences.tabWidth);
    visit("compilesAsTyped", preferences.compilesAsTyped);
    visit("suggestsAsTyped", preferences.suggestsAsTyped);
    visit("closesBrackets", preferences.closesBrackets);
    visit("includeFolders", preferences.includeFolders);
}

} // namespace

QString settingsFile()
{
    return QStandardPaths::writableLocation(QStandardPaths::GenericConfigLocation) + "/lambent/settings.ini";
}

Preferences readPreferences(const QSettings& settings)
{
    Preferences read;
    forEachKey(read, [&]<class Value>(const char* key, Value& value) {
        value = qvariant_cast<Value>(settings.value(key, value));
    });
    read.pointSize = std::clamp(read.pointSize, Preferences::smallestSize, Preferences::largestSize);
    read.tabWidth = std::clamp(read.tabWidth, 1, Preferences::widestTab);
    read.includeFolders.removeAll({});
    return read;
}

void writePreferences(const Preferences& preferences, QSettings& settings)
{
    forEachKey(preferences, [&](const char* key, const auto& value) { settings.setValue(key, value); });
}

} // namespace lambent
