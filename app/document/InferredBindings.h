#pragma once

#include "programs/Build.h"

#include <QObject>

#include <deque>

namespace lambent {

/// What builds have worked out about a shader's inputs. It is remembered so that an input keeps its meaning
/// while the code around it is edited. It is not the user's work, so it is kept outside undo and is no unsaved
/// change. The document merges it into the scene that it hands out.
class InferredBindings : public QObject {
    Q_OBJECT
public:
    /// The chosen bindings, and the inferred ones for the other inputs.
    Bindings mergedWith(Bindings chosen) const;
    /// Counts the times that they have been replaced. A build from an earlier round is about other text.
    int round() const { return m_round; }

    /// Begins with those that were stored with a scene.
    void startOver(const Bindings& stored);
    void adopt(const BuildReport& build);
    /// Takes those of `bindings` that were not chosen in place of the present ones.
    void replace(const Bindings& bindings);
    void forget() { replace({}); }
    /// Has that one input worked out again.
    void forgetInput(const QString& key);
    void followRename(const QString& from, const QString& to);
    /// A whole text has been replaced. Another shader gets new bindings, and one that Undo brings back gets its
    /// own again.
    void followRewrite(const QString& before, const QString& after);

Q_SIGNALS:
    /// More are known. That changes no picture, so nothing has to be built or drawn.
    void extended();
    /// The programs have to be bound again.
    void replaced();

private:
    Bindings m_bindings;
    int m_round = 0;
    std::deque<std::pair<QString, Bindings>> m_bindingsOfTexts; ///< The newest first.
};

} // namespace lambent
