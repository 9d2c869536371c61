#include "panels/VersionStrip.h"

#include "document/VersionEdits.h"
#include "look/Theme.h"
#include "look/Widgets.h"
#include "viewport/Viewport.h"

#include <QPainter>

namespace lambent {
namespace {

constexpr QSize thumbnailSize(96, 72);

QImage thumbnailOf(const QImage& picture, qreal pixelRatio)
{
    const QSize size = thumbnailSize * pixelRatio;
    const QImage small = picture.scaled(3 * size, Qt::KeepAspectRatioByExpanding)
                             .scaled(size, Qt::KeepAspectRatioByExpanding, Qt::SmoothTransformation);
    QRect middle({}, size);
    middle.moveCenter(small.rect().center());
    return small.copy(middle);
}

QIcon iconOf(const Version& version)
{
    QPixmap pixmap = QPixmap::fromImage(version.thumbnail);
    if (pixmap.isNull()) {
        pixmap = QPixmap(2 * thumbnailSize);
        pixmap.fill(QColor(128, 128, 128, 50));
        QPainter painter(&pixmap);
        icon("new").paint(&painter, pixmap.rect().adjusted(68, 44, -68, -44));
    }
    QIcon untinted(pixmap);
    untinted.addPixmap(pixmap, QIcon::Selected);
    return untinted;
}

} // namespace

VersionStrip::VersionStrip(const Workspace& workspace, Viewport& viewport, QWidget* parent)
    : QListWidget(parent), m_workspace(workspace), m_viewport(viewport)
{
    setAccessibleName("Earlier versions, the newest first");
    setViewMode(IconMode);
    setMovement(Static);
    setWrapping(false);
    setIconSize(thumbnailSize);
    setSpacing(2);
    setHorizontalScrollMode(ScrollPerPixel);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setFixedHeight(thumbnailSize.height() + fontMetrics().height() + 28);
    hide();

    m_pause.setSingleShot(true);
    m_pause.setInterval(std::chrono::milliseconds(600));
    connect(&m_pause, &QTimer::timeout, this, &VersionStrip::keepVersion);
    connect(&workspace.preview.watch(), &LightingWatch::subjectChanged, this, [this] {
        if (!m_workspace.document.versions().hasBegun())
            keepVersion(); // The look that it was opened with, however soon the user types.
        else
            m_pause.start();
    });
    connect(&workspace.document.versions(), &Versions::changed, this, &VersionStrip::list);
    connect(&workspace.document, &Document::changed, this, &VersionStrip::markPresent);
    const auto goBack = [this](const QListWidgetItem* item) {
        try {
            goBackTo(m_workspace.document, m_workspace.document.versions().all().at(versionAt(row(item))));
        } catch (const Failure& failure) {
            showError(this, "Lambent has not gone back.", toSentence(failure.diagnostic()));
        }
    };
    connect(this, &QListWidget::itemClicked, this, goBack);
    connect(this, &QListWidget::itemActivated, this, goBack);
}

void VersionStrip::keepVersion()
{
    const auto& drawn = m_workspace.preview.watch().subject();
    if (!drawn || !m_workspace.document.assets().loading().isEmpty() ||
        drawn->snapshot.assets != m_workspace.document.assets().assets())
        return;
    if (const QImage picture = m_viewport.pictureWidget().picture(); !picture.isNull())
        lambent::keepVersion(m_workspace.document, drawn->snapshot, thumbnailOf(picture, devicePixelRatioF()));
}

void VersionStrip::showEvent(QShowEvent* event)
{
    QListWidget::showEvent(event);
    list();
}

void VersionStrip::list()
{
    if (!isVisible())
        return;
    const std::vector<Version>& versions = m_workspace.document.versions().all();
    // Items are used again, since this can happen in the middle of a click on one.
    while (count() > std::ssize(versions))
        std::unique_ptr<QListWidgetItem>(takeItem(count() - 1)).reset();
    for (int row = 0; row < std::ssize(versions); ++row) {
        const Version& version = versions[versionAt(row)];
        QListWidgetItem* entry = row < count() ? item(row) : new QListWidgetItem(this);
        entry->setIcon(iconOf(version));
        entry->setText(version.time.date() == QDate::currentDate() ? version.time.toString("HH:mm:ss")
                                                                   : version.time.toString("MMM d, HH:mm"));
        entry->setToolTip(version.isRescued ? "What you had before it was replaced"
                                            : "Go back to these shaders, lights and controls");
    }
    markPresent();
}

void VersionStrip::markPresent()
{
    if (!isVisible())
        return;
    Document& document = m_workspace.document;
    if (const auto present = document.versions().find(document.scene(), document.sources().texts().texts))
        setCurrentRow(count() - 1 - static_cast<int>(*present));
    else
        clearSelection();
}

} // namespace lambent
