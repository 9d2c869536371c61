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

/// Returns how many words there are, or -1 if any is no number.
int tidyNumbers(std::span<char> text)
{
    int words = 0;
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

/// Returns whether the line is sound.
bool readLine(std::span<char> line, ObjOutline& outline)
{
    const auto start = std::ranges::find_if_not(line, isBlank);
    const std::span<char> rest(std::find_if(start, line.end(), isBlank), line.end());
    const std::string_view keyword(start, rest.begin());
    const auto name = [&rest] { return QString::fromUtf8(rest.data(), std::ssize(rest)).trimmed(); };
    if (keyword == "v")
        return tidyNumbers(rest) >= 3;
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

ObjOutline outlineOf(QByteArray& obj, const QString& path)
{
    if (endsMidLine(obj))
        throw Failure(path, "the file ends in the middle of a line, so it has been cut off", "model");
    joinContinuedLines(obj);
    const char lineEnd = obj.contains('\n') ? '\n' : '\r';
    const std::span text(obj.data(), static_cast<size_t>(obj.size()));
    ObjOutline outline;
    for (qsizetype start = 0, number = 1; start < obj.size(); ++number) {
        const qsizetype found = obj.indexOf(lineEnd, start);
        const qsizetype end = found < 0 ? obj.size() : found;
        std::span<char> line = text.subspan(static_cast<size_t>(start), static_cast<size_t>(end - start));
        while (!line.empty() && line.back() == '\r')
            line = line.first(line.size() - 1);
        if (!readLine(line, outline))
            throw Failure(path,
                          QString("line %1 lacks a number, or has one that is not a finite number").arg(number),
                          "model");
        start = end + 1;
    }
    return outline;
}

} // namespace lambent
