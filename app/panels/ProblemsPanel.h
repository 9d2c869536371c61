#pragma once

#include "base/Diagnostic.h"

#include <QWidget>

class QLabel;
class QListWidget;
class QToolButton;

namespace lambent {

class ProblemsPanel : public QWidget {
    Q_OBJECT
public:
    explicit ProblemsPanel(QWidget* parent);

    void setProblems(const Diagnostics& problems);
    void activateNext();
    void requestFixes() { Q_EMIT fixesRequested(m_problems); }

Q_SIGNALS:
    void activated(const lambent::Location& location);
    void fixesRequested(const lambent::Diagnostics& problems);

private:
    QLabel* m_summary;
    QToolButton* m_fix;
    QListWidget* m_list;
    Diagnostics m_problems;
};

} // namespace lambent
