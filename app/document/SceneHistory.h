#pragma once

#include "document/SourceBuffer.h"
#include "scene/Property.h"
#include "scene/Scene.h"

#include <QPointer>
#include <QSet>
#include <QUndoStack>

namespace lambent {

/// A change to one text that belongs to a step of the scene.
struct TextStep {
    QPointer<SourceBuffer> buffer;
    QString before;
    QString after;
};

/// Something outside the scene that has to follow a step. It is told whether the step is being undone.
using StepEffect = std::function<void(bool undoing)>;

/// The scene, and undo for every change to it. Of the bindings it holds only those that the user has chosen.
class SceneHistory : public QObject {
    Q_OBJECT
public:
    SceneHistory();

    const Scene& scene() const { return m_scene; }
    QUndoStack& stack() { return m_stack; }

    /// Whether there has been an edit since the last reset, even if it has been undone.
    bool wasEdited() const { return m_stack.count() > 0; }

    /// Starts over, with nothing to undo.
    void reset(const Scene& scene);

    /// `what` completes "Undo ...".
    void edit(const QString& what, const std::function<void(Scene&)>& change);
    /// Makes one undo step of the change and of those that have just been made to the texts.
    void editWithTexts(const QString& what, const std::function<void(Scene&)>& change,
                       std::vector<TextStep> texts, StepEffect effect = {});
    /// Whether Undo, or Redo, would take up such a step whose texts still stand as it left them.
    bool nextStepHasTexts(bool undoing) const;
    void set(const QString& path, const PropertyValue& value);

    /// The edits between these two undo as one step.
    int beginGesture() { return m_gesture = ++m_gestureCount; }
    void endGesture() { m_gesture = noGesture; }

    /// Ends that gesture, if it is still going on.
    void abandonGesture(int gesture) { m_gesture = m_gesture == gesture ? noGesture : m_gesture; }

    /// Looking around is not an edit: it does not undo, and undoing something else leaves it be.
    void moveCamera(const Camera& camera);

    /// Changes the scene and every step of its past alike, as when its files have moved.
    void rewrite(const std::function<void(Scene&)>& change);

Q_SIGNALS:
    void changed();

private:
    class Step;
    static constexpr int noGesture = -1;

    Scene m_scene;
    QSet<Step*> m_steps; ///< Those of the stack, which owns them.
    QUndoStack m_stack;
    int m_gesture = noGesture;
    int m_gestureCount = 0;
};

/// Whether the two differ in anything but the camera and the bindings that were inferred.
bool differ(const Scene& a, const Scene& b);

} // namespace lambent
