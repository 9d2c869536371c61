#include "teaching/ExercisePanel.h"

#include "look/Widgets.h"
#include "opening/Importer.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QCoreApplication>
#include <QPainter>
#include <QPointer>
#include <QPushButton>

namespace lambent {

class ExercisePanel::Picture : public QWidget {
public:
    Picture(const QString& label, QWidget* parent) : QWidget(parent)
    {
        setAccessibleName(label);
        setMinimumSize(48, 36);
        setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
    }

    QSize sizeHint() const override { return {8 * fontMetrics().height(), 6 * fontMetrics().height()}; }

    void setImage(const QImage& image)
    {
        m_image = image;
        update();
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override
    {
        QPainter painter(this);
        painter.setRenderHint(QPainter::SmoothPixmapTransform);
        painter.fillRect(rect(), Qt::black);
        QRect shown({}, m_image.size().scaled(size(), Qt::KeepAspectRatioByExpanding));
        shown.moveCenter(rect().center());
        painter.drawImage(shown, m_image);
        const QRect label =
            fontMetrics().boundingRect(rect(), Qt::AlignLeft | Qt::AlignBottom, ' ' + accessibleName() + ' ');
        painter.fillRect(label, QColor(0, 0, 0, 150));
        painter.setPen(Qt::white);
        painter.drawText(label, Qt::AlignCenter, accessibleName());
    }

private:
    QImage m_image;
};

ExercisePanel::ExercisePanel(const Workspace& workspace, Course& course, QWidget* parent)
    : QWidget(parent), m_workspace(workspace), m_course(course), m_case(makeDropdown(this)),
      m_hint(new QPushButton(this)), m_check(new QPushButton("Check", this))
{
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->setSpacing(4);
    for (size_t index = 0; const char* label : {"Target", "Yours", "Difference"})
        row->addWidget(m_pictures[index++] = new Picture(label, this), 1);
    m_case->setAccessibleName("Case");
    m_case->setMinimumContentsLength(13);
    m_hint->setAccessibleName("Hint");
    m_check->setProperty("primary", true);
    auto* buttons = new QVBoxLayout;
    for (QWidget* control : std::initializer_list<QWidget*>{m_case, m_hint, m_check})
        buttons->addWidget(control);
    row->addLayout(buttons);
    hide();

    m_pause.setSingleShot(true);
    m_pause.setInterval(std::chrono::milliseconds(300));
    connect(&m_pause, &QTimer::timeout, this, [this] { compare(m_owesCheck); });
    connect(m_case, &QComboBox::currentIndexChanged, this, &ExercisePanel::showCase);
    connect(m_hint, &QPushButton::clicked, this, &ExercisePanel::showHint);
    connect(m_check, &QPushButton::clicked, this, &ExercisePanel::check);
    connect(&workspace.document, &Document::opened, this, &ExercisePanel::startOver);
    connect(&workspace.document, &Document::typed, this, [this] {
        m_owesCheck = false;
        if (!isHidden())
            Q_EMIT verdictChanged({}, false);
    });
    const auto compareSoon = [this] {
        if (!isHidden())
            m_pause.start();
    };
    connect(&workspace.preview.watch(), &LightingWatch::subjectChanged, this, compareSoon);
    connect(&workspace.preview, &Preview::problemsChanged, this, compareSoon);
}

QString ExercisePanel::prose() const
{
    const Scene& scene = m_workspace.document.scene();
    QString text = scene.exercise.task;
    for (int hint = 0; hint < m_course.progress().hintsShown(scene); ++hint)
        text += QString("\n\n**Hint %1.** ").arg(hint + 1) + scene.exercise.hints[hint];
    return text;
}

void ExercisePanel::startOver()
{
    const Scene& scene = m_workspace.document.scene();
    ++m_round;
    m_pause.stop();
    m_outcome = {};
    m_compared = {};
    m_owesCheck = false;
    m_case->clear();
    showCase();
    setVisible(scene.exercise.isSet());
    updateHintButton();
    Q_EMIT proseChanged(false);
    Q_EMIT verdictChanged(scene.exercise.isSet() && m_course.progress().hasPassed(scene)
                              ? "You have passed this exercise before."
                              : "",
                          false);
}

void ExercisePanel::updateHintButton()
{
    const Scene& scene = m_workspace.document.scene();
    const qsizetype left = scene.exercise.hints.size() - m_course.progress().hintsShown(scene);
    m_hint->setText(left > 0 ? QString("Hint (%1 left)").arg(left) : "No more hints");
    m_hint->setEnabled(left > 0);
}

void ExercisePanel::showHint()
{
    const Scene& scene = m_workspace.document.scene();
    if (isHidden() || !m_hint->isEnabled())
        return;
    m_course.progress().setHintsShown(scene, m_course.progress().hintsShown(scene) + 1);
    updateHintButton();
    Q_EMIT proseChanged(true);
}

void ExercisePanel::check()
{
    if (isHidden())
        return;
    m_workspace.preview.texts().release();
    m_owesCheck = true;
    Q_EMIT verdictChanged("Checking…", false);
    // The errors may be those of an earlier text.
    m_workspace.preview.isOutOfDate() || m_workspace.preview.state() != Preview::State::Running
        ? m_pause.start()
        : compare(true);
}

/// Only text that has given a picture goes to the analysis thread, which is not replaced if it hangs.
void ExercisePanel::compare(bool checks)
{
    const Preview& preview = m_workspace.preview;
    const auto& drawn = preview.watch().subject();
    const bool isCurrent = drawn && drawn->snapshot.sources == m_workspace.document.sources().texts();
    if (checks && preview.isOutOfDate() && preview.state() == Preview::State::Running &&
        (!preview.hasBuiltPresentText() || !preview.hasFault()))
        return m_pause.start(); // The errors are about an earlier text.
    if (checks && (preview.isOutOfDate() || preview.state() != Preview::State::Running)) {
        // The check stays owed, in case the text that mends it is still being compiled.
        Q_EMIT verdictChanged("Not yet: the shader gives no picture. See the problems under the editor.", true);
        return;
    }
    const bool wantsTargets = !m_outcome.rubric && preview.isOutOfDate();
    if (!wantsTargets && (!drawn || (checks ? !isCurrent : drawn->snapshot.sources == m_compared)))
        return;
    m_compared = drawn ? drawn->snapshot.sources : glsl::Sources();
    m_workspace.preview.analysis().run(
        [self = QPointer(this), round = m_round, checks, known = m_outcome.rubric, drawn,
         exercise = m_workspace.document.scene().exercise,
         folders = m_workspace.document.sources().includeFolders()](Renderer& renderer,
                                                                    const Slicing& slicing) {
            Outcome outcome{known};
            try {
                if (!known) {
                    Rubric rubric = readRubric(exercise, folders, importOrWait);
                    drawTargets(renderer, rubric, slicing);
                    outcome.rubric = std::make_shared<const Rubric>(std::move(rubric));
                }
                if (drawn)
                    outcome.judgment = judge(renderer, *outcome.rubric, drawn->snapshot, checks, slicing);
            } catch (const Failure& failure) {
                outcome.judgment.cause = failure.diagnostic();
            }
            QMetaObject::invokeMethod(qApp, [=] {
                if (!self || self->m_round != round)
                    return;
                // A verdict on code that has been changed since would be taken for one on the new code.
                self->adopt(outcome,
                            checks && drawn->snapshot.sources == self->m_workspace.document.sources().texts());
            });
        });
}

void ExercisePanel::adopt(const Outcome& outcome, bool checks)
{
    m_outcome = outcome;
    const Judgment& judgment = outcome.judgment;
    if (m_case->count() == 0 && outcome.rubric)
        for (const Rubric::Case& one : outcome.rubric->cases)
            m_case->addItem(one.name);
    if (const auto failure = judgment.firstFailure(); failure && checks)
        m_case->setCurrentIndex(static_cast<int>(*failure));
    showCase();
    if (!outcome.rubric)
        Q_EMIT verdictChanged("This exercise cannot be checked. " + judgment.problem(), true);
    if (!checks || !std::exchange(m_owesCheck, false) || !outcome.rubric)
        return;
    if (judgment.passes()) {
        m_course.progress().setPassed(m_workspace.document.scene());
        if (m_course.showsStep())
            m_course.progress().setPassed(*m_course.lesson());
    }
    Q_EMIT verdictChanged(
        judgment.passes() ? QString("Passed: it matches the target in all %1 cases.").arg(judgment.cases.size())
                          : "Not yet. " + judgment.problem() + (judgment.problem().endsWith('.') ? "" : "."),
        !judgment.passes());
}

void ExercisePanel::showCase()
{
    const auto index = static_cast<size_t>(m_case->currentIndex());
    const std::vector<Judgment::Case>& judged = m_outcome.judgment.cases;
    m_pictures[0]->setImage(m_outcome.rubric && index < m_outcome.rubric->cases.size()
                                ? m_outcome.rubric->cases[index].target
                                : QImage());
    m_pictures[1]->setImage(index < judged.size() ? judged[index].picture : QImage());
    m_pictures[2]->setImage(index < judged.size() ? judged[index].difference : QImage());
}

} // namespace lambent
