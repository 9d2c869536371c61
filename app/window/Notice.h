#pragma once

#include <QFrame>

#include <functional>

class QLabel;
class QPushButton;

namespace lambent {

/// A bar that tells or asks something without blocking. It is hidden while it has no text.
class Notice : public QFrame {
    Q_OBJECT
public:
    explicit Notice(QWidget* parent);

    /// The text is never taken for markup.
    void setText(const QString& text);
    QString text() const;
    QPushButton* addButton(const QString& name, const std::function<void()>& action);

private:
    QLabel* m_label;
};

} // namespace lambent
