#pragma once

#include <QStringList>
#include <QVariant>

class QComboBox;
class QLabel;
class QMimeData;
class QToolButton;
class QWidget;

// Small widgets in Lambent's look. Text that is given to them is never taken for markup.

namespace lambent {

QLabel* headingLabel(const QString& text, QWidget* parent);
/// Wraps.
QLabel* mutedLabel(const QString& text, QWidget* parent);
QToolButton* iconButton(const QString& iconName, const QString& purpose, QWidget* parent);

/// Gives a dropdown these texts and values in place, so that its list stays open while the scene changes. The
/// first is chosen if none has the value `chosen`.
void showEntries(QComboBox& box, const std::vector<std::pair<QString, QVariant>>& entries,
                 const QVariant& chosen);

/// The widgets that Tab should stop at, in reading order.
QList<QWidget*> controlsIn(QWidget& area);
/// Gives the focus to the first of them.
void focusWithin(QWidget& area);

QString plainToolTip(const QString& text);
/// Escapes each &, which would mark a shortcut in a tab, a menu or a button.
QString withoutMnemonics(QString text);

/// Asks before work is thrown away; `action` names the button that does it.
bool confirmLoss(QWidget* parent, const QString& question, const QString& action);
void showError(QWidget* parent, const QString& summary, const QString& reason);

QStringList droppedFiles(const QMimeData& data);

} // namespace lambent
