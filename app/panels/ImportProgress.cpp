#include "panels/ImportProgress.h"

#include <QHBoxLayout>
#include <QLabel>
#include <QProgressBar>
#include <QToolButton>

namespace lambent {

ImportProgress::ImportProgress(AssetStore& assets, QWidget* parent)
    : QWidget(parent), m_assets(assets), m_label(new QLabel(this)), m_bar(new QProgressBar(this))
{
    setObjectName("progress");
    setMinimumWidth(1); // It must not widen a narrow window.
    m_label->setTextFormat(Qt::PlainText);
    m_bar->setTextVisible(false);
    m_bar->setFixedWidth(120);
    m_bar->setAccessibleName("Progress of reading");
    auto* cancel = new QToolButton(this);
    cancel->setText("Cancel");
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(0, 0, 12, 0);
    row->addStretch();
    row->addWidget(m_label);
    row->addWidget(m_bar);
    row->addWidget(cancel);

    m_delay.setSingleShot(true);
    m_delay.setInterval(std::chrono::milliseconds(300));
    connect(&m_delay, &QTimer::timeout, this, &QWidget::show);
    connect(cancel, &QToolButton::clicked, &assets, &AssetStore::cancel);
    connect(&assets, &AssetStore::progressed, this, &ImportProgress::refresh);
    hide();
}

void ImportProgress::refresh()
{
    const QStringList loading = m_assets.loading();
    if (loading.isEmpty()) {
        m_delay.stop();
        hide();
        return;
    }
    const QString name = fontMetrics().elidedText(fileNameOf(loading.first()), Qt::ElideMiddle, 160);
    m_label->setText(loading.size() == 1 ? QString("Reading %1…").arg(name)
                                         : QString("Reading %1 files…").arg(loading.size()));
    m_bar->setValue(m_assets.percentDone());
    if (isHidden() && !m_delay.isActive())
        m_delay.start();
}

} // namespace lambent
