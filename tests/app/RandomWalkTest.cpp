#include "Window.h"

#include "panels/EditorTabs.h"
#include "panels/VersionStrip.h"
#include "scene/SceneFile.h"

#include <QApplication>
#include <QClipboard>
#include <QColorDialog>
#include <QDirIterator>
#include <QFileDialog>
#include <QLineEdit>
#include <QMenu>
#include <QMessageBox>
#include <QProgressDialog>
#include <QPushButton>
#include <QScopeGuard>

#include <random>

// A seeded walk through everything that a user can do in the window. It types numbered marks into the editor on
// the way, and at the end looks for each one that the user has neither edited away nor given up when asked.
// `tools/walk` runs it for longer.

namespace lambent::test {
namespace {

int numberFromEnvironment(const char* name, int usual)
{
    return qEnvironmentVariableIsSet(name) ? qEnvironmentVariableIntValue(name) : usual;
}

template <class List>
auto oneOf(const List& list, std::mt19937& random)
{
    return *std::next(std::begin(list),
                      static_cast<ptrdiff_t>(random() % static_cast<size_t>(std::size(list))));
}

QWidget* frontDialog()
{
    return QApplication::activePopupWidget() ? QApplication::activePopupWidget()
                                             : QApplication::activeModalWidget();
}

/// Where a mark was last seen in the editor, to open it there again.
struct Place {
    QString input; ///< A preset, a scene or a lesson.
    int step = -1;
};

class RandomWalk : public Window, public testing::WithParamInterface<int> {
protected:
    void walk(int steps);
    void expectEveryMarkToBeReachable();

private:
    struct Move {
        const char* name;
        int weight;
        bool edits; ///< It may take text away as the user's own edit, which Undo would bring back.
        void (RandomWalk::*make)();
    };

    void tell(const QString& event);
    void writeFiles();
    void make(const Move& move);
    bool isOpen(const QString& mark) const;
    bool isInVersions(const QString& mark) const;
    Place presentPlace() const;
    CodeEditor* focusEditor();
    QPoint anyPoint();
    /// Unlike press(), it also works while no widget has the keyboard.
    void send(const char* shortcut) const
    {
        QTest::keySequence(window->windowHandle(), QKeySequence(shortcut));
    }

    void typeMark();
    void commentOutInclude();
    void pressKey();
    void click();
    void paste();
    void undoOrRedo() { send(m_random() % 3 == 0 ? "Ctrl+Shift+Z" : "Ctrl+Z"); }
    void runCommand();
    void save() { action(m_random() % 3 == 0 ? "Save As…" : "Save").trigger(); }
    void openOrDrop() { drop(viewport(), {oneOf(m_files, m_random)}); }
    void stepPreset() { send(m_random() % 2 == 0 ? "Alt+Right" : "Alt+Left"); }
    void stepLesson() { send(m_random() % 2 == 0 ? "Alt+PgDown" : "Alt+PgUp"); }
    void goBack();
    void pause() { QTest::qWait(m_random() % 4 == 0 ? 700 : 50); }
    void quit() { window->close(); }

    /// Dialogs may block, so a timer calls this.
    void attendToDialog();
    void answerMessage(QMessageBox& box);
    void answerFileDialog(QFileDialog& dialog);

    std::mt19937 m_random{static_cast<unsigned>(GetParam())};
    std::mt19937 m_answers; ///< Apart from the moves, since the number of dialogs depends on timing.
    QStringList m_files;
    std::map<QString, Place> m_marks;
    int m_namesUsed = 0;
    bool m_isAnswering = false;
    QStringList m_trail;
};

void RandomWalk::tell(const QString& event)
{
    m_trail << event;
    if (qEnvironmentVariableIsSet("LAMBENT_WALK_TELLS"))
        qInfo().noquote() << event;
}

void RandomWalk::writeFiles()
{
    QImage picture(4, 4, QImage::Format_RGB32);
    picture.fill(Qt::cyan);
    picture.save(folder.path("cyan.png"));
    const QByteArray shader =
        "#version 330 core\n#include \"tint.glsl\"\n#ifdef FOG\n#include \"fog.glsl\"\n#endif\n"
        "uniform sampler2D paint;\nuniform vec3 glowColor = vec3(2.0, 1.4, 0.8);\nin vec3 "
        "worldNormal;\nout vec4 c;\nvoid main() { c = vec4(worldNormal * glowColor, 1.0); }\n";
    folder.write("plain/a.frag", shader);
    folder.write("plain/tint.glsl", "const float tint = 0.5;\n");
    folder.write("plain/fog.glsl", "const float fog = 0.1;\n");
    const QString scene = folder.write(
        "plain/a.lambent", R"({"lambent": 1, "shaders": {"fragment": "a.frag"}, "model": {"detail": 16}})");
    Document maker(data.path("maker"));
    maker.open({scene});
    const QByteArray packed = Bundle(maker.snapshot(), maker.consent()).packedText();
    for (const char* week : {"week1", "week2"}) {
        folder.write(week + QString("/step.lambent"),
                     QByteArray(packed).replace("0.5;", week == QString("week1") ? "0.1;" : "0.2;"));
        m_files << folder.write(week + QString("/lesson.md"),
                                QByteArray("# ") + week + "\n## One\n```lambent\nscene: step.lambent\n```\n" +
                                    week +
                                    "\n## Two\n```lambent\nscene: lambert\n```\n## Three\n```lambent\nscene: "
                                    "exercise-sunlight\n```\n");
    }
    m_files << scene << folder.write("packed.lambent", packed) << folder.path("cyan.png")
            << folder.write("triangle.obj", "v -1 -1 0\nv 1 -1 0\nv 0 1 0\nf 1 2 3\n")
            << folder.write("sketch.glsl",
                            "void mainImage(out vec4 o, vec2 p) { o = vec4(p / iResolution.xy, 0, 1); }\n");
}

bool RandomWalk::isOpen(const QString& mark) const
{
    return std::ranges::any_of(document->sources().all(),
                               [&](const SourceBuffer* buffer) { return buffer->text().contains(mark); });
}

bool RandomWalk::isInVersions(const QString& mark) const
{
    return std::ranges::any_of(document->versions().all(), [&mark](const Version& version) {
        return version.texts.values().join('\n').contains(mark);
    });
}

Place RandomWalk::presentPlace() const
{
    const Course& course = window->course();
    if (course.showsStep())
        return {course.lesson()->path, course.index()};
    return {document->preset().isEmpty() ? document->file() : document->preset()};
}

CodeEditor* RandomWalk::focusEditor()
{
    auto* tabs = window->findChild<EditorTabs*>();
    if (tabs->count() == 0)
        return nullptr;
    tabs->setCurrentIndex(static_cast<int>(m_random() % static_cast<unsigned>(tabs->count())));
    editor().setFocus();
    return &editor();
}

QPoint RandomWalk::anyPoint()
{
    return {static_cast<int>(m_random() % static_cast<unsigned>(window->width())),
            static_cast<int>(m_random() % static_cast<unsigned>(window->height()))};
}

void RandomWalk::typeMark()
{
    if (CodeEditor* target = focusEditor()) {
        const QString mark = QString("mark%1z").arg(++m_namesUsed);
        target->moveCursor(QTextCursor::End);
        QTest::keyClicks(target, " // " + mark + ' ');
        QTest::keyClick(target, Qt::Key_Return);
        tell(' ' + mark);
        if (isOpen(mark))
            m_marks[mark] = presentPlace();
    }
}

void RandomWalk::commentOutInclude()
{
    if (CodeEditor* target = focusEditor()) {
        target->moveCursor(QTextCursor::Start);
        if (target->find("#include"))
            send("Ctrl+/");
    }
}

void RandomWalk::pressKey()
{
    constexpr std::array modifiers{Qt::NoModifier, Qt::NoModifier, Qt::ControlModifier, Qt::ShiftModifier,
                                   Qt::AltModifier};
    constexpr std::array ranges{std::pair(Qt::Key_Space, Qt::Key_Z), std::pair(Qt::Key_Escape, Qt::Key_Delete),
                                std::pair(Qt::Key_Home, Qt::Key_PageDown), std::pair(Qt::Key_F1, Qt::Key_F12)};
    const auto [first, last] = oneOf(ranges, m_random);
    const auto key = static_cast<Qt::Key>(first + m_random() % (last - first + 1U));
    const Qt::KeyboardModifiers held =
        Qt::KeyboardModifiers(oneOf(modifiers, m_random)) | oneOf(modifiers, m_random);
    tell(' ' + QKeySequence(held | key).toString());
    QTest::keyClick(window->windowHandle(), key, held);
}

void RandomWalk::click()
{
    const Qt::MouseButton pressed =
        oneOf(std::array{Qt::LeftButton, Qt::LeftButton, Qt::LeftButton, Qt::MiddleButton, Qt::RightButton},
              m_random);
    const QPoint point = anyPoint();
    tell(QString(" %1 at %2,%3").arg(pressed).arg(point.x()).arg(point.y()));
    if (const auto kind = m_random() % 6; kind == 0)
        QTest::mouseDClick(window->windowHandle(), pressed, {}, point);
    else if (kind == 1)
        drag(*window, point, point + (anyPoint() - point) / 4, pressed);
    else
        QTest::mouseClick(window->windowHandle(), pressed, kind == 2 ? Qt::ControlModifier : Qt::NoModifier,
                          point);
}

void RandomWalk::paste()
{
    const QString text = oneOf(
        QStringList{
            {}, "float x = 1.0;\n", "“−”\u00A0\r\n", "void mainImage(out vec4 o, vec2 p) { o = vec4(iTime); }"},
        m_random);
    text.isEmpty() ? QApplication::clipboard()->clear() : QApplication::clipboard()->setText(text);
    if (CodeEditor* target = focusEditor(); target && m_random() % 3 == 0)
        target->selectAll();
    send("Ctrl+V");
}

void RandomWalk::runCommand()
{
    for (QMenu* menu : window->findChildren<QMenu*>())
        Q_EMIT menu->aboutToShow(); // Some menus are filled only then.
    QList<QAction*> commands = window->findChildren<QAction*>();
    commands.removeIf(
        [](const QAction* one) { return !one->isEnabled() || one->text().isEmpty() || one->menu(); });
    QAction* command = oneOf(commands, m_random);
    tell(' ' + command->text());
    command->trigger();
}

void RandomWalk::goBack()
{
    auto* strip = window->findChild<VersionStrip*>();
    strip->show();
    if (strip->count() > 0)
        Q_EMIT strip->itemClicked(
            strip->item(static_cast<int>(m_random() % static_cast<unsigned>(strip->count()))));
    // Going back may have replaced a file that another scene shares. What was in it is now to be found here.
    const std::vector<Version>& versions = document->versions().all();
    for (auto& [mark, place] : m_marks)
        if (!versions.empty() && versions.back().isRescued &&
            versions.back().texts.values().join(' ').contains(mark))
            place = presentPlace();
}

void RandomWalk::answerMessage(QMessageBox& box)
{
    QAbstractButton* choice = oneOf(box.buttons(), m_answers);
    const QString reply = choice->text().remove('&');
    tell("  " + box.text().left(60) + " -> " + reply);
    const bool givesUp = box.standardButton(choice) == QMessageBox::Discard || reply == "Reset";
    // The gallery can reset a preset that is not open.
    std::erase_if(m_marks, [&](const auto& mark) {
        return givesUp && (isOpen(mark.first) || (isPreset(mark.second.input) &&
                                                  box.text().contains(readPreset(mark.second.input).title)));
    });
    choice->click();
}

void RandomWalk::answerFileDialog(QFileDialog& dialog)
{
    QString path = oneOf(m_files, m_answers);
    if (dialog.acceptMode() == QFileDialog::AcceptSave)
        path = folder.path(QString("saved%1.%2").arg(++m_namesUsed).arg(dialog.defaultSuffix()));
    else if (dialog.fileMode() == QFileDialog::Directory)
        path = folder.path();
    if (path.endsWith(sceneSuffix) && !m_files.contains(path))
        m_files << path;
    tell("  " + dialog.windowTitle() + " -> " + fileNameOf(path));
    choose(dialog, path);
}

void RandomWalk::attendToDialog()
{
    QWidget* front = frontDialog();
    if (!front || std::exchange(m_isAnswering, true))
        return;
    // Queued, since an answer may bring up another dialog, and a timer does not fire inside its own slot.
    QTimer::singleShot(0, [this, widget = QPointer(front)] {
        m_isAnswering = false;
        if (!widget || widget != frontDialog())
            return;
        const int visits = widget->property("visits").toInt();
        widget->setProperty("visits", visits + 1);
        auto* dialog = qobject_cast<QDialog*>(widget);
        if (auto* box = qobject_cast<QMessageBox*>(dialog)) {
            answerMessage(*box);
        } else if (qobject_cast<QProgressDialog*>(dialog)) {
            if (visits > 150)
                dialog->reject();
        } else if (!dialog && m_answers() % 4 != 0) {
            QTest::keyClick(
                widget->focusWidget() ? widget->focusWidget() : widget.data(),
                oneOf(std::array{Qt::Key_Down, Qt::Key_Down, Qt::Key_Right, Qt::Key_E, Qt::Key_Return},
                      m_answers));
        } else if (!dialog) {
            widget->close();
        } else if (visits > 0 || m_answers() % 5 == 0) {
            dialog->reject();
        } else if (auto* files = qobject_cast<QFileDialog*>(dialog)) {
            answerFileDialog(*files);
        } else {
            if (auto* colors = qobject_cast<QColorDialog*>(dialog))
                colors->setCurrentColor(QColor::fromRgb(static_cast<QRgb>(m_answers())));
            else if (auto* line = qobject_cast<QLineEdit*>(dialog->focusWidget()))
                QTest::keyClicks(line, "Some words");
            dialog->accept();
        }
    });
}

void RandomWalk::make(const Move& move)
{
    std::map<QString, Place> wereOpen = m_marks;
    std::erase_if(wereOpen, [this](const auto& mark) { return !isOpen(mark.first); });
    const std::vector<SourceBuffer*> all = document->sources().all();
    const QList<QPointer<SourceBuffer>> buffers(all.begin(), all.end());
    QHash<QString, QPointer<SourceBuffer>> holders;
    for (const auto& [mark, place] : wereOpen)
        holders[mark] =
            *std::ranges::find_if(buffers, [&mark](const auto& one) { return one->text().contains(mark); });

    m_answers.seed(m_random());
    (this->*move.make)();
    QTest::qWait(5);
    ASSERT_TRUE(eventually([] { return !frontDialog(); }));

    for (auto mark = m_marks.begin(); mark != m_marks.end();) {
        const bool isThere = isOpen(mark->first);
        // A place is kept while the lesson is merely closed, since the work is still the step's.
        if (const Place place = presentPlace();
            isThere && (!place.input.isEmpty() || !document->drafts().isActive()))
            mark->second = place;
        // An untitled scene takes its earlier versions along when it is saved.
        if (mark->second.input.isEmpty() && !document->file().isEmpty() && isInVersions(mark->first))
            mark->second = presentPlace();
        const bool wasEditedAway = move.edits && !isThere && holders.value(mark->first);
        mark = wasEditedAway ? m_marks.erase(mark) : std::next(mark);
    }
    if (!window->isVisible()) {
        tell("restart");
        start({}, false);
    }
    window->activateWindow();
    ASSERT_TRUE(eventually([this] { return window->isActiveWindow() || frontDialog(); }));
}

void RandomWalk::walk(int steps)
{
    using W = RandomWalk;
    static constexpr auto moves = std::to_array<Move>({{"type", 14, false, &W::typeMark},
                                                       {"comment out", 3, false, &W::commentOutInclude},
                                                       {"key", 14, true, &W::pressKey},
                                                       {"click", 14, true, &W::click},
                                                       {"paste", 4, true, &W::paste},
                                                       {"undo or redo", 6, true, &W::undoOrRedo},
                                                       {"command", 22, true, &W::runCommand},
                                                       {"save", 5, false, &W::save},
                                                       {"open or drop", 7, false, &W::openOrDrop},
                                                       {"preset", 3, false, &W::stepPreset},
                                                       {"lesson step", 4, false, &W::stepLesson},
                                                       {"earlier version", 4, false, &W::goBack},
                                                       {"pause", 3, false, &W::pause},
                                                       {"quit", 1, false, &W::quit}});
    std::vector<const Move*> weighted;
    for (const Move& move : moves)
        weighted.insert(weighted.end(), static_cast<size_t>(move.weight), &move);

    writeFiles();
    QTimer attendant;
    QObject::connect(&attendant, &QTimer::timeout, [this] { attendToDialog(); });
    attendant.start(5);
    start({"lambert"});
    for (int step = 0; step < steps && !HasFatalFailure(); ++step) {
        const Move& move = *oneOf(weighted, m_random);
        tell(QString("%1, in %2: %3").arg(QString::number(step), document->title(), move.name));
        make(move);
    }
    while (!HasFatalFailure() && !window->close())
        QTest::qWait(5);
}

void RandomWalk::expectEveryMarkToBeReachable()
{
    window.reset();
    document.reset();
    QByteArray inFiles;
    for (const QString& root : {folder.path(), data.path("unpacked")})
        for (QDirIterator file(root, QDir::Files, QDirIterator::Subdirectories); file.hasNext();)
            inFiles += readFile(file.next(), 64 * megabyte);
    for (const auto& [mark, place] : m_marks) {
        if (inFiles.contains(mark.toUtf8()))
            continue;
        document = std::make_unique<Document>(data.path());
        Course course(*document);
        if (place.step >= 0) {
            course.open(place.input);
            course.goTo(place.step);
        } else {
            document->open(place.input.isEmpty() ? QStringList() : QStringList{place.input});
        }
        EXPECT_TRUE(isOpen(mark) || isInVersions(mark))
            << mark.toStdString() << " is no longer in " << place.input.toStdString() << ", after:\n"
            << m_trail.join('\n').toStdString();
    }
    RecordProperty("marks", static_cast<int>(m_marks.size()));
    EXPECT_FALSE(m_marks.empty());
}

TEST_P(RandomWalk, NeitherCrashesNorLosesTypedText)
{
    // Presets offer the working folder in their dialogs.
    const auto restore = qScopeGuard([before = QDir::currentPath()] { QDir::setCurrent(before); });
    QDir::setCurrent(folder.path());
    walk(numberFromEnvironment("LAMBENT_WALK_STEPS", 300));
    expectEveryMarkToBeReachable();
}

INSTANTIATE_TEST_SUITE_P(Seeds, RandomWalk,
                         testing::Range(numberFromEnvironment("LAMBENT_WALK_SEED", 1),
                                        numberFromEnvironment("LAMBENT_WALK_SEED", 1) +
                                            numberFromEnvironment("LAMBENT_WALKS", 3)));

} // namespace
} // namespace lambent::test
