#pragma once

#include "course/EarlierWork.h"
#include "course/KnownLessons.h"
#include "course/Progress.h"
#include "document/Document.h"

namespace lambent {

/// The lesson that is open. The student's code follows them through all steps that have the same shaders; their
/// changes to a scene stay with its step. Neither touches the lesson's own files. Whoever calls open() or
/// goTo() first makes sure that the document may be left. Each of the commands throws Failure.
class Course : public QObject {
    Q_OBJECT
public:
    explicit Course(Document& document);

    const std::optional<Lesson>& lesson() const { return m_lesson; }
    Progress& progress() { return m_progress; }
    /// The present step's index, or -1 while the lesson has no steps.
    int index() const { return m_index; }
    /// The present step, or null while the lesson has none.
    const LessonStep* step() const
    {
        return m_index >= 0 ? &m_lesson->steps[static_cast<size_t>(m_index)] : nullptr;
    }
    /// Whether the document is the step's scene, and nothing else has been opened since.
    bool showsStep() const { return m_showsStep; }

    /// Opens the lesson at the step where the student left it.
    void open(const QString& path);
    void goTo(int index);
    /// Gives up the edits to this step's scene and shaders.
    void resetStep();
    void close();

    /// Edits that a revision of the lesson has displaced, and that the student has not been asked about. They
    /// are among the step's earlier versions either way. Null if there are none.
    const EarlierWork* earlierWork() const;
    void settleEarlierWork(bool bringsItBack);

    /// The lines that the step marks, as the text stands now.
    std::vector<Location> marks() const;
    /// What the step compares with, if anything.
    std::optional<Snapshot> comparison() const;

    // For the instructor.
    void create(const QString& path, const QString& title);
    /// Each scene is the text of a packed one. The step goes at the end.
    void addStep(LessonStep step, const QByteArray& scene, const QByteArray& comparison);
    /// Makes it the scene of the step that is shown.
    void replaceStep(const QByteArray& scene);
    QString text() const;
    void setText(const QString& text);

Q_SIGNALS:
    void changed();
    /// The document has become the step's.
    void stepOpened();

private:
    Opening openingOf(const Lesson& lesson, const SceneChoice& choice, int line) const;
    /// Sets the lesson's id. The first time, it also gets the work that was done on its predecessor.
    void identify(Lesson& lesson);
    /// Returns whether any edited shader fits.
    bool copyWorkThatFits(const QString& key, const Lesson& lesson);
    /// The shaders of all of its steps.
    QSet<QString> filesOf(const Lesson& lesson) const;
    /// `misfit` is the step's draft, if that could not be opened with it.
    void findEarlierWork(const Lesson& lesson, const std::map<QString, QString>& edits,
                         const std::optional<Draft>& misfit);
    void show(Lesson lesson, int index, bool keepsEdits);
    QString writeBeside(const QString& part, const QByteArray& bytes) const;

    Document& m_document;
    Progress m_progress;
    KnownLessons m_known;
    Drafts m_drafts;
    std::optional<Lesson> m_lesson;
    int m_index = -1;
    bool m_showsStep = false;
    QHash<QString, QString> m_originals;          ///< The step's shaders as the lesson has them, by path.
    std::optional<QSet<QString>> m_filesOfLesson; ///< Found when they are first needed.
    std::vector<EarlierWork> m_earlierWork;
};

} // namespace lambent
