#pragma once

#include "preview/Inspection.h"

#include <QTableView>

namespace lambent {

/// A storage buffer as a table, with a row for each element. It asks only for the rows in sight.
class BufferView : public QTableView {
    Q_OBJECT
public:
    BufferView(Inspection& inspection, QWidget* parent);

    /// `block` is empty to show and ask for nothing. A click on a row probes that invocation of `pass`.
    void showBuffer(const QString& block, const QString& pass);

private:
    Inspection& m_inspection;
    QString m_pass;
};

} // namespace lambent
