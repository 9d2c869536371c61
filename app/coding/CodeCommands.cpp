#include "coding/CodeCommands.h"

#include "coding/EditorAssist.h"
#include "coding/QuickPick.h"
#include "coding/Scrubber.h"
#include "document/Edits.h"
#include "language/Extraction.h"
#include "language/Navigation.h"
#include "panels/EditorTabs.h"

#include <QFile>

namespace lambent {

using language::CodeModel;
constexpr auto command = LanguageService::Topic::Command;

CodeCommands::CodeCommands(const Workspace& workspace, EditorTabs& tabs, const Preferences& preferences)
    : QObject(&tabs), m_workspace(workspace), m_tabs(tabs), m_language(workspace, nullptr)
{
    connect(&tabs, &EditorTabs::editorAdded, this,
            [this, &preferences](CodeEditor& editor, const SourceBuffer& buffer) {
                connect(new EditorAssist(editor, buffer, m_language, preferences),
                        &EditorAssist::definitionWanted, this, &CodeCommands::goToDefinition);
                new Scrubber(editor, buffer, m_workspace); // After it, so that it is first to see the mouse.
            });
    connect(&workspace.document, &Document::opened, this, [this] { m_trail.clear(); });
}

EditorAssist& CodeCommands::assist() const
{
    return *m_tabs.currentEditor()->findChild<EditorAssist*>();
}

Scrubber& CodeCommands::scrubber() const
{
    return *m_tabs.currentEditor()->findChild<Scrubber*>();
}

void CodeCommands::nudge(int steps, bool finely)
{
    if (!scrubber().nudge(steps, finely))
        Q_EMIT reported("Put the caret on a number to change it");
}

void CodeCommands::pickColor()
{
    if (!scrubber().pickColor(m_tabs.currentEditor()->textCursor().position()))
        Q_EMIT reported("This line has no color such as vec3(1.0, 0.5, 0.2) to change");
}

void CodeCommands::apply(const QString& what, const language::Change& change,
                         const std::function<void(Scene&)>& toScene, const StepEffect& effect)
{
    std::vector<TextStep> texts;
    std::map<QString, std::vector<SourceBuffer::Replacement>> byFile;
    for (const auto& [span, text] : change.edits)
        byFile[span.file].push_back({span, text});
    for (const auto& [file, replacements] : byFile) {
        m_workspace.document.useFiles({file}, false);
        if (SourceBuffer* buffer = m_workspace.document.sources().find(file)) {
            const QString before = buffer->text();
            buffer->replace(replacements);
            texts.push_back({buffer, before, buffer->text()});
        }
    }
    m_workspace.document.history().editWithTexts(what, toScene, std::move(texts), effect);
}

void CodeCommands::extractUniform()
{
    if (m_tabs.currentEditor()->isReadOnly())
        return Q_EMIT reported("The library's files cannot be changed");
    const auto named = [place = m_tabs.caret()](const QString& name) {
        return [=](CodeModel& model) { return language::extractUniform(model, place, name); };
    };
    const auto finish = [this](const language::Extraction& done) {
        apply("make a uniform", done.change, [&](Scene& scene) {
            for (const QString& program : done.value.empty() ? QStringList() : m_language.programsAtCaret())
                findProgram(scene, program)->uniforms[done.name] = {done.value};
        });
        m_workspace.preview.texts().release();
        Q_EMIT uniformAdded();
        Q_EMIT reported(QString("'%1' now has a control in the Shader panel").arg(done.name));
    };
    m_language.ask(command, *this, named({}), [=, this](const language::Extraction& trial) {
        if (!trial.change.refusal.isEmpty())
            return Q_EMIT reported(trial.change.refusal);
        if (trial.keepsName)
            return finish(trial);
        auto* prompt = new QuickPick(m_tabs, "Name of the uniform", trial.name);
        prompt->setNote("Name the new uniform", false);
        connect(prompt, &QuickPick::entered, this, [=, this](const QString& name) {
            m_language.ask(command, *prompt, named(name), [=](const language::Extraction& done) {
                if (!done.change.refusal.isEmpty())
                    return prompt->setNote(done.change.refusal, true);
                prompt->close();
                finish(done);
            });
        });
    });
}

void CodeCommands::rename()
{
    const auto to = [place = m_tabs.caret()](const QString& name) {
        return [=](CodeModel& model) { return language::rename(model, place, name); };
    };
    auto* prompt = new QuickPick(m_tabs, "New name", m_tabs.currentEditor()->wordAtCaret());
    prompt->setNote("Rename it wherever it means the same", false);
    m_language.ask(command, *prompt, to({}), [prompt](const language::Renaming& trial) {
        if (!trial.change.refusal.isEmpty())
            prompt->setNote(trial.change.refusal, true);
    });
    connect(prompt, &QuickPick::entered, this, [=, this](const QString& name) {
        m_language.ask(command, *prompt, to(name), [=, this](const language::Renaming& done) {
            if (!done.change.refusal.isEmpty())
                return prompt->setNote(done.change.refusal, true);
            prompt->close();
            if (done.change.edits.empty())
                return;
            const QStringList programs = m_language.programsAtCaret();
            const StepEffect rebind = [&bindings = m_workspace.document.inferredBindings(), programs,
                                       old = done.oldName, name](bool undoing) {
                bindings.followRename(programs, undoing ? name : old, undoing ? old : name);
            };
            apply(
                "rename " + done.oldName, done.change,
                [&](Scene& scene) {
                    if (done.isInput)
                        renameInput(scene, programs, done.oldName, name);
                },
                done.isInput ? rebind : StepEffect());
            QStringList files;
            for (const language::TextEdit& edit : done.change.edits)
                files << fileNameOf(edit.span.file);
            files.removeDuplicates();
            Q_EMIT reported(QString("Renamed %1 in %2")
                                .arg(done.change.edits.size() == 1
                                         ? "once"
                                         : QString("%1 times").arg(done.change.edits.size()),
                                     files.join(", ")));
        });
    });
}

void CodeCommands::jump(const Location& place)
{
    constexpr size_t longestTrail = 100;
    if (m_trail.size() == longestTrail)
        m_trail.erase(m_trail.begin());
    m_trail.push_back(m_tabs.caret());
    if (QFile::exists(place.file))
        m_workspace.document.useFiles({place.file}, false);
    m_tabs.goTo(place);
}

void CodeCommands::goBack()
{
    if (m_trail.empty())
        return;
    m_tabs.goTo(m_trail.back());
    m_trail.pop_back();
}

void CodeCommands::goToDefinition()
{
    m_language.ask(
        command, *m_tabs.currentEditor(),
        [place = m_tabs.caret()](CodeModel& model) { return language::findDefinition(model, place); },
        [this](const Location& definition) {
            if (!definition.file.isEmpty())
                return jump(definition);
            Q_EMIT reported("There is no definition to go to");
            assist().describe(m_tabs.currentEditor()->textCursor().position());
        });
}

void CodeCommands::goToFunction()
{
    auto* list = new QuickPick(m_tabs, "Go to a function");
    m_language.ask(
        command, *list,
        [file = m_tabs.caret().file](CodeModel& model) { return language::listFunctions(model, file); },
        [this, list](const std::vector<language::FunctionEntry>& functions) {
            std::vector<QuickPick::Choice> choices;
            for (const auto& [name, declaration, location] : functions)
                choices.push_back({name, declaration, QString::number(location.line),
                                   [this, place = location] { jump(place); }});
            list->setChoices(std::move(choices));
        });
}

void CodeCommands::goToLine()
{
    auto* prompt = new QuickPick(
        m_tabs,
        QString("Go to a line from 1 to %1, or to line:column").arg(m_tabs.currentEditor()->blockCount()));
    connect(prompt, &QuickPick::entered, this, [this, prompt](const QString& text) {
        const int line = text.section(':', 0, 0).toInt();
        if (line < 1)
            return prompt->setNote("Type a line's number, such as 12", true);
        prompt->close();
        jump({m_tabs.caret().file, line, text.section(':', 1, 1).toInt()});
    });
}

} // namespace lambent
