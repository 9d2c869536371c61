#include "instrument/Outline.h"

namespace lambent::glsl {
namespace {

/// The closing bracket of each opening one, else -1. Empty if they do not match.
std::vector<Index> matchBrackets(const std::vector<Token>& tokens)
{
    std::vector<Index> closers(tokens.size(), -1);
    std::vector<size_t> open;
    for (size_t i = 0; i < tokens.size(); ++i) {
        if (tokens[i].is(u"(") || tokens[i].is(u"{")) {
            open.push_back(i);
        } else if (tokens[i].is(u")") || tokens[i].is(u"}")) {
            if (open.empty() || tokens[open.back()].is(u"(") != tokens[i].is(u")"))
                return {};
            closers[open.back()] = static_cast<Index>(i);
            open.pop_back();
        }
    }
    return open.empty() ? closers : std::vector<Index>();
}

} // namespace

Outline findOutline(const TokenStream& stream)
{
    const std::vector<Index> closers = matchBrackets(stream.tokens);
    const auto count = static_cast<Index>(closers.size());
    const auto is = [&](Index at, QStringView spelling) {
        return at >= 0 && at < count && stream.tokens[static_cast<size_t>(at)].is(spelling);
    };
    const auto closer = [&](Index at, QStringView opener) {
        return is(at, opener) ? closers[static_cast<size_t>(at)] : -1;
    };

    Outline outline;
    std::vector<int> openDos{0}; // For each depth of braces, those that have not met their `while`.
    bool afterStatement = false;
    for (Index at = 0; at < count; ++at) {
        const Index afterHead = closer(at + 1, u"(");
        if (is(at, u"{")) {
            openDos.push_back(0);
        } else if (is(at, u"}")) {
            openDos.pop_back();
        } else if (is(at, u"do")) {
            ++openDos.back();
            outline.loops.push_back({at, at});
        } else if (is(at, u"while") && afterStatement && openDos.back() > 0) {
            --openDos.back();
        } else if ((is(at, u"while") || is(at, u"for")) && afterHead >= 0) {
            outline.loops.push_back({at, afterHead});
        } else if (is(at, u"main") && openDos.size() == 1 && afterHead >= 0 && is(afterHead + 1, u"{")) {
            outline.mainName = at;
            outline.mainBegin = afterHead + 1;
            outline.mainEnd = closer(outline.mainBegin, u"{");
        }
        if (stream.tokens[static_cast<size_t>(at)].kind != TokenKind::Directive)
            afterStatement = is(at, u";") || is(at, u"}");
    }
    return outline;
}

} // namespace lambent::glsl
