#include "panels/TextureWell.h"

#include "assets/Images.h"
#include "fields/Field.h"
#include "look/Widgets.h"
#include "scene/SceneDescription.h"

#include <QColorSpace>
#include <QDropEvent>
#include <QFileInfo>
#include <QPainter>

namespace lambent {
namespace {

constexpr int thumbnailSide = 56;

class PictureDrops : public QObject {
public:
    PictureDrops(QWidget& widget, std::function<void(const QString&)> use)
        : QObject(&widget), m_use(std::move(use))
    {
    }

    bool eventFilter(QObject* /*watched*/, QEvent* event) override
    {
        if (event->type() != QEvent::DragEnter && event->type() != QEvent::Drop)
            return false;
        auto* drop = static_cast<QDropEvent*>(event);
        const QString file = droppedFiles(*drop->mimeData()).value(0);
        if (!imageSuffixes().contains(QFileInfo(file).suffix().toLower()))
            return false;
        drop->acceptProposedAction();
        if (event->type() == QEvent::Drop)
            m_use(file);
        return true;
    }

private:
    std::function<void(const QString&)> m_use;
};

} // namespace

TextureWell::TextureWell(const QString& sampler, QWidget* parent) : QWidget(parent), m_sampler(sampler)
{
    setAccessibleName("Preview of " + sampler);
    setFixedHeight(thumbnailSide);
}

void TextureWell::showTexture(const Program& program, const Assets& assets)
{
    const Texture texture = program.textures.contains(m_sampler) ? program.textures.at(m_sampler) : Texture();
    const QString& source = texture.source;
    const QString content = contentOf(m_sampler, texture) == TextureContent::Color ? "color" : "data";
    const QString reading = (texture.content == TextureContent::Auto ? "Auto: read as " : "Read as ") + content;
    if (std::exchange(m_reading, reading) != reading) {
        setAccessibleDescription(reading);
        update();
    }
    setVisible(source.contains('/') || generatedTextures().contains(source));
    QImage image = assets.value(source).image;
    if (std::exchange(m_shown, {source, image.cacheKey()}) == m_shown)
        return;
    if (generatedTextures().contains(source))
        image = generateTexture(source);
    m_caption =
        image.isNull()
            ? "Not read"
            : QString("%1 × %2%3").arg(image.width()).arg(image.height()).arg(isHdr(image) ? ", HDR" : "");
    m_thumbnail = image.isNull() ? QImage()
                                 : image.scaled(QSize(1, 1) * 4 * thumbnailSide, Qt::KeepAspectRatio)
                                       .convertToFormat(QImage::Format_RGB32);
    if (isHdr(image)) {
        m_thumbnail.setColorSpace(QColorSpace::SRgbLinear);
        m_thumbnail.convertToColorSpace(QColorSpace::SRgb);
    }
    update();
}

void TextureWell::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    const int left = Field::labelWidth(fontMetrics()) + 4;
    const QSize size = m_thumbnail.size()
                           .scaled(2 * thumbnailSide, thumbnailSide, Qt::KeepAspectRatio)
                           .boundedTo(m_thumbnail.size());
    if (!m_thumbnail.isNull())
        painter.drawImage(
            QRect({left, 0}, size),
            m_thumbnail.scaled(size * devicePixelRatioF(), Qt::IgnoreAspectRatio, Qt::SmoothTransformation));
    painter.setPen(palette().placeholderText().color());
    painter.drawText(rect().adjusted(left + size.width() + 8, 0, 0, 0), Qt::AlignVCenter | Qt::TextWordWrap,
                     m_thumbnail.isNull() ? m_caption : m_caption + '\n' + m_reading);
}

void acceptPictures(QWidget& widget, std::function<void(const QString&)> use)
{
    widget.setAcceptDrops(true);
    widget.installEventFilter(new PictureDrops(widget, std::move(use)));
}

} // namespace lambent
