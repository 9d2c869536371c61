#include "hints/ErrorHints.h"

#include "dialects/Translation.h"
#include "hints/CompilerLog.h"

#include <QRegularExpression>

namespace lambent::glsl {
namespace {

/// Numbers the stretches of text between semicolons and braces.
class Statements {
public:
    explicit Statements(const Unit& unit)
    {
        for (int number = 0; const Token& token : unit.stream.tokens) {
            m_ofToken.push_back(number);
            const auto [range, isNew] =
                m_ofLine.try_emplace({unit.stream.files.at(token.file), token.line}, number, number);
            range->second.second = number;
            number += token.is(u";") || token.is(u"{") || token.is(u"}") ? 1 : 0;
        }
    }

    /// The first and the last that touch its line. Drivers disagree on columns.
    std::pair<int, int> around(const Location& at) const
    {
        const auto found = m_ofLine.find({at.file, at.line});
        return found != m_ofLine.end() ? found->second : std::pair(-1, -1);
    }

    int of(Index token) const { return m_ofToken[static_cast<size_t>(token)]; }

private:
    std::vector<int> m_ofToken;
    std::map<std::pair<QString, int>, std::pair<int, int>> m_ofLine;
};

/// For what only a driver notices.
Diagnostic inPlainerWords(Diagnostic message)
{
    static const std::array<std::pair<QRegularExpression, QString>, 4> sayings{
        {{QRegularExpression(R"(^function `(\w+)' has non-void return type (\w+), but no return statement$)"),
          R"(\1() should give back a \2, but has no return)"},
         {QRegularExpression(R"re(^function "(\w+)" has no return statement$)re"),
          R"(\1() should give back a value, but has no return)"},
         {QRegularExpression(
              R"(^(?:declaration of )?[`"](\w+)['"] (?:redeclared|conflicts with previous declaration.*)$)"),
          R"('\1' is declared already. To change it, leave out the type; for a second one, choose another name)"},
         {QRegularExpression(R"(; candidates are:$)"), ""}}};
    for (const auto& [pattern, saying] : sayings)
        if (message.text.contains(pattern))
            message.driverText = std::exchange(message.text, QString(message.text).replace(pattern, saying));
    return message;
}

Diagnostic inPlaceOf(const Diagnostic& message, const ErrorHint& hint)
{
    Diagnostic ours = hint.diagnostic;
    ours.driverText = message.text;
    return ours;
}

} // namespace

QString nameAt(const Unit& unit, Index token)
{
    return asWritten(unit.token(token).text.toString());
}

ErrorHint hintAt(const Unit& unit, Index token, const QString& text)
{
    return {error(unit.locate(token), text, "compile"), token};
}

ErrorHint withFix(ErrorHint hint, const Unit& unit, Index first, Index last, const QString& before,
                  const QString& after)
{
    const Token& from = unit.token(first);
    const Token& to = unit.token(last);
    if (from.fromMacro || to.fromMacro || from.file != to.file || from.line != to.line)
        return hint;
    const QString original = QStringView(from.text.begin(), to.text.end()).toString();
    hint.diagnostic.location = unit.locate(first);
    hint.diagnostic.location.length = static_cast<int>(original.size());
    hint.diagnostic.fix = {original, before + original + after};
    return hint;
}

Diagnostics reword(const Diagnostics& driverMessages, const Unit& unit, Stage stage)
{
    if (!hasErrors(driverMessages))
        return driverMessages;
    std::vector<ErrorHint> hints = findNameHints(unit, stage);
    std::ranges::move(findTypeHints(unit), std::back_inserter(hints));
    const Statements statements(unit);

    Diagnostics found;
    QSet<QString> causes;
    int explained = -1;
    for (const Diagnostic& message : driverMessages) {
        if (message.severity != Severity::Error)
            continue;
        const auto [first, last] = statements.around(message.location);
        const auto hint = std::ranges::find_if(hints, [&](const ErrorHint& one) {
            return statements.of(one.token) >= first && statements.of(one.token) <= last;
        });
        if (isAboutForm(message.text)) {
            const std::optional<ErrorHint> form = findSyntaxHint(unit);
            // The driver notices on the next line what is missing from this one, but never before.
            const bool fits = form && (last < 0 || statements.of(form->token) <= last);
            if (fits) // NVIDIA judges the names and types of a statement before it comes to its end.
                std::erase_if(found, [&](const Diagnostic& earlier) {
                    return statements.around(earlier.location).first >= statements.of(form->token);
                });
            found.push_back(fits                  ? inPlaceOf(message, *form)
                            : hint != hints.end() ? inPlaceOf(message, *hint)
                                                  : message);
            break;
        }
        if (first >= 0 && std::exchange(explained, last) == last)
            continue;
        if (hint == hints.end())
            found.push_back(inPlainerWords(message));
        else if (hint->cause.isEmpty() || !causes.contains(hint->cause))
            merge(found, {inPlaceOf(message, *hint)});
        if (hint != hints.end())
            causes << hint->cause;
    }
    return found;
}

} // namespace lambent::glsl
