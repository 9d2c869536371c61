#include "panels/ImportProgress.h"

#include <QGridLayout>
#include <QLabel>
#include <QProgressBar>
#include <QPushButton>

namespace lambent {

ImportProgress::ImportProgress(AssetStore& assets, QWidget* parent)
    : QFrame(parent), m_assets(assets), m_label(new QLabel(this)), m_bar(new QProgressBar(this))
{
    setObjectName("progress");
    setAttribute(Qt::WA_NoMousePropagation);
    setAttribute(Qt::WA_DontCreateNativeAncestors);
    setCursor(Qt::ArrowCursor);
    m_label->setTextFormat(Qt::PlainText);
    m_bar->setTextVisible(false);
    m_bar->setAccessibleName("Progress of reading");
    auto* cancel = new QPushButton("Cancel", this);
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins(14, 10, 12, 12);
    grid->setHorizontalSpacing(14);
    grid->setColumnMinimumWidth(0, 200);
    grid->addWidget(m_label, 0, 0);
    grid->addWidget(m_bar, 1, 0);
    grid->addWidget(cancel, 0, 1, 2, 1);

    m_delay.setSingleShot(true);
    m_delay.setInterval(std::chrono::milliseconds(300));
    connect(&m_delay, &QTimer::timeout, this, [this] {
        setAttribute(Qt::WA_NativeWindow); // Only a window can be above the picture's.
        adjustSize();
        move(parentWidget()->rect().center() - rect().center());
        show();
        raise();
    });
    connect(cancel, &QPushButton::clicked, &assets, &AssetStore::cancel);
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
