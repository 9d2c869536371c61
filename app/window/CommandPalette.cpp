#include "window/CommandPalette.h"

#include "coding/QuickPick.h"
#include "scene/Presets.h"

#include <QMainWindow>
#include <QMenuBar>
#include <QPointer>
#include <QRegularExpression>

namespace lambent {
namespace {

QString plainTextOf(const QAction& action)
{
    static const QRegularExpression mnemonic("&(.)");
    return action.text().replace(mnemonic, "\\1");
}

void listCommands(const QList<QAction*>& actions, const QString& place, std::vector<QuickPick::Choice>& choices)
{
    for (QAction* action : actions) {
        if (QMenu* menu = action->menu()) {
            Q_EMIT menu->aboutToShow(); // Some are filled only then.
            listCommands(menu->actions(), (place.isEmpty() ? place : place + " › ") + plainTextOf(*action),
                         choices);
        } else if (!action->isSeparator()) {
            QuickPick::Choice& choice = choices.emplace_back(QuickPick::Choice{
                plainTextOf(*action), place, action->shortcut().toString(QKeySequence::NativeText)});
            if (action->isEnabled())
                choice.take = [guard = QPointer(action)] {
                    if (guard)
                        guard->trigger();
                };
        }
    }
}

} // namespace

void showCommandPalette(QMainWindow& window, const std::function<void(const QString&)>& openPreset)
{
    std::vector<QuickPick::Choice> choices;
    listCommands(window.menuBar()->actions(), {}, choices);
    for (const Preset& preset : listPresets())
        choices.push_back(
            {preset.title, "Preset " + preset.id, {}, [openPreset, id = preset.id] { openPreset(id); }});
    (new QuickPick(window, "Search the commands and presets"))->setChoices(std::move(choices));
}

} // namespace lambent
