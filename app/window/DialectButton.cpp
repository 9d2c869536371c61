#include "window/DialectButton.h"

#include <QMenu>
#include <QToolButton>

namespace lambent {
namespace {

void listDialects(QMenu& menu, const Workspace& workspace)
{
    menu.clear();
    SceneHistory& history = workspace.document.history();
    const auto offer = [&](const QString& text, std::optional<Dialect> dialect) {
        QAction* action = menu.addAction(text, &menu, [&history, &document = workspace.document, dialect] {
            history.edit("change the dialect", [dialect](Scene& scene) { scene.dialect = dialect; });
            document.inferredBindings().forget();
        });
        action->setCheckable(true);
        action->setChecked(history.scene().dialect == dialect);
    };
    const SharedSource& source = workspace.preview.latestBuild().source;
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
    QObject::connect(&workspace.preview, &Preview::interfaceChanged, button, [button, workspace] {
        if (const SharedSource& source = workspace.preview.latestBuild().source)
            button->setText(infoOf(source->dialect).name +
                            QString(workspace.document.scene().dialect ? " (chosen)" : ""));
    });
    return button;
}

} // namespace lambent
