#pragma once

#include <QDoubleSpinBox>

#include <optional>

namespace lambent {

/// A number to type, step, or drag sideways. It shows a decimal point in every locale, and also takes a comma.
class NumberBox : public QDoubleSpinBox {
    Q_OBJECT
public:
    /// `step` is what one press of an arrow key adds.
    NumberBox(bool whole, double step, QWidget* parent);

    /// Shows the number, and does not emit valueChanged().
    void showNumber(double number);
    /// Widens the size hint, if the number has more digits than most.
    void makeRoomFor(double number);

    QSize sizeHint() const override;
    QSize minimumSizeHint() const override { return {sizeHint().width() / 2, sizeHint().height()}; }

Q_SIGNALS:
    void dragStarted();
    void dragEnded();

protected:
    QString textFromValue(double number) const override;
    double valueFromText(const QString& text) const override;
    QValidator::State validate(QString& text, int& position) const override;
    bool event(QEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    QString m_widest = "-0.000";
    struct Drag {
        double x = 0;
        double value = 0;
        bool moved = false;
    };
    std::optional<Drag> m_drag;
};

} // namespace lambent
