#include "panels/InspectionBars.h"

#include "fields/NumberBox.h"
#include "look/Widgets.h"
#include "preview/Inspection.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>
#include <QPainter>
#include <QToolButton>

namespace lambent {
namespace {

/// The colors that the range is spread over: one ramp for a number, and one for each component of a vector.
class Legend : public QWidget {
public:
    Legend(const Inspection& inspection, QWidget* parent) : QWidget(parent), m_inspection(inspection)
    {
        setMinimumWidth(30);
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override
    {
        const auto& variable = m_inspection.answers().variable;
        const int ramps = variable ? std::min(variable->site.type.rows, 3) : 0;
        QPainter painter(this);
        for (int ramp = 0; ramp < ramps; ++ramp) {
            QLinearGradient gradient(0, 0, width(), 0);
            for (const double share : {0.0, 0.25, 0.5, 0.75, 1.0})
                gradient.setColorAt(
                    share,
                    QColor(ramps == 1 ? rampColor(share) : static_cast<QRgb>(255 * share) << (16 - 8 * ramp)));
            const double each = (height() - 6.0) / ramps;
            painter.fillRect(QRectF(0, 3 + ramp * each, width(), each), gradient);
        }
    }

private:
    const Inspection& m_inspection;
};

/// With a button at its end that takes the question back.
QWidget* makeBar(Inspection& inspection, const QList<QWidget*>& parts, const QWidget* stretched,
                 const QString& closing, const std::function<void(Questions&)>& close, QWidget* parent)
{
    auto* bar = new QWidget(parent);
    auto* row = new QHBoxLayout(bar);
    row->setContentsMargins(10, 4, 6, 0);
    for (QWidget* part : parts)
        row->addWidget(part, part == stretched ? 1 : 0);
    QToolButton* button = iconButton("close", closing, bar);
    row->addWidget(button);
    QObject::connect(button, &QToolButton::clicked, &inspection,
                     [&inspection, close] { inspection.ask(close); });
    bar->hide();
    return bar;
}

} // namespace

QWidget* makeVariableBar(Inspection& inspection, QWidget* parent)
{
    QLabel* name = mutedLabel({}, parent);
    name->setWordWrap(false);
    auto* low = new NumberBox(false, 0.05, parent);
    auto* high = new NumberBox(false, 0.05, parent);
    auto* legend = new Legend(inspection, parent);
    QToolButton* fit = iconButton("reset", "Fit the range to the values", parent);
    auto* channels = new QComboBox(parent);
    channels->addItems({"RGB", "R", "G", "B", "A"});
    channels->setAccessibleName("Channels");
    QObject::connect(channels, &QComboBox::activated, &inspection, [&inspection](int index) {
        inspection.ask([index](Questions& questions) {
            if (questions.variable)
                questions.variable->channel = index > 0 ? std::optional(index - 1) : std::nullopt;
        });
    });
    QWidget* bar = makeBar(
        inspection, {name, channels, low, legend, high, fit}, legend, "Show the picture again",
        [](Questions& questions) { questions.variable.reset(); }, parent);

    const auto setRange = [&inspection](std::optional<ValueRange> range) {
        inspection.ask([range](Questions& questions) {
            if (questions.variable)
                questions.variable->range = range;
        });
    };
    for (NumberBox* box : {low, high}) {
        box->setRange(-1e9, 1e9);
        box->setAccessibleName(box == low ? "Lowest value" : "Highest value");
        QObject::connect(box, &NumberBox::valueChanged, bar,
                         [=] { setRange(ValueRange{low->value(), high->value()}); });
    }
    QObject::connect(fit, &QToolButton::clicked, bar, [=] { setRange(std::nullopt); });
    QObject::connect(&inspection, &Inspection::changed, bar, [=, &inspection] {
        const auto& choice = inspection.questions().variable;
        const auto& shown = inspection.answers().variable;
        bar->setVisible(choice.has_value());
        if (!choice)
            return;
        const ValueRange range = choice->range.value_or(shown ? shown->range : ValueRange());
        name->setText(name->fontMetrics().elidedText(choice->name, Qt::ElideMiddle, 120) +
                      (shown && shown->site.location.line > 0
                           ? QString(", line %1").arg(shown->site.location.line)
                           : ""));
        const bool isColor = shown && (choice->channel || shown->site.type.rows > 1);
        channels->setVisible(choice->subject == VariableChoice::Subject::Target && isColor);
        channels->setCurrentIndex(choice->channel.value_or(-1) + 1);
        low->showNumber(range.low);
        high->showNumber(range.high);
        fit->setEnabled(choice->range.has_value());
        legend->update();
    });
    return bar;
}

QWidget* makeComparisonBar(Inspection& inspection, QWidget* parent)
{
    QLabel* title = mutedLabel({}, parent);
    title->setWordWrap(false);
    title->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    auto* way = new QComboBox(parent);
    way->addItems({"Wipe", "Side by side", "Difference"});
    way->setAccessibleName("Comparison");
    QWidget* bar = makeBar(
        inspection, {title, way}, title, "Stop comparing",
        [](Questions& questions) { questions.pinned.reset(); }, parent);
    QObject::connect(way, &QComboBox::activated, bar, [&inspection](int index) {
        inspection.read([index](Reading& reading) { reading.comparison = static_cast<Comparison>(index); });
    });
    QObject::connect(&inspection, &Inspection::changed, bar, [=, &inspection] {
        bar->setVisible(inspection.questions().pinned != nullptr);
        title->setText("A: " + inspection.reading().pinnedTitle);
        way->setCurrentIndex(static_cast<int>(inspection.reading().comparison));
    });
    return bar;
}

} // namespace lambent
