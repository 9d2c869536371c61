#include "hints/ErrorHints.h"
#include "syntax/BuiltIns.h"
#include "syntax/Operators.h"
#include "syntax/Spelling.h"

namespace lambent::glsl {
namespace {

/// The column at which the token's line begins.
int indentationAt(const Unit& unit, Index index)
{
    const Token& token = unit.token(index);
    while (index > 0 && unit.token(index - 1).line == token.line && unit.token(index - 1).file == token.file)
        --index;
    return unit.token(index).column;
}

/// Braces pair up whichever is missing, so the indentation has to tell which it is.
std::optional<ErrorHint> findUnpairedBrace(const Unit& unit)
{
    std::vector<Index> open;
    Index neverClosed = -1;
    Index neverOpened = -1;
    for (Index index = 0; index < std::ssize(unit.stream.tokens); ++index) {
        const Token& token = unit.token(index);
        if (token.is(u"{"))
            open.push_back(index);
        if (!token.is(u"}"))
            continue;
        if (open.empty())
            return hintAt(unit, neverOpened >= 0 ? neverOpened : index,
                          "this } closes nothing: it is one too many, or a { is missing above it");
        const Index opening = open.back();
        open.pop_back();
        const Token& opener = unit.token(opening);
        const bool continuesHead = opening > 0 && !opener.startsLine && !unit.token(opening - 1).startsLine &&
                                   indentationAt(unit, opening) > token.column + 4;
        const int shift = token.startsLine && !continuesHead ? token.column - indentationAt(unit, opening) : 0;
        neverClosed = neverClosed < 0 && shift < 0 ? opening : neverClosed;
        neverOpened = neverOpened < 0 && shift > 0 ? index : neverOpened;
    }
    if (open.empty())
        return std::nullopt;
    return hintAt(unit, neverClosed >= 0 ? neverClosed : open.back(),
                  "this { is never closed: a } is missing below it");
}

/// The ( or [ that is still open at that token; -1 if there is none in its statement.
Index openBracketBefore(const Unit& unit, Index index)
{
    for (int depth = 0; --index >= 0 && !unit.isAt(index, u"{") && !unit.isAt(index, u"}");) {
        depth += unit.isAt(index, u")") || unit.isAt(index, u"]") ? 1 : 0;
        if ((unit.isAt(index, u"(") || unit.isAt(index, u"[")) && depth-- == 0)
            return index;
    }
    return -1;
}

ErrorHint missingSemicolon(const Unit& unit, Index after)
{
    const QString text = unit.isAt(after, u"}") ? "a semicolon is missing after this }"
                                                : "a semicolon is missing at the end of this line";
    return withFix(hintAt(unit, after, text), unit, after, after, {}, ";");
}

/// `uniforn float x;` reads as a variable named float, and `retrun x;` as one named x.
std::optional<ErrorHint> misspelledKeyword(const Unit& unit, Index token)
{
    QStringList words;
    for (const auto& [word, help] : keywords())
        words << word;
    const QString name = nameAt(unit, token);
    const QString meant = isReserved(name) ? QString() : nearestName(name, words);
    if (meant.isEmpty() || unit.token(token).kind != TokenKind::Identifier)
        return std::nullopt;
    ErrorHint hint = hintAt(unit, token, QString("GLSL has no word '%1'").arg(name) + didYouMean(meant));
    if (!unit.token(token).fromMacro)
        hint.diagnostic.fix = {name, meant};
    return hint;
}

ErrorHint explainMissingEnd(const Unit& unit, Index at, bool endsLine)
{
    const Index previous = at - 1;
    if (endsLine || unit.isAt(at, u"}"))
        return missingSemicolon(unit, previous);
    if (unit.isAt(at, u")") || unit.isAt(at, u"]"))
        return hintAt(unit, at,
                      QString("this %1 closes nothing: it is one too many, or its partner is missing")
                          .arg(nameAt(unit, at)));
    for (const Index word :
         {previous - 1, previous, unit.isAt(previous, u")") ? openBracketBefore(unit, previous) - 1 : -1})
        if (const auto keyword =
                word >= 0 && unit.token(word).startsLine ? misspelledKeyword(unit, word) : std::nullopt)
            return *keyword;
    if (unit.isAt(at, u"="))
        return hintAt(unit, at, "this = has no single variable on its left");
    return hintAt(unit, at,
                  QString("a semicolon or an operator is missing between '%1' and '%2'")
                      .arg(nameAt(unit, previous), nameAt(unit, at)));
}

/// `#define K 2.0;` and `#define K = 2.0` go wrong only where K is used.
std::optional<ErrorHint> blameMacro(const Unit& unit, const Miss& miss)
{
    for (const MacroDefinition& macro : unit.stream.macros) {
        for (const Token& mark :
             macro.body.empty() ? std::vector<Token>() : std::vector{macro.body.front(), macro.body.back()}) {
            for (const Index use : {miss.token, miss.token - 1}) {
                if (!unit.isAt(use, mark.text) || unit.token(use).text.data() != mark.text.data() ||
                    !(mark.is(u";") || mark.is(u"=")))
                    continue;
                ErrorHint hint{
                    error(unit.stream.locate(mark),
                          QString("a #define has no %1: it becomes a part of %2, which spoils line %3")
                              .arg(mark.is(u";") ? "semicolon" : "=", macro.name.text,
                                   QString::number(unit.token(use).line)),
                          "compile"),
                    use};
                hint.diagnostic.fix = {mark.text.toString(), {}};
                return hint;
            }
        }
    }
    return std::nullopt;
}

ErrorHint explainMiss(const Unit& unit, const Miss& miss)
{
    const Index previous = miss.token - 1;
    const bool ended = miss.token >= std::ssize(unit.stream.tokens);
    const bool endsLine = ended || unit.token(miss.token).startsLine;
    const QString before = nameAt(unit, previous);
    if (const std::optional<ErrorHint> inMacro = blameMacro(unit, miss))
        return *inMacro;
    if (const Index open = openBracketBefore(unit, miss.token);
        miss.wanted == u";" && unit.isAt(open - 1, u"for"))
        return hintAt(unit, open - 1,
                      "a for has three parts with semicolons between them: for (int i = 0; i < 3; ++i)");
    if (miss.wanted == Miss::name && unit.isAt(previous - 1, u"uniform"))
        return hintAt(unit, previous,
                      QString("a uniform needs a type and a name, as in uniform float %1;").arg(before));
    if (miss.wanted == u";")
        return explainMissingEnd(unit, miss.token, endsLine);
    if (unit.isAt(miss.token, u"else"))
        return hintAt(unit, miss.token,
                      "this else has no if right before it. Is there a semicolon after the if's ), or are its "
                      "braces missing?");
    if (miss.wanted == Miss::name && before == "," && !ended &&
        unit.token(miss.token).kind == TokenKind::Number)
        return hintAt(
            unit, previous,
            "GLSL writes fractions with a point, as in 1.5, and vectors with their type, as in vec2(1.0, 5.0)");
    if (miss.wanted == Miss::name && before == "}" && endsLine)
        return missingSemicolon(unit, previous);
    if (const Index open = openBracketBefore(unit, miss.token);
        open >= 0 && (miss.wanted == u")" || miss.wanted == u"]")) {
        if (ended || unit.isAt(miss.token, u";") || unit.isAt(miss.token, u"{") || (endsLine && before == ")"))
            return hintAt(
                unit, open,
                QString("this %1 is never closed: a %2 is missing").arg(nameAt(unit, open), miss.wanted));
        return hintAt(unit, endsLine ? previous : miss.token,
                      QString("a comma, an operator or a %1 is missing between '%2' and '%3'")
                          .arg(miss.wanted, before, nameAt(unit, miss.token)));
    }
    const bool isPunctuation = miss.wanted.size() == 1;
    return hintAt(unit, previous,
                  QString("%1%2 is missing after '%3'").arg(isPunctuation ? "a " : "", miss.wanted, before));
}

/// The parser takes any word for a name, or for a type.
std::optional<ErrorHint> findMisplacedWord(const Unit& unit, Index end)
{
    for (const Symbol& symbol : unit.symbols) {
        if (symbol.type.base == BaseType::Unknown && symbol.token < end &&
            unit.isAt(symbol.token - 1, symbol.type.name) &&
            nearestName(symbol.type.name, everydayTypes()).isEmpty())
            if (auto keyword = misspelledKeyword(unit, symbol.token - 1))
                return keyword;
        const bool isDeclared = unit.isAt(symbol.token + 1, u"=") || unit.isAt(symbol.token + 1, u";") ||
                                unit.isAt(symbol.token + 1, u",") || unit.isAt(symbol.token + 1, u")") ||
                                unit.isAt(symbol.token + 1, u"(");
        if (symbol.token < end && isDeclared && isReserved(symbol.name))
            return hintAt(unit, symbol.token,
                          QString("GLSL keeps the word '%1' for itself. Choose another name").arg(symbol.name));
    }
    return std::nullopt;
}

std::optional<ErrorHint> findMalformedNumber(const Unit& unit, Index end)
{
    for (Index index = 0; index < end; ++index)
        if (const Token& token = unit.token(index);
            token.kind == TokenKind::Number && !literalValue(token.text))
            return hintAt(unit, index,
                          QString("'%1' is neither a number nor a name. Is an operator missing, as in 2.0 * x?")
                              .arg(token.text));
    return std::nullopt;
}

} // namespace

std::optional<ErrorHint> findSyntaxHint(const Unit& unit)
{
    const Index end = unit.firstMiss ? unit.firstMiss->token : static_cast<Index>(unit.stream.tokens.size());
    for (const auto& hint :
         {findUnpairedBrace(unit), findMisplacedWord(unit, end), findMalformedNumber(unit, end)})
        if (hint && hint->token <= end)
            return hint;
    return unit.firstMiss && end > 0 ? std::optional(explainMiss(unit, *unit.firstMiss)) : std::nullopt;
}

} // namespace lambent::glsl
