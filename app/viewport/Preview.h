#pragma once

#include "document/Document.h"
#include "viewport/Clock.h"
#include "viewport/LightingWatch.h"
#include "viewport/RenderThread.h"
#include "viewport/Study.h"
#include "viewport/TextSupply.h"

namespace lambent {

/// Keeps a picture of the document up to date, and holds what the renderer has found out about it.
class Preview : public QObject {
    Q_OBJECT
public:
    enum class State {
        Running,
        Held, ///< Nothing goes to the driver, until the user resumes or opens something else.
        Lost, ///< With the GL context, for good.
    };

    explicit Preview(Document& document);

    State state() const { return m_state; }
    void setHeld(bool held);
    /// Has the driver compile what is likely to be opened next. Nothing of it is shown.
    void anticipate(Snapshot snapshot);
    /// Does not leave what has changed for the event loop to hand over.
    void submit();
    /// Records the unsaved work as about to be rendered. Ready once that is on disk.
    std::shared_future<bool> safeguard();
    /// See RenderThread::stop().
    bool stop(std::chrono::milliseconds patience);
    const Activity& activity() const { return m_thread.activity(); }

    Clock& clock() { return m_clock; }
    TextSupply& texts() { return m_texts; }
    Study& study() { return m_study; }
    Analyst& analyst() { return m_analyst; }
    const LightingWatch& watch() const { return m_watch; }
    void setSize(QSize pixels);

    const Mouse& mouse() const { return m_mouse; }
    void setMouse(Mouse mouse);

    const Frame& frame() const { return m_frame; }
    /// Tells that the frame is on the screen, so that an animation may go on.
    void presented();

    /// Of the shader in the picture or, without one, of the text as far as it can be followed.
    const glsl::Controls& controls() const { return (hasPicture() ? m_goodBuild : m_build).controls; }
    /// The same, unless the text has inputs that nothing feeds: binding those may be what mends it.
    const BuildReport& bound() const;
    /// Of the text as it is. It has no source until the first build.
    const BuildReport& latestBuild() const { return m_build; }
    bool hasPicture() const { return m_goodBuild.source != nullptr; }
    bool coversView() const { return hasPicture() && m_goodBuild.source->coversView(); }
    /// Whether the picture depends on a uniform. True for all while there is no picture.
    bool reads(const QString& uniform) const;
    /// Also true if there are none.
    bool readsAny(const QStringList& uniforms) const;

    /// These two lag behind while the user types.
    const Diagnostics& problems() const { return m_problems; }
    bool isOutOfDate() const { return m_outOfDate; }

Q_SIGNALS:
    void stateChanged();
    void activityChanged();
    void frameChanged();
    /// The controls, or what is read.
    void interfaceChanged();
    void problemsChanged();

private:
    void setState(State state);
    void startOver();
    void update();
    void collect();
    void adoptBuild(const RenderResults& results);
    void updateReads();
    void updateProblems();
    void noteIfAtRest();

    Document& m_document;
    TextSupply m_texts{m_document};
    Clock m_clock;
    Study m_study;
    Analyst m_analyst;
    LightingWatch m_watch{m_analyst};
    RenderThread m_thread;
    Frame m_frame; // After the thread, so that it is let go first.
    State m_state = State::Running;
    QSize m_size;
    Mouse m_mouse;
    QDateTime m_start;
    int m_opening = 0;
    bool m_submitQueued = false;
    bool m_running = false;
    QTimer m_nextFrame;
    QElapsedTimer m_sinceSubmit;

    BuildReport m_build;
    BuildReport m_goodBuild;
    Diagnostics m_faults;
    glsl::Reads m_reads;
    UniformValues m_readsUniforms;

    QTimer m_typing;
    Diagnostics m_problems;
    bool m_outOfDate = false;
};

} // namespace lambent
