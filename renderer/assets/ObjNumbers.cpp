#include "assets/ObjNumbers.h"

#include "assets/ModelImport.h"

#include <QThread>

#include <tiny_obj_loader.h>

#include <future>
#include <istream>

namespace lambent {
namespace {

using Progress = std::function<void(double)>;

/// Hands the text over without a copy, in steps that tell how far the reading is.
class TextBuffer : public std::streambuf {
public:
    TextBuffer(std::span<char> text, Progress progress) : m_text(text), m_progress(std::move(progress)) {}

protected:
    int_type underflow() override
    {
        constexpr size_t step = 1 << 20;
        const std::span<char> next = m_text.subspan(m_read, std::min(step, m_text.size() - m_read));
        if (m_progress && !m_text.empty())
            m_progress(0.5 * static_cast<double>(m_read) / static_cast<double>(m_text.size()));
        m_read += next.size();
        setg(next.data(), next.data(), std::to_address(next.end()));
        return next.empty() ? traits_type::eof() : traits_type::to_int_type(next.front());
    }

private:
    std::span<char> m_text;
    Progress m_progress;
    size_t m_read = 0;
};

/// A negative index counts back from where it stands, and a piece does not know how many items came before it.
/// Until the pieces are joined, such an index is kept this far below its place within the piece.
constexpr int relative = 1 << 30;

int placeOf(int written, size_t itemsSoFar)
{
    return written >= 0 ? written - 1
                        : static_cast<int>(itemsSoFar) + std::max(written, -relative / 2) - relative;
}

void parse(std::span<char> text, ObjNumbers& numbers, const Progress& progress)
{
    static constexpr auto of = [](void* data) -> ObjNumbers& { return *static_cast<ObjNumbers*>(data); };
    tinyobj::callback_t on;
    on.vertex_cb = [](void* data, float x, float y, float z, float) {
        of(data).positions.emplace_back(x, y, z);
    };
    on.normal_cb = [](void* data, float x, float y, float z) { of(data).normals.emplace_back(x, y, z); };
    on.texcoord_cb = [](void* data, float u, float v, float) { of(data).texCoords.emplace_back(u, v); };
    on.index_cb = [](void* data, tinyobj::index_t* corners, int count) {
        ObjNumbers& own = of(data);
        for (const tinyobj::index_t& corner : std::span(corners, count >= 3 ? static_cast<size_t>(count) : 0))
            own.corners.push_back({placeOf(corner.vertex_index, own.positions.size()),
                                   placeOf(corner.normal_index, own.normals.size()),
                                   placeOf(corner.texcoord_index, own.texCoords.size())});
    };
    TextBuffer buffer(text, progress);
    std::istream stream(&buffer);
    tinyobj::LoadObjWithCallback(stream, on, &numbers);
}

void parseWithColors(std::span<char> text, ObjNumbers& numbers, const Progress& progress)
{
    parse(text, numbers, progress);
    ObjNumbers colors;
    parse(numbers.outline.colorsAsNormals, colors, {});
    numbers.colors = std::move(colors.normals);
}

/// Each ends with a line.
std::vector<std::span<char>> piecesOf(QByteArray& text)
{
    constexpr qsizetype leastSize = 1 << 20;
    const qsizetype size = std::max(leastSize, text.size() / std::min(QThread::idealThreadCount(), 8));
    std::vector<std::span<char>> pieces;
    for (qsizetype start = 0; start < text.size();) {
        const qsizetype found = text.indexOf('\n', std::min(start + size, text.size()));
        const qsizetype end = found < 0 ? text.size() : found + 1;
        pieces.emplace_back(text.data() + start, static_cast<size_t>(end - start));
        start = end;
    }
    return pieces;
}

/// Throws what the earliest that fails throws.
void forEachAtOnce(size_t count, const std::function<void(size_t)>& work)
{
    std::vector<std::future<void>> running;
    running.reserve(count);
    for (size_t index = 0; index < count; ++index)
        running.push_back(std::async(
            index == 0 ? std::launch::deferred : std::launch::async | std::launch::deferred, work, index));
    for (std::future<void>& one : running)
        one.get();
}

void append(ObjNumbers& all, const ObjNumbers& piece)
{
    const auto placed = [](int index, size_t before) {
        return index < -1 ? index + relative + static_cast<int>(before) : index;
    };
    for (const auto [position, normal, texCoord] : piece.corners)
        all.corners.push_back({placed(position, all.positions.size()), placed(normal, all.normals.size()),
                               placed(texCoord, all.texCoords.size())});
    const auto extend = [](auto& values, const auto& more) {
        values.insert(values.end(), more.begin(), more.end());
    };
    extend(all.positions, piece.positions);
    extend(all.normals, piece.normals);
    extend(all.texCoords, piece.texCoords);
    extend(all.colors, piece.colors);
}

} // namespace

ObjNumbers readObjNumbers(QByteArray text, const QString& path, const ReadingObserver& observer)
{
    tidyLineEnds(text, path);
    const std::vector<std::span<char>> texts = piecesOf(text);
    std::vector<ObjNumbers> pieces(texts.size());
    forEachAtOnce(texts.size(), [&](size_t index) { pieces[index].outline = outlineOf(texts[index]); });
    ObjNumbers all;
    for (const ObjNumbers& piece : pieces)
        all.outline.append(piece.outline, path);
    requireTriangles(all.outline.triangles, path);

    forEachAtOnce(texts.size(), [&](size_t index) {
        pieces[index].corners.reserve(pieces[index].outline.cornerCount());
        parseWithColors(texts[index], pieces[index], index == 0 ? observer.progressed : Progress());
    });
    text = {};
    all.corners.reserve(all.outline.cornerCount());
    for (ObjNumbers& piece : pieces)
        append(all, std::exchange(piece, {}));
    if (all.corners.size() != all.outline.cornerCount())
        throw Failure(path, "the model is damaged: a face has a corner that cannot be read", "model");
    if (all.colors.size() != all.positions.size())
        all.colors.clear();
    return all;
}

} // namespace lambent
