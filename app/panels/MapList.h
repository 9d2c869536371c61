#pragma once

#include "document/MaterialEdits.h"
#include "panels/Inspector.h"

class QLabel;

namespace lambent {

/// A row with a thumbnail for each map that a material has.
class MapList : public QWidget {
public:
    MapList(const Workspace& workspace, QWidget* parent);

    void showMaterial(const MaterialPlace& place);
    /// Asks for a picture to put in that slot.
    void chooseFile(MapSlot slot);

    /// Knows the generated textures too.
    Asset pictureOf(const QString& source);

private:
    struct Row {
        Field* field = nullptr;
        QLabel* thumbnail = nullptr;
        std::optional<std::pair<qint64, std::optional<int>>> shown; ///< The picture, and its channel.
    };

    Row& rowFor(MapSlot slot, const PropertyInfo& info);

    Workspace m_workspace;
    MaterialPlace m_place;
    std::map<MapSlot, Row> m_rows;
    QHash<QString, QImage> m_generated;
};

/// A square of so many pixels a side. A map that is one channel is shown as a gray.
QPixmap thumbnailOf(const PartTexture& map, int side);

} // namespace lambent
