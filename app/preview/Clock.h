#pragma once

#include "inputs/View.h"
#include "programs/Snapshot.h"

#include <QElapsedTimer>
#include <QObject>

namespace lambent {

/// The scene's time. It runs only while it is playing and something depends on it.
class Clock : public QObject {
    Q_OBJECT
public:
    double seconds() const { return m_seconds; }
    bool isPlaying() const { return m_playing; }
    bool matters() const { return m_matters; }
    bool isRunning() const { return m_playing && m_matters; }

    void setPlaying(bool playing) { set(m_playing, playing); }
    void setMatters(bool matters) { set(m_matters, matters); }
    void seek(double seconds) { set(m_seconds, seconds); }

    /// Buffers have to be drawn for every frame, so on a slow machine their time runs slow.
    void setStepsFrames(bool steps) { m_stepsFrames = steps; }

    /// Moves on by the real time since the last change, or by a frame, if it is running.
    void tick()
    {
        if (isRunning() && m_stepsFrames)
            seek((frameAt(m_seconds) + 1) / framesPerSecond);
        else if (isRunning())
            seek(m_seconds + static_cast<double>(m_sinceChange.nsecsElapsed()) / 1e9);
    }

Q_SIGNALS:
    void changed();

private:
    template <class T>
    void set(T& field, T value)
    {
        if (std::exchange(field, value) == value)
            return;
        m_sinceChange.start();
        Q_EMIT changed();
    }

    double m_seconds = 0;
    bool m_playing = true;
    bool m_matters = false;
    bool m_stepsFrames = false;
    QElapsedTimer m_sinceChange;
};

} // namespace lambent
