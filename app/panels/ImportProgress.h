#pragma once

#include "document/AssetStore.h"

#include <QTimer>
#include <QWidget>

class QLabel;
class QProgressBar;

namespace lambent {

/// Shows how far the reading of models and pictures has come, once it takes long enough to notice.
class ImportProgress : public QWidget {
    Q_OBJECT
public:
    ImportProgress(AssetStore& assets, QWidget* parent);

private:
    void refresh();

    AssetStore& m_assets;
    QLabel* m_label;
    QProgressBar* m_bar;
    QTimer m_delay;
};

} // namespace lambent
