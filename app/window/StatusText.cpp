#include "window/StatusText.h"

#include "look/Widgets.h"
#include "preview/Preview.h"

#include <QPainter>
#include <QTimer>

namespace lambent {
namespace {

QString describe(const char* what, double seconds)
{
    if (seconds >= 0.9995)
        return QString("%1 %2 s").arg(what).arg(seconds, 0, 'f', 1);
    return QString("%1 %2 ms").arg(what).arg(1000 * seconds, 0, 'f', seconds < 0.00995 ? 1 : 0);
}

QString describe(const Frame& frame)
{
    if (!frame.canvas)
        return {};
    return describe("Compile", frame.times.compile) + "   " +
           describe(frame.times.isCoarse ? "Coarse frame" : "Frame", frame.times.draw);
}

} // namespace

StatusText::StatusText(const QString& name, QString widest, QWidget* parent)
    : QWidget(parent), m_widest(std::move(widest))
{
    setAccessibleName(name);
}

void StatusText::setText(const QString& text)
{
    if (text == this->text())
        return;
    setAccessibleDescription(text);
    update();
}

QSize StatusText::sizeHint() const
{
    return fontMetrics().size(Qt::TextSingleLine, m_widest + "    ");
}

void StatusText::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    painter.setPen(palette().color(QPalette::PlaceholderText));
    painter.drawText(rect().adjusted(0, 0, -8, 0), Qt::AlignRight | Qt::AlignVCenter, text());
}

QWidget* makeTimingText(const Preview& preview, QWidget* parent)
{
    auto* text = new StatusText("Timing", "Compile 000 ms   Coarse frame 000 ms", parent);
    text->setObjectName("timing");
    text->setToolTip(
        plainToolTip("Compile: from the last new text until it could be drawn. Frame: what the driver's "
                     "timers give for the picture with its shadows and buffers, before antialiasing."));
    // No faster than it can be read.
    auto* lag = new QTimer(text);
    lag->setSingleShot(true);
    lag->setInterval(std::chrono::milliseconds(250));
    QObject::connect(lag, &QTimer::timeout, text,
                     [text, &preview] { text->setText(describe(preview.frame())); });
    QObject::connect(&preview, &Preview::frameChanged, lag, [lag] {
        if (!lag->isActive())
            lag->start();
    });
    return text;
}

} // namespace lambent
