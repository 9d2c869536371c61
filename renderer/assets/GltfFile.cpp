#include "assets/GltfFile.h"

#include "assets/ModelPictures.h"

#include <QJsonDocument>
#include <QJsonObject>
#include <QRegularExpression>
#include <QUrl>
#include <QtEndian>

#include <draco/compression/decode.h>
#include <meshoptimizer.h>

namespace lambent {
namespace {

constexpr qsizetype glbHeader = 12;
constexpr qsizetype chunkHeader = 8;
/// Enough for the largest model with eight weights on each corner.
constexpr size_t mostNumbers = 12 * triangleLimit;

bool isBinary(const QByteArray& content)
{
    return content.startsWith("glTF") && content.size() >= glbHeader + chunkHeader;
}

quint32 wordAt(const QByteArray& content, qsizetype at)
{
    return qFromLittleEndian<quint32>(content.constData() + at);
}

QByteArray bytesOfDataUri(const QString& uri)
{
    return QByteArray::fromBase64(QStringView(uri).sliced(uri.indexOf(',') + 1).toLatin1());
}

/// Older versions of the library want a view for every accessor. Those without get one past the file's own.
void giveEveryAccessorAView(QJsonObject& root)
{
    QJsonArray views = root["bufferViews"].toArray();
    QJsonArray accessors;
    for (const auto& entry : root["accessors"].toArray()) {
        QJsonObject accessor = entry.toObject();
        if (!accessor.contains("bufferView"))
            accessor["bufferView"] = views.size();
        accessors.append(accessor);
    }
    views.append(QJsonObject{{"buffer", 0}, {"byteLength", 1}});
    root["bufferViews"] = views;
    root["accessors"] = accessors;
}

/// What one unit of a stored number stands for.
double unitOf(const tinygltf::Accessor& accessor)
{
    const int type = accessor.normalized ? accessor.componentType : TINYGLTF_COMPONENT_TYPE_FLOAT;
    return 1.0 / (type == TINYGLTF_COMPONENT_TYPE_BYTE             ? 127
                  : type == TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE  ? 255
                  : type == TINYGLTF_COMPONENT_TYPE_SHORT          ? 32'767
                  : type == TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT ? 65'535
                                                                   : 1);
}

double storedAt(const char* bytes, int type)
{
    switch (type) {
    case TINYGLTF_COMPONENT_TYPE_BYTE:
        return qFromUnaligned<qint8>(bytes);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE:
        return qFromUnaligned<quint8>(bytes);
    case TINYGLTF_COMPONENT_TYPE_SHORT:
        return qFromLittleEndian<qint16>(bytes);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT:
        return qFromLittleEndian<quint16>(bytes);
    case TINYGLTF_COMPONENT_TYPE_FLOAT:
        return qFromLittleEndian<float>(bytes);
    default:
        return qFromLittleEndian<quint32>(bytes);
    }
}

size_t bytesOfComponent(int type)
{
    return type <= TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE    ? 1
           : type <= TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT ? 2
                                                            : 4;
}

} // namespace

bool GltfFile::isFirstVersion(const QByteArray& content)
{
    // It names its accessors, where the second has a list of them.
    static const QRegularExpression named(R"(^"accessors"\s*:\s*\{)");
    const qsizetype at = content.indexOf("\"accessors\"");
    return isBinary(content) ? wordAt(content, 4) == 1
                             : at >= 0 && QString::fromLatin1(content.mid(at, 64)).contains(named);
}

GltfFile::GltfFile(const QString& path, ModelFiles& files, Asset& asset)
    : m_path(path), m_files(files), m_asset(asset)
{
    asset.files = {path};
    QByteArray json = files.take(path);
    if (isBinary(json)) {
        const qsizetype next = glbHeader + chunkHeader + wordAt(json, glbHeader);
        if (next + chunkHeader <= json.size())
            m_binaryChunk = json.mid(next + chunkHeader, wordAt(json, next));
        json = json.mid(glbHeader + chunkHeader, wordAt(json, glbHeader));
        json.truncate(json.lastIndexOf('}') + 1); // Some writers pad it with zeros.
    }
    QJsonParseError problem;
    QJsonObject root = QJsonDocument::fromJson(json, &problem).object();
    if (problem.error != QJsonParseError::NoError)
        fail("it is not valid JSON: " + problem.errorString());
    m_bufferList = root.take("buffers").toArray();
    m_imageList = root.take("images").toArray();
    giveEveryAccessorAView(root);
    json = QJsonDocument(root).toJson(QJsonDocument::Compact);
    std::string fault;
    std::string remarks;
    if (!tinygltf::TinyGLTF().LoadASCIIFromString(&m_model, &fault, &remarks, json.constData(),
                                                  static_cast<unsigned>(json.size()), {}))
        fail(QString::fromStdString(fault).simplified());
}

void GltfFile::fail(const QString& fault) const
{
    throw Failure(m_path, "the model is damaged or cut off: " + fault, "model");
}

size_t GltfFile::widthOf(const tinygltf::Accessor& accessor)
{
    return static_cast<size_t>(
        std::max(tinygltf::GetNumComponentsInType(static_cast<uint32_t>(accessor.type)), 1));
}

QByteArrayView GltfFile::slice(QByteArrayView bytes, double offset, double length) const
{
    if (offset < 0 || length < 0 || offset + length > static_cast<double>(bytes.size()))
        fail("it refers to data past the end of a buffer");
    return bytes.sliced(static_cast<qsizetype>(offset), static_cast<qsizetype>(length));
}

const QByteArray& GltfFile::buffer(int index)
{
    if (m_buffers.contains(index))
        return m_buffers[index];
    const QString uri = m_bufferList.at(index)["uri"].toString();
    if (uri.isEmpty() || uri.startsWith("data:"))
        return m_buffers[index] = !uri.isEmpty() ? bytesOfDataUri(uri)
                                  : index == 0   ? m_binaryChunk
                                                 : QByteArray();
    const QString file = locateBeside(folderOf(m_path), QUrl::fromPercentEncoding(uri.toUtf8()));
    m_asset.files << file;
    try {
        return m_buffers[index] = m_files.take(file);
    } catch (const Failure& failure) {
        throw Failure(
            m_path,
            QString("the model needs its data file %1: %2").arg(fileNameOf(file), failure.diagnostic().text),
            "model");
    }
}

QByteArray GltfFile::decodeMeshopt(const tinygltf::Value& compression)
{
    const QByteArrayView packed =
        slice(buffer(indexIn(compression, "buffer")), numberIn(compression, "byteOffset", 0),
              numberIn(compression, "byteLength", 0));
    const auto count = static_cast<size_t>(std::max(indexIn(compression, "count"), 0));
    const auto stride = static_cast<size_t>(std::max(indexIn(compression, "byteStride"), 0));
    const std::string& mode = memberOf(compression, "mode").Get<std::string>();
    const std::string& filter = memberOf(compression, "filter").Get<std::string>();
    // The library takes these for granted.
    const bool isSound = mode != "ATTRIBUTES"
                             ? (stride == 2 || stride == 4) && (mode != "TRIANGLES" || count % 3 == 0)
                         : filter == "OCTAHEDRAL" ? stride == 4 || stride == 8
                         : filter == "QUATERNION" ? stride == 8
                                                  : stride > 0 && stride <= 256 && stride % 4 == 0;
    if (!isSound || count * stride > sizeof(float) * mostNumbers)
        fail("a compressed buffer has sizes that cannot be");
    QByteArray bytes(static_cast<qsizetype>(count * stride), '\0');
    using Decode = int (*)(void*, size_t, size_t, const uchar*, size_t);
    const Decode decode = mode == "ATTRIBUTES"  ? meshopt_decodeVertexBuffer
                          : mode == "TRIANGLES" ? Decode{meshopt_decodeIndexBuffer}
                                                : Decode{meshopt_decodeIndexSequence};
    if (decode(bytes.data(), count, stride, reinterpret_cast<const uchar*>(packed.data()),
               static_cast<size_t>(packed.size())) != 0)
        fail("a compressed buffer cannot be decoded");
    const auto unfilter = filter == "OCTAHEDRAL"    ? meshopt_decodeFilterOct
                          : filter == "QUATERNION"  ? meshopt_decodeFilterQuat
                          : filter == "EXPONENTIAL" ? meshopt_decodeFilterExp
                                                    : nullptr;
    if (unfilter && mode == "ATTRIBUTES")
        unfilter(bytes.data(), count, stride);
    return bytes;
}

QByteArrayView GltfFile::view(int index)
{
    const tinygltf::BufferView& described = at(m_model.bufferViews, index, "buffer view");
    const tinygltf::Value& compression = extensionOf(described.extensions, "EXT_meshopt_compression");
    if (!compression.IsObject())
        return slice(buffer(described.buffer), static_cast<double>(described.byteOffset),
                     static_cast<double>(described.byteLength));
    if (!m_decodedViews.contains(index))
        m_decodedViews[index] = decodeMeshopt(compression);
    return m_decodedViews[index];
}

template <class T>
std::vector<T> GltfFile::numbers(int index)
{
    const tinygltf::Accessor& described = accessor(index);
    const size_t width = widthOf(described);
    if (described.count > mostNumbers / width)
        throw Failure(m_path, "the model has more vertices than the limit of 20 million triangles allows",
                      "limit");
    const double unit = std::is_integral_v<T> ? 1 : unitOf(described);
    const auto convert = [&](double stored) {
        if constexpr (std::is_integral_v<T>)
            return stored >= 0 && stored <= std::numeric_limits<T>::max() ? static_cast<T>(stored)
                                                                          : std::numeric_limits<T>::max();
        else
            return static_cast<T>(described.normalized ? std::max(stored * unit, -1.0) : stored);
    };
    std::vector<T> result;
    if (const auto decoded = m_decodedAccessors.find(index); decoded != m_decodedAccessors.end()) {
        std::ranges::transform(decoded->second, std::back_inserter(result), convert);
        return result;
    }
    const size_t size = bytesOfComponent(described.componentType);
    const auto elements = [&](int from, double offset, size_t count, size_t bytes, size_t stride) {
        return slice(view(from), offset, count == 0 ? 0 : static_cast<double>((count - 1) * stride + bytes))
            .data();
    };
    const auto copy = [&](const char* element, size_t place) {
        for (size_t i = 0; i < width; ++i)
            result[place * width + i] = convert(storedAt(element + i * size, described.componentType));
    };
    const bool hasView = described.bufferView + 1 != std::ssize(m_model.bufferViews);
    const size_t stride =
        std::max(at(m_model.bufferViews, described.bufferView, "buffer view").byteStride, width * size);
    const char* dense = hasView ? elements(described.bufferView, static_cast<double>(described.byteOffset),
                                           described.count, width * size, stride)
                                : nullptr;
    result.resize(described.count * width);
    for (size_t place = 0; dense && place < described.count; ++place)
        copy(dense + place * stride, place);
    if (const auto& sparse = described.sparse; sparse.isSparse && sparse.count > 0) {
        const auto count = static_cast<size_t>(sparse.count);
        const size_t step = bytesOfComponent(sparse.indices.componentType);
        const char* places = elements(sparse.indices.bufferView, static_cast<double>(sparse.indices.byteOffset),
                                      count, step, step);
        const char* values = elements(sparse.values.bufferView, static_cast<double>(sparse.values.byteOffset),
                                      count, width * size, width * size);
        for (size_t i = 0; i < count; ++i) {
            const double place =
                step == 1 ? qFromUnaligned<quint8>(places + i)
                          : storedAt(places + i * step, step == 2 ? TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT
                                                                  : TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT);
            if (place >= static_cast<double>(described.count))
                fail("a sparse accessor names an element that it does not have");
            copy(values + i * width * size, static_cast<size_t>(place));
        }
    }
    return result;
}

std::vector<float> GltfFile::floats(int accessor)
{
    return numbers<float>(accessor);
}

std::vector<quint32> GltfFile::integers(int accessor)
{
    return numbers<quint32>(accessor);
}

void GltfFile::decompress(const tinygltf::Primitive& primitive)
{
    m_decodedAccessors.clear();
    const tinygltf::Value& compression = extensionOf(primitive.extensions, "KHR_draco_mesh_compression");
    if (!compression.IsObject())
        return;
    const QByteArrayView packed = view(indexIn(compression, "bufferView"));
    draco::DecoderBuffer bytes;
    bytes.Init(packed.data(), static_cast<size_t>(packed.size()));
    const auto decoded = draco::Decoder().DecodeMeshFromBuffer(&bytes);
    if (!decoded.ok())
        fail(QString("a mesh that Draco has compressed cannot be decoded: ") + decoded.status().error_msg());
    const draco::Mesh& mesh = *decoded.value();
    std::vector<double>& indices = m_decodedAccessors[primitive.indices];
    for (draco::FaceIndex face(0); face < mesh.num_faces(); ++face)
        for (const draco::PointIndex& corner : mesh.face(face))
            indices.push_back(corner.value());
    for (const auto& [name, index] : primitive.attributes) {
        const int id = indexIn(memberOf(compression, "attributes"), name.c_str());
        const draco::PointAttribute* attribute =
            id >= 0 ? mesh.GetAttributeByUniqueId(static_cast<uint32_t>(id)) : nullptr;
        if (!attribute)
            continue;
        const size_t width = widthOf(accessor(index));
        draco::PointAttribute stored;
        stored.CopyFrom(*attribute);
        stored.set_normalized(false); // The accessor says whether it is.
        std::vector<double>& values = m_decodedAccessors[index];
        values.resize(width * mesh.num_points());
        for (draco::PointIndex point(0); point < mesh.num_points(); ++point)
            stored.ConvertValue(stored.mapped_index(point), static_cast<int8_t>(width),
                                &values[width * point.value()]);
    }
}

QString GltfFile::fileOfImage(int index) const
{
    const QString uri = m_imageList.at(index)["uri"].toString();
    return uri.startsWith("data:") ? QString() : QUrl::fromPercentEncoding(uri.toUtf8());
}

QByteArray GltfFile::bytesOfImage(int index)
{
    const QJsonValue image = m_imageList.at(index);
    return image["uri"].isString() ? bytesOfDataUri(image["uri"].toString())
                                   : view(image["bufferView"].toInt(-1)).toByteArray();
}

const tinygltf::Value& memberOf(const tinygltf::Value& object, const char* key)
{
    static const tinygltf::Value none;
    return object.Has(key) ? object.Get(key) : none;
}

const tinygltf::Value& extensionOf(const tinygltf::ExtensionMap& extensions, const char* name)
{
    static const tinygltf::Value none;
    return extensions.contains(name) ? extensions.at(name) : none;
}

double numberIn(const tinygltf::Value& object, const char* key, double otherwise)
{
    return memberOf(object, key).IsNumber() ? memberOf(object, key).GetNumberAsDouble() : otherwise;
}

int indexIn(const tinygltf::Value& object, const char* key)
{
    return static_cast<int>(std::clamp<double>(numberIn(object, key, -1), -1, std::numeric_limits<int>::max()));
}

glm::vec4 vectorIn(const tinygltf::Value& object, const char* key, glm::vec4 otherwise)
{
    const tinygltf::Value::Array& list = memberOf(object, key).Get<tinygltf::Value::Array>();
    for (int i = 0; i < std::min<qsizetype>(std::ssize(list), 4); ++i)
        otherwise[i] = static_cast<float>(list[static_cast<size_t>(i)].GetNumberAsDouble());
    return otherwise;
}

} // namespace lambent
