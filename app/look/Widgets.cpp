#include "look/Widgets.h"

#include "look/Theme.h"

#include <QComboBox>
#include <QLabel>
#include <QMessageBox>
#include <QMimeData>
#include <QPushButton>
#include <QScrollArea>
#include <QTextDocument>
#include <QToolButton>
#include <QUrl>

namespace lambent {
namespace {

QLabel* label(const QString& text, const char* role, QWidget* parent)
{
    auto* result = new QLabel(text, parent);
    result->setTextFormat(Qt::PlainText);
    result->setProperty("role", role);
    return result;
}

} // namespace

QLabel* headingLabel(const QString& text, QWidget* parent)
{
    return label(text, "heading", parent);
}

QLabel* mutedLabel(const QString& text, QWidget* parent)
{
    QLabel* result = label(text, "muted", parent);
    result->setWordWrap(true);
    return result;
}

QToolButton* iconButton(const QString& iconName, const QString& purpose, QWidget* parent)
{
    auto* button = new QToolButton(parent);
    button->setIcon(icon(iconName));
    button->setToolTip(plainToolTip(purpose));
    button->setAccessibleName(purpose);
    button->setFocusPolicy(Qt::StrongFocus);
    return button;
}

QList<QWidget*> controlsIn(QWidget& area)
{
    QWidgetList controls = QWidgetList{&area} + area.findChildren<QWidget*>();
    controls.removeIf([&area](const QWidget* one) {
        return !one->isVisible() || !one->isEnabled() || !(one->focusPolicy() & Qt::TabFocus) ||
               one->focusProxy() || one->window() != area.window() || qobject_cast<const QScrollArea*>(one);
    });
    // The controls of one row differ in height, but not in their middle.
    const int rowHeight = area.fontMetrics().height();
    const auto middleOf = [&area](const QWidget* one) { return one->mapTo(&area, one->rect().center()); };
    std::ranges::sort(controls, {}, [&](const QWidget* one) { return middleOf(one).y(); });
    for (auto row = controls.begin(), end = row; row != controls.end(); row = end) {
        end = std::find_if(row, controls.end(), [&](const QWidget* one) {
            return middleOf(one).y() > middleOf(*row).y() + rowHeight / 2;
        });
        std::ranges::sort(row, end, {}, [&](const QWidget* one) { return middleOf(one).x(); });
    }
    return controls;
}

void focusWithin(QWidget& area)
{
    area.activateWindow();
    controlsIn(area).value(0, &area)->setFocus(Qt::TabFocusReason);
}

void showEntries(QComboBox& box, const std::vector<std::pair<QString, QVariant>>& entries,
                 const QVariant& chosen)
{
    const auto count = static_cast<int>(entries.size());
    box.model()->removeRows(count, box.count() - count);
    for (int index = 0; const auto& [text, value] : entries) {
        if (index == box.count())
            box.addItem({});
        box.setItemText(index, text);
        box.setItemData(index++, value);
    }
    box.setCurrentIndex(std::max(box.findData(chosen), 0));
}

QString plainToolTip(const QString& text)
{
    constexpr int longestUnwrapped = 50;
    return text.isEmpty() ? QString()
                          : Qt::convertFromPlainText(text, text.size() > longestUnwrapped ? Qt::WhiteSpaceNormal
                                                                                          : Qt::WhiteSpacePre);
}

QString withoutMnemonics(QString text)
{
    return text.replace('&', "&&");
}

bool confirmLoss(QWidget* parent, const QString& question, const QString& action)
{
    QMessageBox box(QMessageBox::NoIcon, "Lambent", question, QMessageBox::Cancel, parent);
    box.setTextFormat(Qt::PlainText);
    const QPushButton* proceed = box.addButton(action, QMessageBox::DestructiveRole);
    box.setDefaultButton(QMessageBox::Cancel);
    box.exec();
    return box.clickedButton() == proceed;
}

void showError(QWidget* parent, const QString& summary, const QString& reason)
{
    QMessageBox box(QMessageBox::Warning, "Lambent", summary + "\n\n" + reason, QMessageBox::Ok, parent);
    box.setTextFormat(Qt::PlainText);
    box.exec();
}

QStringList droppedFiles(const QMimeData& data)
{
    QStringList files;
    for (const QUrl& url : data.urls())
        if (url.isLocalFile())
            files << url.toLocalFile();
    return files;
}

} // namespace lambent
