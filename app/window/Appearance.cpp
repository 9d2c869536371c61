#include "window/Appearance.h"

#include "look/Theme.h"
#include "window/PreferencesDialog.h"

namespace lambent {

Appearance::Appearance(QSettings& settings) : m_settings(settings), m_preferences(readPreferences(settings))
{
    applyColors();
}

void Appearance::setPreferences(const Preferences& preferences)
{
    const Preferences before = std::exchange(m_preferences, preferences);
    if (preferences.dark != before.dark)
        applyColors();
    if (preferences != before)
        writePreferences(preferences, m_settings);
    Q_EMIT changed();
}

void Appearance::zoom(int steps)
{
    Preferences zoomed = m_preferences;
    zoomed.pointSize =
        std::clamp(zoomed.pointSize + steps, Preferences::smallestSize, Preferences::largestSize);
    setPreferences(zoomed);
}

void Appearance::switchTheme()
{
    Preferences switched = m_preferences;
    switched.dark = !switched.dark;
    setPreferences(switched);
}

void Appearance::setPresenting(std::optional<double> enlargement)
{
    m_enlargement = enlargement;
    applyColors();
    Q_EMIT changed();
}

QFont Appearance::font() const
{
    QFont font = editorFont(m_preferences);
    font.setPointSizeF(font.pointSizeF() * m_enlargement.value_or(1));
    return font;
}

void Appearance::applyColors()
{
    applyTheme(m_preferences.dark, isPresenting());
    m_highlighting.setDark(m_preferences.dark, isPresenting());
}

} // namespace lambent
