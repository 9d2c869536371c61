#pragma once

#include "language/CodeModel.h"
#include "panels/Inspector.h"

#include <QPointer>
#include <QThreadPool>

#include <atomic>

namespace lambent {

/// Answers questions about the code on a thread of its own, so that a keystroke costs the same in any file.
class LanguageService : public QObject {
    Q_OBJECT
public:
    enum class Topic { Completion, Call, Hover, Uses, Command };

    LanguageService(const Workspace& workspace, QObject* parent);

    /// `then` gets what `question` returns for the present text. It is not called if `asker` has gone, the
    /// topic has been asked about again or, but for completions, the text has changed.
    template <class Question, class Then>
    void ask(Topic topic, QObject& asker, const Question& question, const Then& then)
    {
        std::atomic<int>& latest = m_latest[static_cast<size_t>(topic)];
        m_pool.start([=, this, &latest, number = ++latest, edits = m_edits, project = present(),
                      guard = QPointer(&asker)] {
            if (latest != number)
                return;
            QMetaObject::invokeMethod(
                this,
                [=, this, &latest, answer = question(modelOf(project))] {
                    if (guard && latest == number && (edits == m_edits || topic == Topic::Completion))
                        then(answer);
                },
                Qt::QueuedConnection);
        });
    }

    void cancel(Topic topic) { ++m_latest[static_cast<size_t>(topic)]; }

    /// The places of the programs that the file in the editor belongs to. There is always one.
    QStringList programsAtCaret() const;

private:
    language::Project present() const;
    language::CodeModel& modelOf(const language::Project& project);

    Workspace m_workspace;
    int m_edits = 0;
    std::array<std::atomic<int>, 5> m_latest{};
    std::optional<language::CodeModel> m_model; ///< The pool's.
    QThreadPool m_pool;                         ///< Last, so that it is waited for first.
};

} // namespace lambent
