#pragma once

#include "analysis/Iterations.h"
#include "preview/Questions.h"

#include <QObject>

namespace lambent {

enum class Comparison { Wipe, SideBySide, Difference };

/// How the answers are shown. None of this needs the renderer.
struct Reading {
    Stage stage = Stage::Fragment; ///< The stage that `iteration` is in.
    IterationChoice iteration;
    int corner = 0;
    QStringList arrows; ///< The variables that the user has added.
    QString pinnedTitle;
    Comparison comparison = Comparison::Wipe;
    double wipe = 0.5;

    bool operator==(const Reading&) const = default;
};

/// What the user is asking about the picture, and the latest answers. It is not saved.
class Inspection : public QObject {
    Q_OBJECT
public:
    const Questions& questions() const { return m_questions; }
    const Reading& reading() const { return m_reading; }
    const Answers& answers() const { return m_answers; }

    /// Answers to what is no longer asked go at once.
    void ask(const std::function<void(Questions&)>& change);
    void read(const std::function<void(Reading&)>& change);
    void setAnswers(Answers answers);
    /// Probes that place of the picture, or of the target that is shown in its place.
    void probeAt(std::optional<QPointF> point, const QString& focus);
    /// Goes on to the pass that wrote a texel, or ran an invocation.
    void follow(const Spot& spot, bool showsTarget);
    /// Returns to where the last follow() set out from.
    void goBack();
    bool canGoBack() const { return !m_trail.empty(); }
    /// Ends all that is about one shader's code. A comparison goes on.
    void leaveCode();

    /// The probed values of the fragment stage, or of the vertex stage at the chosen corner. Valid until the
    /// answers change.
    std::optional<Moment> moment(Stage stage) const;
    /// Steps through the iterations of the loop or function nearest to that place.
    void stepIteration(const Location& near, int step);

Q_SIGNALS:
    void questionsChanged();
    /// The questions, the answers or the way that they are shown have changed.
    void changed();

private:
    void dropUnasked();
    /// Every loop and function of the stage in which an iteration is chosen.
    std::vector<int> scopes() const;

    Questions m_questions;
    std::vector<Questions> m_trail;
    Reading m_reading;
    Answers m_answers;
};

} // namespace lambent
