#include "preview/LightingWatch.h"

namespace lambent {
namespace {

bool lightsAlike(const FrameRequest& one, const FrameRequest& other)
{
    Scene scene = one.snapshot.scene;
    scene.camera = other.snapshot.scene.camera;
    return one.hasSameText(other) && areAlike(scene, other.snapshot.scene);
}

} // namespace

LightingWatch::LightingWatch(AnalysisThread& analysis) : m_analysis(analysis)
{
    m_pause.setSingleShot(true);
    m_pause.setInterval(std::chrono::milliseconds(700));
    connect(&m_pause, &QTimer::timeout, this, [this] { m_analysis.check(m_subject); });
    connect(&analysis, &AnalysisThread::checked, this, [this](const Diagnostics& warnings) {
        m_warnings = warnings;
        m_pending = false;
        Q_EMIT finished();
    });
}

void LightingWatch::setSubject(std::shared_ptr<const FrameRequest> drawn)
{
    const auto before = std::exchange(m_subject, std::move(drawn));
    if (before == m_subject || (before && m_subject && lightsAlike(*before, *m_subject)))
        return;
    m_analysis.cancelCheck();
    m_pending = m_subject != nullptr;
    if (m_subject) {
        m_pause.start();
    } else {
        m_pause.stop();
        m_warnings.clear();
    }
    Q_EMIT subjectChanged();
}

} // namespace lambent
