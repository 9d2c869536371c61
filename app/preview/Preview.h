#pragma once

#include "document/Document.h"
#include "preview/Clock.h"
#include "preview/Inspection.h"
#include "preview/LightingWatch.h"
#include "preview/RenderThread.h"
#include "preview/TextSupply.h"

namespace lambent {

/// Keeps a picture of the document up to date, and holds what the renderer has found out about it.
class Preview : public QObject {
    Q_OBJECT
public:
    enum class State {
        Running,
        Held, ///< Nothing goes to the driver, until the user resumes or opens something else.
        Lost, ///< The GL context is gone, and there will be no picture until a restart.
    };

    /// The driver begins at once to compile `expected`, which is what is likely to be opened. Nothing of it is
    /// shown.
    explicit Preview(Document& document, std::optional<Snapshot> expected = {});

    State state() const { return m_state; }
    void setHeld(bool held);
    /// Hands the changes to the renderer now, and not when the event loop next runs.
    void submit();
    /// Records the unsaved work as about to be rendered. Ready once that is on disk.
    std::shared_future<bool> safeguard();
    /// See RenderThread::stop().
    bool stop(std::chrono::milliseconds patience);
    const Activity& activity() const { return m_thread.activity(); }

    Clock& clock() { return m_clock; }
    TextSupply& texts() { return m_texts; }
    Inspection& inspection() { return m_inspection; }
    AnalysisThread& analysis() { return m_analysis; }
    const LightingWatch& watch() const { return m_watch; }
    void setSize(QSize pixels);

    const Mouse& mouse() const { return m_mouse; }
    void setMouse(Mouse mouse);

    const Frame& frame() const { return m_frame; }
    /// Tells that the frame is on the screen, so that an animation may go on.
    void presented();

    /// The controls of that program in the picture or, without one, of its text as far as it can be parsed.
    glsl::Controls controls(const QString& program = mainName) const
    {
        return (m_goodBuild.indexOf(program) ? m_goodBuild : m_build).controlsOf(program);
    }
    /// The build whose bindings to show. It is the newest if that has unfed inputs, since binding may mend it.
    const BuildReport& bound() const;
    /// The build of the present text, good or not. It has no source until the first build.
    const BuildReport& latestBuild() const { return m_build; }
    bool hasBuiltPresentText() const { return m_builtSources == m_document.sources().texts(); }
    /// Whether the newest build has errors or has failed to draw. Unlike isOutOfDate(), it does not lag.
    bool hasFault() const { return hasErrors(m_build.diagnostics) || !m_faults.empty(); }
    bool hasPicture() const { return m_goodBuild.source != nullptr; }
    bool coversView() const
    {
        return hasPicture() && m_goodBuild.source->coversView() && !m_frame.report.hasEdges;
    }
    /// Whether the picture depends on a uniform. True for all while there is no picture.
    bool reads(const QString& uniform) const;
    /// Whether the picture depends on any of them. It is true for an empty list.
    bool readsAny(const QStringList& uniforms) const;

    /// Errors are held back while the user types, so these two may lag behind the text.
    const Diagnostics& problems() const { return m_problems; }
    bool isOutOfDate() const { return m_outOfDate; }

Q_SIGNALS:
    void stateChanged();
    void activityChanged();
    void frameChanged();
    /// The shader's controls have changed, or the uniforms that it reads.
    void interfaceChanged();
    void problemsChanged();

private:
    void setState(State state);
    void startOver();
    void update();
    bool dependsOnTime() const;
    void collect();
    void adoptBuild(const RenderResults& results);
    void updateReads();
    void updateProblems();
    void noteIfAtRest();

    Document& m_document;
    TextSupply m_texts{m_document};
    Clock m_clock;
    Inspection m_inspection;
    AnalysisThread m_analysis;
    LightingWatch m_watch{m_analysis};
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
    glsl::Sources m_builtSources;
    BuildReport m_goodBuild;
    Diagnostics m_faults;
    glsl::Reads m_reads;
    std::vector<UniformValues> m_readsUniforms; ///< Those of each program, as m_reads has them.
    bool m_keepsFrames = false;

    QTimer m_typing;
    Diagnostics m_problems;
    bool m_outOfDate = false;
};

} // namespace lambent
