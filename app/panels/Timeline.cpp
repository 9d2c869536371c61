#include "panels/Timeline.h"

#include "fields/NumberBox.h"
#include "look/Theme.h"
#include "look/Widgets.h"

#include <QBoxLayout>
#include <QLabel>
#include <QSlider>
#include <QToolButton>

namespace lambent {
namespace {

constexpr double stepsPerSecond = 100;
constexpr double longest = 1e6;

} // namespace

Timeline::Timeline(Clock& clock, QWidget* parent) : QWidget(parent)
{
    setObjectName("timeline");
    QToolButton* rewind = iconButton("rewind", "Back to the start", this);
    QToolButton* play = iconButton("pause", "Play or pause", this);
    auto* slider = new QSlider(Qt::Horizontal, this);
    auto* seconds = new NumberBox(false, 0.05, this);
    slider->setAccessibleName("Time");
    slider->setPageStep(static_cast<int>(stepsPerSecond));
    slider->setFocusPolicy(Qt::StrongFocus);
    seconds->setAccessibleName("Seconds");
    seconds->setRange(0, longest);

    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(6, 4, 10, 2);
    row->setSpacing(4);
    row->addWidget(rewind);
    row->addWidget(play);
    row->addWidget(slider, 1);
    row->addWidget(seconds);
    row->addWidget(mutedLabel("s", this));

    const auto scrub = [&clock](double to) {
        clock.setPlaying(false);
        clock.seek(to);
    };
    connect(rewind, &QToolButton::clicked, &clock, [&clock] { clock.seek(0); });
    connect(play, &QToolButton::clicked, &clock, [&clock] { clock.setPlaying(!clock.isPlaying()); });
    connect(slider, &QSlider::sliderPressed, &clock, [&clock] { clock.setPlaying(false); });
    connect(slider, &QSlider::valueChanged, &clock, [scrub](int step) { scrub(step / stepsPerSecond); });
    connect(seconds, &NumberBox::valueChanged, &clock, scrub);

    const auto follow = [=, this, &clock, playIcon = icon("play"), pauseIcon = icon("pause")] {
        setEnabled(clock.matters());
        setToolTip(
            clock.matters()
                ? ""
                : "Nothing here depends on time. Read the uniform time, spin the model, or orbit a light.");
        play->setIcon(clock.isRunning() ? pauseIcon : playIcon);
        const double now = std::min(clock.seconds(), longest);
        if (!seconds->hasFocus() || !clock.isRunning())
            seconds->showNumber(std::round(now * stepsPerSecond) / stepsPerSecond);
        if (slider->isSliderDown())
            return;
        const QSignalBlocker blocker(slider);
        slider->setMaximum(
            static_cast<int>(stepsPerSecond * 10 * std::exp2(std::ceil(std::log2(std::max(now / 10, 1.0))))));
        slider->setValue(qRound(now * stepsPerSecond));
    };
    connect(&clock, &Clock::changed, this, follow);
    follow();
}

} // namespace lambent
