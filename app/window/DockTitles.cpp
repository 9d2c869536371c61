#include "window/DockTitles.h"

#include <QDockWidget>
#include <QMainWindow>
#include <QMenu>
#include <QTabBar>

#include <memory>

namespace lambent {
namespace {

void offerTabMenu(QTabBar& tabs, const QList<QDockWidget*>& docks)
{
    if (tabs.contextMenuPolicy() == Qt::CustomContextMenu)
        return;
    const auto dockAt = [&tabs, docks](int index) {
        const auto found = std::ranges::find(docks, tabs.tabText(index), &QWidget::windowTitle);
        return found != docks.end() ? *found : nullptr;
    };
    tabs.setContextMenuPolicy(Qt::CustomContextMenu);
    QObject::connect(&tabs, &QWidget::customContextMenuRequested, &tabs, [&tabs, dockAt](QPoint point) {
        QDockWidget* dock = dockAt(tabs.tabAt(point));
        if (!dock)
            return;
        const QRect place(tabs.mapToGlobal(QPoint(-80, 60)),
                          QSize(tabs.width(), dock->parentWidget()->height() / 2));
        auto* menu = new QMenu(dock->parentWidget());
        menu->setAttribute(Qt::WA_DeleteOnClose);
        menu->addAction("&Float, to Move It", dock, [dock, place] {
            dock->setFloating(true);
            dock->setGeometry(place);
            dock->show();
        });
        menu->addAction("&Close", dock, &QWidget::close);
        menu->popup(tabs.mapToGlobal(point));
    });
}

void fitTitles(QMainWindow& window, const QList<QDockWidget*>& docks)
{
    for (QDockWidget* dock : docks) {
        const bool hasTab =
            !dock->isFloating() && !std::ranges::all_of(window.tabifiedDockWidgets(dock), &QWidget::isHidden);
        if (QWidget* panel = dock->widget()) // The plots leave theirs during a presentation.
            panel->setContentsMargins(0, hasTab ? 6 : 0, 0, 0);
        if (hasTab == (dock->titleBarWidget() != nullptr))
            continue;
        const std::unique_ptr<QWidget> old(dock->titleBarWidget());
        auto* gap = hasTab ? new QWidget(dock) : nullptr;
        dock->setTitleBarWidget(gap);
    }
    for (QTabBar* tabs : window.findChildren<QTabBar*>(Qt::FindDirectChildrenOnly)) {
        tabs->setElideMode(Qt::ElideNone);
        offerTabMenu(*tabs, docks);
    }
}

} // namespace

void letTabsStandForTitles(QMainWindow& window, const QList<QDockWidget*>& docks)
{
    const auto fit = [&window, docks] { fitTitles(window, docks); };
    for (QDockWidget* dock : docks) { // Queued, since Qt is still moving docks when it signals.
        QObject::connect(dock, &QDockWidget::visibilityChanged, dock, fit, Qt::QueuedConnection);
        QObject::connect(dock, &QDockWidget::topLevelChanged, dock, fit, Qt::QueuedConnection);
        QObject::connect(dock, &QDockWidget::dockLocationChanged, dock, fit, Qt::QueuedConnection);
    }
}

} // namespace lambent
