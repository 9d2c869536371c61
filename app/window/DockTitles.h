#pragma once

#include <QList>

class QDockWidget;
class QMainWindow;

namespace lambent {

/// A dock with a tab would say its name twice, so it loses its title bar. The tab's menu floats or closes it.
void letTabsStandForTitles(QMainWindow& window, const QList<QDockWidget*>& docks);

} // namespace lambent
