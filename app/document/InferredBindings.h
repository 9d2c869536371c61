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
    /// Those of one program, and the file that they were inferred for.
    struct OfProgram {
        QString file;
        Bindings bindings;

        bool operator==(const OfProgram&) const = default;
    };
    using All = std::map<QString, OfProgram>; ///< By the program's name.

    /// Those of the scene's bindings that were not chosen.
    static All of(const Scene& scene);

    /// Adds them to the chosen ones, for the other inputs.
    Scene mergedInto(Scene scene) const;
    /// Counts the times that they have been replaced. A build from an earlier round is about other text.
    int round() const { return m_round; }

    /// Begins with those that were stored with a scene.
    void startOver(const Scene& stored);
    void adopt(const BuildReport& build);
    void replace(All bindings);
    void forget() { replace({}); }
    /// Has that one input worked out again.
    void forgetInput(const QString& program, const QString& key);
    void followRename(const QStringList& programs, const QString& from, const QString& to);
    /// Shader files have got new paths.
    void followMoves(const QHash<QString, QString>& moves);
    /// A whole text has been replaced. Another shader gets new bindings, and one that Undo brings back gets its
    /// own again.
    void followRewrite(const QString& before, const QString& after);

Q_SIGNALS:
    /// More are known. That changes no picture, so nothing has to be built or drawn.
    void extended();
    /// The programs have to be bound again.
    void replaced();

private:
    All m_bindings;
    int m_round = 0;
    std::deque<std::pair<QString, All>> m_bindingsOfTexts; ///< The newest first.
};

} // namespace lambent
