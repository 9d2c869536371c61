#include "assets/AssetTransfer.h"

#include "assets/Images.h"
#include "assets/Rig.h"

#include <QIODevice>

namespace lambent {
namespace {

template <class T>
concept Plain = std::is_trivially_copyable_v<T>;

class Sender {
public:
    explicit Sender(QIODevice& device) : m_device(device) {}

    void plain(const Plain auto& value) { bytes(&value, sizeof(value)); }

    template <class List>
    void size(const List& list)
    {
        plain(static_cast<qint64>(list.size()));
    }

    template <class List>
    void block(const List& list)
    {
        size(list);
        bytes(list.data(), static_cast<size_t>(list.size()) * sizeof(*list.data()));
    }

    template <class T>
    void presence(const std::optional<T>& value)
    {
        plain(static_cast<char>(value.has_value()));
    }

    /// Null if there is none.
    const PartTexture* entry(const PartMaps& maps, MapSlot slot)
    {
        plain(static_cast<char>(maps.contains(slot)));
        return maps.contains(slot) ? &maps.at(slot) : nullptr;
    }

    /// One that many materials share is sent once.
    void image(const QImage& picture)
    {
        const qsizetype known = m_sent.size();
        const qsizetype number = m_sent.value(picture.cacheKey(), known);
        plain(number);
        if (number < known)
            return;
        m_sent.insert(picture.cacheKey(), number);
        plain(picture.size());
        plain(static_cast<char>(picture.depth() / 32));
        bytes(picture.constBits(), static_cast<size_t>(picture.sizeInBytes()));
    }

private:
    void bytes(const void* data, size_t count)
    {
        m_device.write(static_cast<const char*>(data), static_cast<qint64>(count));
    }

    QIODevice& m_device;
    QHash<qint64, qsizetype> m_sent;
};

class Receiver {
public:
    struct Broken {};

    explicit Receiver(QIODevice& device) : m_device(device) {}

    void plain(Plain auto& value) { bytes(&value, sizeof(value)); }

    template <class List>
    void size(List& list)
    {
        const auto count = next<qint64>();
        require(count >= 0 && count <= m_device.bytesAvailable());
        list.resize(static_cast<List::size_type>(count));
    }

    template <class List>
    void block(List& list)
    {
        size(list);
        bytes(list.data(), static_cast<size_t>(list.size()) * sizeof(*list.data()));
    }

    template <class T>
    void presence(std::optional<T>& value)
    {
        if (next<char>() != 0)
            value.emplace();
    }

    PartTexture* entry(PartMaps& maps, MapSlot slot) { return next<char>() != 0 ? &maps[slot] : nullptr; }

    void image(QImage& picture)
    {
        const auto number = next<qsizetype>();
        require(number >= 0 && number <= m_images.size());
        if (number == m_images.size()) {
            const auto sides = next<QSize>();
            require(std::max(sides.width(), sides.height()) <= imageSideLimit);
            const char words = next<char>(); // Of 32 bits, for each pixel.
            QImage& fresh = m_images.emplace_back(sides, words == 4   ? QImage::Format_RGBA32FPx4
                                                         : words == 2 ? QImage::Format_RGBA64
                                                                      : QImage::Format_RGBA8888);
            bytes(fresh.bits(), static_cast<size_t>(fresh.sizeInBytes()));
        }
        picture = m_images[number];
    }

    static void require(bool holds)
    {
        if (!holds)
            throw Broken();
    }

private:
    template <class T>
    T next()
    {
        T value{};
        plain(value);
        return value;
    }

    void bytes(void* data, size_t count)
    {
        const auto wanted = static_cast<qint64>(count);
        require(count == 0 || m_device.read(static_cast<char*>(data), wanted) == wanted);
    }

    QIODevice& m_device;
    QList<QImage> m_images;
};

// Each of these lists the fields once, for both directions.

void transferOptional(auto& channel, auto& value)
{
    channel.presence(value);
    if (value)
        channel.plain(*value);
}

void transferMaterial(auto& channel, auto& material)
{
    const auto optionals = [&channel](auto&... values) { (transferOptional(channel, values), ...); };
    const auto optional = [&optionals](const char*, auto& value) { optionals(value); };
    channel.block(material.name);
    forEachMaterialValue(optional, material);
    forEachPbrValue(optional, material);
    optionals(material.alphaMode, material.alphaCutoff, material.doubleSided);
    for (const MapInfo& info : mapInfos) {
        auto* map = channel.entry(material.maps, info.slot);
        if (!map)
            continue;
        channel.image(map->image);
        channel.block(map->name);
        channel.plain(map->wrap);
        channel.plain(map->average);
        channel.plain(map->filter);
        channel.plain(map->isBlocky);
        channel.plain(map->usesLightmapCoords);
        optionals(map->wrapUp, map->channel, map->placement);
    }
}

void transferRig(auto& channel, auto& rig)
{
    const auto blocks = [&channel](auto&... lists) { (channel.block(lists), ...); };
    blocks(rig.nodes, rig.joints, rig.influences, rig.weights, rig.positions, rig.normals, rig.tangents);
    channel.plain(rig.fit);
    channel.size(rig.morphs);
    for (auto& morph : rig.morphs) {
        channel.plain(morph.weight);
        blocks(morph.deltas);
    }
    channel.size(rig.clips);
    for (auto& clip : rig.clips) {
        blocks(clip.name);
        channel.size(clip.channels);
        for (auto& track : clip.channels) {
            channel.plain(track.path);
            channel.plain(track.interpolation);
            channel.plain(track.target);
            channel.plain(track.width);
            blocks(track.times, track.values);
        }
    }
}

void transferMesh(auto& channel, auto& mesh)
{
    Mesh::forEachAttribute(mesh, [&](MeshArray, auto& values) { channel.block(values); });
    channel.block(mesh.indices);
    channel.plain(mesh.colorsAreSrgb);
    channel.block(mesh.parts);
    channel.block(mesh.lights);
    channel.block(mesh.cameras);
    channel.size(mesh.materials);
    for (auto& material : mesh.materials)
        transferMaterial(channel, material);
}

void transferRest(auto& channel, auto& asset)
{
    channel.image(asset.image);
    channel.plain(asset.usesAlpha);
    channel.size(asset.files);
    for (auto& file : asset.files)
        channel.block(file);
    channel.size(asset.diagnostics);
    for (auto& diagnostic : asset.diagnostics) {
        channel.plain(diagnostic.severity);
        for (auto* text : {&diagnostic.location.file, &diagnostic.text, &diagnostic.code})
            channel.block(*text);
    }
}

bool holdsTogether(const Mesh& mesh)
{
    const size_t vertices = mesh.positions.size();
    bool fits = mesh.normals.size() == vertices && mesh.indices.size() % 3 == 0;
    Mesh::forEachAttribute(
        mesh, [&](MeshArray, const auto& values) { fits &= values.empty() || values.size() == vertices; });
    const auto isInside = [&](const Part& part) {
        return part.material < mesh.materials.size() && part.corners == 3 &&
               part.firstIndex <= mesh.indices.size() &&
               part.indexCount <= mesh.indices.size() - part.firstIndex;
    };
    return fits && !mesh.materials.empty() && std::ranges::all_of(mesh.parts, isInside) &&
           std::ranges::all_of(mesh.indices, [vertices](quint32 index) { return index < vertices; });
}

} // namespace

void sendAsset(const Asset& asset, QIODevice& device)
{
    Sender sender(device);
    const Mesh none;
    transferMesh(sender, asset.mesh ? *asset.mesh : none);
    const Rig still;
    transferRig(sender, asset.mesh && asset.mesh->rig ? *asset.mesh->rig : still);
    transferRest(sender, asset);
}

std::optional<Asset> receiveAsset(QIODevice& device)
{
    try {
        Receiver receiver(device);
        Mesh mesh;
        Asset asset;
        transferMesh(receiver, mesh);
        Rig rig;
        transferRig(receiver, rig);
        transferRest(receiver, asset);
        if (!rig.clips.empty()) {
            Receiver::require(rig.holdsTogether(mesh.positions.size()));
            mesh.rig = std::make_shared<const Rig>(std::move(rig));
        }
        Receiver::require(holdsTogether(mesh));
        if (!mesh.indices.empty())
            asset.mesh = std::make_shared<const Mesh>(std::move(mesh));
        Receiver::require(asset.mesh || !asset.image.isNull() || hasErrors(asset.diagnostics));
        return asset;
    } catch (const Receiver::Broken&) {
        return std::nullopt;
    } catch (const std::bad_alloc&) {
        return std::nullopt;
    }
}

} // namespace lambent
