#include "assets/ObjOutline.h"

#include "base/Diagnostic.h"

#include <algorithm>
#include <span>

namespace lambent {
namespace {

bool isBlank(char c)
{
    return c == ' ' || c == '\t';
}

bool isDigit(char c)
{
    return c >= '0' && c <= '9';
}

/// OBJ has no end mark, so only a last line that stops short gives a cut away.
bool endsMidLine(const QByteArray& obj)
{
    const auto lastBreak =
        std::find_if(obj.rbegin(), obj.rend(), [](char c) { return c == '\n' || c == '\r'; });
    const QByteArray line = obj.last(lastBreak - obj.rbegin());
    const QByteArrayList words = line.simplified().split(' ');
    if (line.contains('#'))
        return false;
    if (words[0] == "f")
        return words.size() < 4 || words.last().count('/') != words[1].count('/') || words.last().endsWith('/');
    return words[0] == "v" || words[0] == "vn" || words[0] == "vt";
}

void joinContinuedLines(QByteArray& obj)
{
    for (qsizetype at = obj.indexOf('\\'); at >= 0; at = obj.indexOf('\\', at + 1)) {
        const QByteArrayView rest = QByteArrayView(obj).sliced(at + 1);
        if (const int length = rest.startsWith("\r\n") ? 3 : rest.startsWith('\n') ? 2 : 0; length > 0)
            std::fill_n(obj.begin() + at, length, ' ');
    }
}

/// The text begins with a blank. Returns how many words there are, or -1 if any is no number.
int tidyNumbers(std::span<char> text)
{
    // Nearly every line is plain, and this loop has no branch for the processor to guess.
    int words = 0;
    unsigned char odd = 0;
    for (size_t at = 1; at < text.size(); ++at) {
        words += static_cast<int>(text[at - 1] <= ' ') & static_cast<int>(text[at] > ' ');
        odd |= static_cast<int>(text[at] != ' ') &
               static_cast<int>(static_cast<unsigned char>(text[at] - '-') > '9' - '-');
    }
    if (odd == 0)
        return words;
    words = 0;
    bool isInWord = false;
    for (size_t at = 0; at < text.size(); ++at) {
        char& c = text[at];
        if (isBlank(c)) {
            isInWord = false;
            continue;
        }
        if (c == '#' && !isInWord) {
            std::ranges::fill(text.subspan(at), ' ');
            break;
        }
        if (c == ',')
            c = at + 1 < text.size() && isDigit(text[at + 1]) ? '.' : ' ';
        else if ((c < '-' || c > '9') && c != 'e' && c != 'E' && c != '+') // "-./" come just before the digits.
            return -1;
        words += std::exchange(isInWord, true) ? 0 : 1;
    }
    return words;
}

std::string_view afterWords(std::span<const char> text, int count)
{
    auto at = text.begin();
    for (int word = 0; word < count; ++word)
        at = std::find_if(std::find_if_not(at, text.end(), isBlank), text.end(), isBlank);
    return {at, text.end()};
}

/// Returns whether the line is sound.
bool readLine(std::span<char> line, ObjOutline& outline)
{
    const auto start = std::ranges::find_if_not(line, isBlank);
    const std::span<char> rest(std::find_if(start, line.end(), isBlank), line.end());
    const std::string_view keyword(start, rest.begin());
    const auto name = [&rest] { return QString::fromUtf8(rest.data(), std::ssize(rest)).trimmed(); };
    if (keyword == "v") {
        const int numbers = tidyNumbers(rest);
        if (numbers >= 6)
            outline.colorsAsNormals.append("vn").append(afterWords(rest, 3)).append("\n");
        return numbers >= 3;
    }
    if (keyword == "f") {
        const int corners = tidyNumbers(rest);
        if (corners >= 3) {
            outline.corners.push_back(static_cast<quint32>(corners));
            outline.triangles += outline.corners.back() - 2;
            ++outline.runs.back().faces;
        }
        return corners >= 0;
    }
    // Exporters write NaN for the normals of faces without area. Those are made anew.
    if ((keyword == "vn" || keyword == "vt") && tidyNumbers(rest) < 0)
        std::ranges::fill(rest, ' ');
    else if (keyword == "usemtl")
        outline.runs.push_back({name()});
    else if (keyword == "mtllib")
        outline.libraries << name();
    const char* unused = keyword == "l"                           ? "lines"
                         : keyword == "p"                         ? "points"
                         : keyword == "curv" || keyword == "surf" ? "curves and curved surfaces"
                                                                  : nullptr;
    if (unused && !outline.unused.contains(unused))
        outline.unused << unused;
    return true;
}

} // namespace

void ObjOutline::append(const ObjOutline& next, const QString& path)
{
    lines += next.lines;
    if (!next.isSound)
        throw Failure(path,
                      QString("line %1 lacks a number, or has one that is not a finite number").arg(lines),
                      "model");
    libraries << next.libraries;
    runs.back().faces += next.runs.front().faces;
    runs.insert(runs.end(), next.runs.begin() + 1, next.runs.end());
    corners.insert(corners.end(), next.corners.begin(), next.corners.end());
    triangles += next.triangles;
    unused << next.unused;
}

void tidyLineEnds(QByteArray& obj, const QString& path)
{
    if (endsMidLine(obj))
        throw Failure(path, "the file ends in the middle of a line, so it has been cut off", "model");
    if (!obj.contains('\n'))
        obj.replace('\r', '\n');
    joinContinuedLines(obj);
}

ObjOutline outlineOf(std::span<char> text)
{
    ObjOutline outline;
    while (!text.empty() && outline.isSound) {
        const size_t end = std::min(std::string_view(text.data(), text.size()).find('\n'), text.size());
        std::span<char> line = text.first(end);
        while (!line.empty() && line.back() == '\r')
            line = line.first(line.size() - 1);
        outline.isSound = readLine(line, outline);
        ++outline.lines;
        text = text.subspan(std::min(end + 1, text.size()));
    }
    return outline;
}

} // namespace lambent
