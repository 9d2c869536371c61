#pragma once

#include "platform/Preferences.h"

#include <QDialog>

class QFormLayout;

namespace lambent {

/// Each change takes effect at once.
class PreferencesDialog : public QDialog {
    Q_OBJECT
public:
    PreferencesDialog(Preferences preferences, QWidget* parent);

Q_SIGNALS:
    void changed(const lambent::Preferences& preferences);

private:
    template <class Value>
    void set(Value Preferences::* member, const Value& value)
    {
        m_preferences.*member = value;
        Q_EMIT changed(m_preferences);
    }

    void addChoice(const QString& label, bool Preferences::* member, const QString& yes, const QString& no);
    void addNumber(const QString& label, int Preferences::* member, int least, int most, const QString& unit);
    void addSwitch(const QString& text, bool Preferences::* member);
    void addFolders();

    Preferences m_preferences;
    QFormLayout* m_form;
};

QFont editorFont(const Preferences& preferences);

} // namespace lambent
