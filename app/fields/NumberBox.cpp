#include "fields/NumberBox.h"

#include <QLineEdit>
#include <QMouseEvent>

namespace lambent {

NumberBox::NumberBox(bool whole, double step, QWidget* parent) : QDoubleSpinBox(parent)
{
    setLocale(QLocale::c());
    setDecimals(whole ? 0 : 9);
    setSingleStep(step);
    setButtonSymbols(NoButtons);
    setAlignment(Qt::AlignCenter);
    setKeyboardTracking(false);
    setCorrectionMode(CorrectToNearestValue);
    lineEdit()->setFocusPolicy(Qt::NoFocus); // First, since it sets the box's own too.
    setFocusPolicy(Qt::TabFocus); // A press may be the start of a drag, so focus waits for the release.
    lineEdit()->setCursor(Qt::SizeHorCursor);
    lineEdit()->installEventFilter(this);
}

void NumberBox::showNumber(double number)
{
    const QSignalBlocker blocker(this);
    if (number != value())
        setValue(number);
}

void NumberBox::makeRoomFor(double number)
{
    if (const QString text = textFromValue(number); text.size() >= m_widest.size())
        m_widest = '-' + text;
}

QSize NumberBox::sizeHint() const
{
    return {fontMetrics().horizontalAdvance(m_widest) + 8, QDoubleSpinBox::sizeHint().height()};
}

QString NumberBox::textFromValue(double number) const
{
    const double size = std::abs(number);
    return size >= 1000 ? QString::number(number, 'f', 0)
                        : QString::number(number, 'g',
                                          size < 0.1 ? 2
                                          : size < 1 ? 3
                                                     : 4);
}

double NumberBox::valueFromText(const QString& text) const
{
    // What is shown is rounded; merely leaving the box must not round the value.
    bool valid = false;
    const double number = QString(text).replace(',', '.').toDouble(&valid);
    return valid && std::isfinite(number) && text != textFromValue(value())
               ? std::clamp(number, minimum(), maximum())
               : value();
}

QValidator::State NumberBox::validate(QString& text, int& /*position*/) const
{
    const bool plausible =
        std::ranges::all_of(text, [](QChar c) { return c.isDigit() || QStringView(u"+-.,eE ").contains(c); });
    return plausible ? QValidator::Acceptable : QValidator::Invalid;
}

bool NumberBox::event(QEvent* event)
{
    // Undo is the scene's, and the wheel scrolls the panel unless this box has been chosen.
    const auto* key = event->type() == QEvent::ShortcutOverride ? static_cast<QKeyEvent*>(event) : nullptr;
    if ((key && (key->matches(QKeySequence::Undo) || key->matches(QKeySequence::Redo))) ||
        (event->type() == QEvent::Wheel && !hasFocus())) {
        event->ignore();
        return false;
    }
    return QDoubleSpinBox::event(event);
}

bool NumberBox::eventFilter(QObject* watched, QEvent* event)
{
    constexpr double pointsPerStep = 4;
    const auto* mouse = dynamic_cast<QMouseEvent*>(event);
    if (mouse && event->type() == QEvent::MouseButtonPress && mouse->button() == Qt::LeftButton &&
        !hasFocus()) {
        m_drag = {mouse->position().x(), value()};
    } else if (!mouse || !m_drag) {
        return QDoubleSpinBox::eventFilter(watched, event);
    } else if (event->type() == QEvent::MouseMove) {
        const double steps = std::trunc((mouse->position().x() - m_drag->x) / pointsPerStep);
        if (steps != 0 && !std::exchange(m_drag->moved, true))
            Q_EMIT dragStarted();
        setValue(m_drag->value + steps * singleStep());
    } else if (event->type() == QEvent::MouseButtonRelease && std::exchange(m_drag, std::nullopt)->moved) {
        Q_EMIT dragEnded();
    } else if (event->type() == QEvent::MouseButtonRelease) {
        setFocus();
        selectAll();
    }
    return true;
}

} // namespace lambent
