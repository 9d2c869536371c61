#include "window/DialectButton.h"

#include <QMenu>
#include <QToolButton>

namespace lambent {
namespace {

/// Null before the selected program has been built.
SharedSource selectedSource(const Workspace& workspace)
{
    const BuildReport& build = workspace.preview.latestBuild();
    const auto index = build.indexOf(workspace.selection.placeIn(workspace.document.scene()).name);
    return index ? build.programs[*index].source : nullptr;
}

void listDialects(QMenu& menu, const Workspace& workspace)
{
    menu.clear();
    SceneHistory& history = workspace.document.history();
    const QString program = workspace.selection.placeIn(history.scene()).name;
    const auto offer = [&](const QString& text, std::optional<Dialect> dialect) {
        QAction* action =
            menu.addAction(text, &menu, [&history, &document = workspace.document, program, dialect] {
                history.edit("change the dialect",
                             [&](Scene& scene) { findProgram(scene, program)->dialect = dialect; });
                document.inferredBindings().forget();
            });
        action->setCheckable(true);
        action->setChecked(findProgram(history.scene(), program)->dialect == dialect);
    };
    const SharedSource source = selectedSource(workspace);
    offer(source ? QString("As recognized: ") + infoOf(source->recognized).name : "As recognized",
          std::nullopt);
    menu.addSeparator();
    for (int i = 0; const DialectInfo& dialect : dialects)
        offer(dialect.name, static_cast<Dialect>(i++));
}

} // namespace

QWidget* makeDialectButton(const Workspace& workspace, QWidget* parent)
{
    auto* button = new QToolButton(parent);
    auto* menu = new QMenu(button);
    button->setObjectName("dialect");
    button->setText(" "); // It has its height from the start, or the first picture would be drawn twice.
    button->setAccessibleName("Dialect");
    button->setToolTip("The host that this shader was written for. Click to choose another");
    button->setPopupMode(QToolButton::InstantPopup);
    button->setStyleSheet("padding: 0 6px");
    button->setMenu(menu);
    QObject::connect(menu, &QMenu::aboutToShow, menu, [menu, workspace] { listDialects(*menu, workspace); });
    const auto follow = [button, workspace] {
        const Scene& scene = workspace.document.scene();
        const bool isChosen = findProgram(scene, workspace.selection.placeIn(scene).name)->dialect.has_value();
        if (const SharedSource source = selectedSource(workspace))
            button->setText(infoOf(source->dialect).name + QString(isChosen ? " (chosen)" : ""));
    };
    QObject::connect(&workspace.preview, &Preview::interfaceChanged, button, follow);
    QObject::connect(&workspace.selection, &Selection::changed, button, follow);
    return button;
}

} // namespace lambent
