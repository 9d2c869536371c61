#pragma once

#include "preview/AnalysisThread.h"

#include <QTimer>

namespace lambent {

/// Has the lighting checks run whenever the user pauses, on the last state that gave a picture.
class LightingWatch : public QObject {
    Q_OBJECT
public:
    explicit LightingWatch(AnalysisThread& analysis);

    /// Null until there has been a picture.
    const std::shared_ptr<const FrameRequest>& subject() const { return m_subject; }
    /// Null forgets the warnings too.
    void setSubject(std::shared_ptr<const FrameRequest> drawn);

    /// The warnings about an earlier state stay until the new ones are there.
    const Diagnostics& warnings() const { return m_warnings; }
    bool isPending() const { return m_pending; }

Q_SIGNALS:
    /// What was drawn has changed in more than its camera, size and time.
    void subjectChanged();
    void finished();

private:
    AnalysisThread& m_analysis;
    std::shared_ptr<const FrameRequest> m_subject;
    QTimer m_pause;
    Diagnostics m_warnings;
    bool m_pending = false;
};

} // namespace lambent
