#pragma once

#include "preview/Inspection.h"

#include <QListWidget>

namespace lambent {

/// A row for each pass, with a switch, its time and a live thumbnail of each of its targets. A click on a
/// thumbnail shows that target as the picture.
class PassList : public QListWidget {
    Q_OBJECT
public:
    PassList(Inspection& inspection, QWidget* parent);

    void showPasses(const std::vector<Pass>& passes, int current);

Q_SIGNALS:
    void switched(int index, bool on);

protected:
    bool edit(const QModelIndex& index, EditTrigger trigger, QEvent* event) override;

private:
    void showSummaries();
    void toggleTarget(const QString& pass, const QString& target);

    Inspection& m_inspection;
};

} // namespace lambent
