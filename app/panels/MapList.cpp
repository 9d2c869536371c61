#include "panels/MapList.h"

#include "assets/Images.h"
#include "look/Widgets.h"
#include "panels/TextureWell.h"
#include "scene/MaterialDescription.h"
#include "scene/SceneDescription.h"

#include <QBoxLayout>
#include <QFileDialog>
#include <QLabel>

#include <glm/gtc/type_precision.hpp>

namespace lambent {
namespace {

constexpr int thumbnailSide = 28;

} // namespace

MapList::MapList(const Workspace& workspace, QWidget* parent) : QWidget(parent), m_workspace(workspace)
{
    auto* rows = new QVBoxLayout(this);
    rows->setContentsMargins({});
    rows->setSpacing(3);
}

Asset MapList::pictureOf(const QString& source)
{
    if (generatedTextures().contains(source) && !m_generated.contains(source))
        m_generated[source] = generateTexture(source);
    return m_workspace.document.assets().assets().value(source, {.image = m_generated.value(source)});
}

void MapList::showMaterial(const MaterialPlace& place)
{
    m_place = place;
    const Document& document = m_workspace.document;
    const PictureLookup lookUp = [this](const QString& source) { return pictureOf(source); };
    SettledMaterial drawn = materialAt(document, place, lookUp);
    PartMaps inFile = materialAt(document, place, lookUp, true).maps;
    const auto& changed = modelOf(document.scene(), place.object).materials;
    if (!place.name.isEmpty())
        drawn.values.maps = changed.contains(place.name) ? changed.at(place.name).material.maps : MapSources();
    const Section described = describeMaterial({}, drawn.values);
    bool hasAny = false;
    for (const MapInfo& map : mapInfos) {
        const QString& source = drawn.values.maps[map.slot];
        const bool shows = inFile.contains(map.slot) || !source.isEmpty();
        if (!shows && !m_rows.contains(map.slot))
            continue;
        hasAny |= shows;
        Row& row = rowFor(map.slot, described.property(QString("maps.") + map.key)->info);
        row.field->setVisible(shows);
        row.field->setObjectName(place.path() + ".maps." + map.key);
        row.field->editor().showValue(
            {.text = source,
             .placeholder = inFile.contains(map.slot) ? inFile[map.slot].name : "Remove this row"},
            false);
        row.field->setDimmed(map.slot != MapSlot::Opacity && !m_workspace.preview.reads(map.sampler));
        const PartTexture& picture = drawn.maps[map.slot];
        if (std::exchange(row.shown, std::pair(picture.image.cacheKey(), picture.channel)) == row.shown)
            continue;
        row.thumbnail->setPixmap(thumbnailOf(picture, qRound(thumbnailSide * devicePixelRatioF())));
        row.thumbnail->setToolTip(
            plainToolTip(picture.image.isNull() ? "No picture"
                                                : QString("%1, %2 × %3")
                                                      .arg(picture.name, QString::number(picture.image.width()),
                                                           QString::number(picture.image.height()))));
    }
    setVisible(hasAny);
}

MapList::Row& MapList::rowFor(MapSlot slot, const PropertyInfo& info)
{
    const auto [entry, isNew] = m_rows.try_emplace(slot);
    Row& row = entry->second;
    if (!isNew)
        return row;
    row.field = new Field({info}, this);
    row.thumbnail = new QLabel(row.field);
    row.thumbnail->setFixedSize(thumbnailSide, thumbnailSide);
    row.thumbnail->setScaledContents(true);
    row.field->append(row.thumbnail);
    static_cast<QBoxLayout*>(layout())->insertWidget(static_cast<int>(std::distance(m_rows.begin(), entry)),
                                                     row.field);
    const auto use = [this, slot](const QString& source) {
        putMap(m_workspace.document.history(), m_place, slot, source);
    };
    connect(&row.field->editor(), &ValueEditor::edited, this,
            [use](const FieldValue& value) { use(value.text); });
    acceptPictures(*row.field, use);
    return row;
}

void MapList::chooseFile(MapSlot slot)
{
    auto* dialog =
        new QFileDialog(this, QString("Choose the %1 map").arg(QString(infoOf(slot).label).toLower()),
                        m_workspace.document.folder(), fileFilter("Pictures", imageSuffixes()));
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setFileMode(QFileDialog::ExistingFile);
    connect(dialog, &QFileDialog::fileSelected, this, [this, slot](const QString& path) {
        m_workspace.document.saved().notePicked({path});
        putMap(m_workspace.document.history(), m_place, slot, path);
    });
    dialog->open();
}

QPixmap thumbnailOf(const PartTexture& map, int side)
{
    if (map.image.isNull())
        return {};
    // Picking texels first keeps this quick for a large picture, and keeps the color under a low alpha.
    QImage small = map.image.scaled(4 * side, 4 * side).convertToFormat(QImage::Format_RGBA8888);
    for (glm::u8vec4& texel :
         std::span(reinterpret_cast<glm::u8vec4*>(small.bits()), static_cast<size_t>(small.sizeInBytes() / 4)))
        texel = {map.channel ? glm::u8vec3(texel[std::clamp(*map.channel, 0, 3)]) : glm::u8vec3(texel), 255};
    return QPixmap::fromImage(small.scaled(side, side, Qt::IgnoreAspectRatio, Qt::SmoothTransformation));
}

} // namespace lambent
