#include "base/Color.h"
#include "fields/NumberBox.h"
#include "fields/ValueEditor.h"

#include <QColorDialog>
#include <QGridLayout>
#include <QPainter>
#include <QScopedValueRollback>
#include <QSlider>
#include <QToolButton>
#include <QWheelEvent>

namespace lambent {
namespace {

class PanelSlider : public QSlider {
public:
    explicit PanelSlider(QWidget* parent) : QSlider(Qt::Horizontal, parent) { setFocusPolicy(Qt::StrongFocus); }

protected:
    // The wheel scrolls the panel, and must not change whatever passes under the mouse.
    void wheelEvent(QWheelEvent* event) override { event->ignore(); }
};

bool hasSlider(const PropertyInfo& info)
{
    return info.slider.high < Range().high;
}

/// A box for each component.
class NumbersEditor : public ValueEditor {
public:
    NumbersEditor(const FieldSpec& spec, int rows, QWidget* parent)
        : ValueEditor(parent), m_grid(new QGridLayout(this))
    {
        m_grid->setContentsMargins({});
        m_grid->setSpacing(3);
        const PropertyInfo& info = spec.info;
        const bool whole = spec.whole || info.kind == PropertyKind::Integer;
        const double span = hasSlider(info)                    ? info.slider.high - info.slider.low
                            : info.kind == PropertyKind::Color ? 1
                                                               : 5;
        const double step = whole             ? 1
                            : hasSlider(info) ? std::pow(10, std::floor(std::log10(span) + 1e-6) - 2)
                                              : span / 100;
        for (int i = 0; i < rows * spec.columns; ++i) {
            auto* box = m_boxes.emplace_back(new NumberBox(whole, step, this));
            box->setRange(info.limits.low, info.limits.high);
            box->setAccessibleName(rows == 1 ? info.label : QString("%1 %2").arg(info.label).arg(i + 1));
            // A matrix is laid out as it is written; a vector lies on its side.
            m_grid->addWidget(box, spec.columns > 1 ? i % rows : 0, 1 + (spec.columns > 1 ? i / rows : i));
            connect(box, &NumberBox::dragStarted, this, &ValueEditor::gestureBegan);
            connect(box, &NumberBox::dragEnded, this, &ValueEditor::gestureEnded);
            connect(box, &NumberBox::valueChanged, this, [this, i](double number) {
                FieldValue changed = m_value;
                changed.numbers.at(static_cast<size_t>(i)) = number;
                Q_EMIT edited(changed);
            });
        }
        m_value.numbers.resize(m_boxes.size());
    }

    void showValue(const FieldValue& value, bool /*srgb*/) override
    {
        m_value = value;
        for (size_t i = 0; i < m_boxes.size(); ++i)
            m_boxes[i]->showNumber(value.numbers.at(i));
    }

protected:
    /// Left of the boxes.
    void addLead(QWidget* widget, int stretch)
    {
        m_grid->addWidget(widget, 0, 0);
        m_grid->setColumnStretch(0, stretch);
        if (stretch > 0)
            m_boxes.front()->setMinimumWidth(m_boxes.front()->sizeHint().width());
    }
    const FieldValue& value() const { return m_value; }

private:
    QGridLayout* m_grid;
    std::vector<NumberBox*> m_boxes;
    FieldValue m_value;
};

class SliderEditor : public NumbersEditor {
public:
    SliderEditor(const FieldSpec& spec, QWidget* parent)
        : NumbersEditor(spec, 1, parent), m_info(spec.info), m_slider(new PanelSlider(this))
    {
        const bool fewWholeSteps = m_info.kind == PropertyKind::Integer && !m_info.logarithmic && span() <= 200;
        m_slider->setRange(0, fewWholeSteps ? std::max(static_cast<int>(span()), 1) : 200);
        m_slider->setPageStep(std::max(m_slider->maximum() / 10, 1));
        m_slider->setAccessibleName(m_info.label);
        findChild<NumberBox*>()->makeRoomFor(m_info.slider.high);
        addLead(m_slider, 1);
        connect(m_slider, &QSlider::sliderPressed, this, &ValueEditor::gestureBegan);
        connect(m_slider, &QSlider::sliderReleased, this, &ValueEditor::gestureEnded);
        connect(m_slider, &QSlider::valueChanged, this, [this](int position) {
            const QScopedValueRollback sliding(m_sliding, true);
            Q_EMIT edited({{numberAt(position)}});
        });
    }

    void showValue(const FieldValue& value, bool srgb) override
    {
        NumbersEditor::showValue(value, srgb);
        const double share = std::clamp((value.numbers[0] - m_info.slider.low) / span(), 0.0, 1.0);
        const QSignalBlocker blocker(m_slider);
        if (!m_sliding)
            m_slider->setValue(
                qRound(m_slider->maximum() *
                       (m_info.logarithmic ? std::log1p(share * curve) / std::log1p(curve) : share)));
    }

private:
    static constexpr double curve = 100;

    double span() const { return double{m_info.slider.high} - m_info.slider.low; }

    double numberAt(int position) const
    {
        const double along = static_cast<double>(position) / m_slider->maximum();
        const double number =
            m_info.slider.low +
            span() * (m_info.logarithmic ? std::expm1(along * std::log1p(curve)) / curve : along);
        if (m_info.kind == PropertyKind::Integer)
            return std::round(number);
        const double perUnit = std::pow(10, (m_info.logarithmic ? 4 : 3) - std::ceil(std::log10(span())));
        return std::round(number * perUnit) / perUnit;
    }

    PropertyInfo m_info;
    QSlider* m_slider;
    bool m_sliding = false;
};

/// The boxes hold what the shader gets; the swatch and the picker show how that will look. Of a color
/// that is brighter than 1 they show the hue.
class ColorEditor : public NumbersEditor {
public:
    ColorEditor(const FieldSpec& spec, QWidget* parent)
        : NumbersEditor(spec, spec.rows, parent), m_swatch(new QToolButton(this))
    {
        m_swatch->setAccessibleName(spec.info.label);
        m_swatch->setFocusPolicy(Qt::StrongFocus);
        m_swatch->setIconSize({24, 19});
        m_swatch->setStyleSheet("padding: 0");
        addLead(m_swatch, 0);
        connect(m_swatch, &QToolButton::clicked, this, &ColorEditor::pick);
    }

    void showValue(const FieldValue& value, bool srgb) override
    {
        NumbersEditor::showValue(value, srgb);
        m_srgb = srgb;
        const glm::vec3 stored(value.numbers[0], value.numbers[1], value.numbers[2]);
        if (std::exchange(m_color, shownColor(stored / strengthOf(stored), srgb)) == m_color)
            return;
        QPixmap swatch(3 * m_swatch->iconSize());
        swatch.fill(Qt::transparent);
        QPainter painter(&swatch);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(QPen(QColor(128, 128, 128, 150), 3));
        painter.setBrush(m_color);
        painter.drawRoundedRect(swatch.rect().adjusted(2, 2, -2, -2), 10, 10);
        m_swatch->setIcon(swatch);
    }

private:
    void pick()
    {
        const glm::vec3 stored(value().numbers[0], value().numbers[1], value().numbers[2]);
        const float strength = strengthOf(stored);
        auto* dialog = new QColorDialog(shownColor(stored / strength, m_srgb), this);
        dialog->setAttribute(Qt::WA_DeleteOnClose);
        dialog->setWindowTitle(m_swatch->accessibleName());
        connect(dialog, &QColorDialog::currentColorChanged, this, [this, strength](const QColor& color) {
            FieldValue changed = value();
            for (int i = 0; i < 3; ++i)
                changed.numbers[static_cast<size_t>(i)] =
                    std::round(1e4 * strength * storedColor(color, m_srgb)[i]) / 1e4;
            Q_EMIT edited(changed);
        });
        connect(dialog, &QDialog::finished, this, [this, original = value()](int result) {
            if (result == QDialog::Rejected)
                Q_EMIT edited(original);
            Q_EMIT gestureEnded();
        });
        Q_EMIT gestureBegan();
        dialog->open();
    }

    QToolButton* m_swatch;
    QColor m_color;
    bool m_srgb = false;
};

} // namespace

ValueEditor* makeNumberEditor(const FieldSpec& spec, QWidget* parent)
{
    if (spec.info.kind == PropertyKind::Color)
        return new ColorEditor(spec, parent);
    if (spec.info.kind == PropertyKind::Vector)
        return new NumbersEditor(spec, spec.rows, parent);
    return hasSlider(spec.info) ? new SliderEditor(spec, parent) : new NumbersEditor(spec, 1, parent);
}

} // namespace lambent
