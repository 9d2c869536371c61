#pragma once

#include "editor/Highlighting.h"
#include "platform/Preferences.h"

namespace lambent {

/// The user's preferences, and the theme and text size that follow from them.
class Appearance : public QObject {
    Q_OBJECT
public:
    /// Reads the preferences. `settings` must outlive this.
    explicit Appearance(QSettings& settings);

    const Preferences& preferences() const { return m_preferences; }
    void setPreferences(const Preferences& preferences);
    void zoom(int steps);
    void switchTheme();

    /// For presenting, the text is that many times larger and the theme has more contrast. Without a number,
    /// both are as usual again.
    void setPresenting(std::optional<double> enlargement);
    bool isPresenting() const { return m_enlargement.has_value(); }

    QFont font() const;
    Highlighting& highlighting() { return m_highlighting; }

Q_SIGNALS:
    void changed();

private:
    void applyColors();

    QSettings& m_settings;
    Preferences m_preferences;
    Highlighting m_highlighting;
    std::optional<double> m_enlargement;
};

} // namespace lambent
