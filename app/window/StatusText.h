#pragma once

#include <QWidget>

namespace lambent {

/// Text in the status bar that changes often. Unlike a label's, its size stays, so no layout has to follow it.
class StatusText : public QWidget {
public:
    StatusText(const QString& name, QString widest, QWidget* parent);

    void setText(const QString& text);
    QString text() const { return accessibleDescription(); }
    QSize sizeHint() const override;

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    QString m_widest;
};

class Preview;

/// How long the picture took to compile and to draw.
QWidget* makeTimingText(const Preview& preview, QWidget* parent);

} // namespace lambent
