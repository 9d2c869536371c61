#include "language/Help.h"

#include "syntax/BuiltIns.h"
#include "syntax/TokenEditor.h"

#include <QMap>

namespace lambent::language {

using namespace glsl;

namespace {

constexpr qsizetype longestValue = 60;
constexpr qsizetype longestComment = 600;

QString shortened(const QString& text, qsizetype longest)
{
    return text.size() > longest ? text.left(longest) + "…" : text;
}

QString joined(std::span<const Token> tokens)
{
    QString text;
    for (const Token& token : tokens.first(std::min<size_t>(tokens.size(), longestValue)))
        text.append(token.spaceBefore && !text.isEmpty() ? " " : "").append(token.text);
    return shortened(text, longestValue);
}

std::span<const Token> between(const Unit& unit, Index first, Index end)
{
    return std::span(unit.stream.tokens)
        .subspan(static_cast<size_t>(first), static_cast<size_t>(std::max(end - first, 0)));
}

/// The comments right above `first`, and the one that ends the line of `last`.
QString commentAround(const TokenStream& stream, const Token& first, const Token* last)
{
    QStringList lines;
    for (int line = first.line - 1; stream.remarks.contains({first.file, line}) && lines.size() < longestValue;
         --line)
        for (qsizetype i = 0; const QStringView part : stream.remarks.at({first.file, line}).split(u'\n'))
            lines.insert(i++, part.trimmed()
                                  .mid(part.trimmed().startsWith(u'*') || part.startsWith(u'/') ? 1 : 0)
                                  .toString());
    if (const auto own = last ? stream.comments.find({last->file, last->line}) : stream.comments.end();
        own != stream.comments.end())
        lines << own->second.toString();
    return shortened(lines.join(' ').simplified(), longestComment);
}

QString declared(Type type, const QString& name)
{
    const QString whole = toString(type);
    type.arraySize = 0;
    return toString(type) + ' ' + name + whole.mid(toString(type).size());
}

Description describeFunction(const Unit& unit, const Symbol& function)
{
    Description found{toString(function.type) + ' ' + function.name + '('};
    const Index close = findToken(unit, function.token, u")");
    for (Index first = function.token + 2, end = first; first < close; first = ++end) {
        while (end < close && !unit.isAt(end, u","))
            ++end;
        const QString parameter = joined(between(unit, first, end));
        found.declaration += found.parameters.empty() ? "" : ", ";
        found.parameters.emplace_back(found.declaration.size(), parameter.size());
        found.declaration += parameter;
    }
    found.declaration += ')';
    return found;
}

QString describeVariable(const Unit& unit, const Symbol& variable)
{
    static const QMap<Storage, QString> words{{Storage::Const, "const "}, {Storage::Uniform, "uniform "},
                                              {Storage::In, "in "},       {Storage::Out, "out "},
                                              {Storage::InOut, "inout "}, {Storage::Buffer, "buffer "}};
    const bool isVarying = variable.global && variable.storage == Storage::InOut;
    QString text =
        (isVarying ? "varying " : words.value(variable.storage)) + declared(variable.type, variable.name);
    if (variable.value >= 0 && variable.storage != Storage::None && unit.node(variable.value).first >= 0)
        text +=
            " = " + joined(between(unit, unit.node(variable.value).first, unit.node(variable.value).last + 1));
    return text;
}

QString describeStruct(const Unit& unit, const Symbol& structure)
{
    QString members;
    for (const Struct::Member& member : unit.structOf(structure.type).members)
        members += declared(member.type, member.name) + "; ";
    return QString("struct %1 { %2}").arg(structure.name, shortened(members, 4 * longestValue));
}

Description describeMacro(const MacroDefinition& macro)
{
    Description found{"#define " + macro.name.text.toString() + (macro.takesArguments ? "(" : "")};
    for (const QStringView parameter : macro.parameters) {
        found.declaration += found.parameters.empty() ? "" : ", ";
        found.parameters.emplace_back(found.declaration.size(), parameter.size());
        found.declaration += parameter;
    }
    found.declaration += (macro.takesArguments ? ") " : " ") + joined(macro.body);
    return found;
}

QString explainType(const Type& type)
{
    static const QMap<BaseType, QString> scalars{
        {BaseType::Bool, "True or false."},
        {BaseType::Int, "A whole number."},
        {BaseType::Uint, "A whole number from 0 up."},
        {BaseType::Float, "A number with a fraction, good for about 7 digits."},
        {BaseType::Double, "A number with a fraction, good for about 16 digits."},
        {BaseType::Void, "No value."},
        {BaseType::Opaque, "A picture, to be read with texture() and its like."}};
    if (type.columns > 1)
        return QString("A matrix of %1 columns and %2 rows. m[0] is the first column.")
            .arg(type.columns)
            .arg(type.rows);
    if (type.rows > 1)
        return QString("%1 %2s, named .%3 or .%4.")
            .arg(type.rows)
            .arg(toString(type.element()), QString("xyzw").left(type.rows), QString("rgba").left(type.rows));
    return scalars.value(type.base);
}

std::vector<Description> formsOf(const Referent& referent)
{
    std::vector<Description> forms;
    for (const Symbol& symbol : referent.unit->symbols) {
        if (symbol.kind != SymbolKind::Function || symbol.name != referent.symbol->name)
            continue;
        const Description form = describe({referent.unit, &symbol});
        if (std::ranges::count(forms, form.declaration, &Description::declaration) == 0)
            forms.push_back(form);
    }
    return forms;
}

/// Among the file's tokens, the ( that is open at `end`, and how many commas follow it.
std::optional<std::pair<size_t, size_t>> openBracket(std::span<const Token> tokens, size_t end)
{
    size_t commas = 0;
    for (int depth = 0; end-- > 1 && !tokens[end].is(u";") && !tokens[end].is(u"{") && !tokens[end].is(u"}");) {
        depth += tokens[end].is(u")") ? 1 : 0;
        commas += depth == 0 && tokens[end].is(u",") ? 1 : 0;
        if (!tokens[end].is(u"(") || depth-- > 0)
            continue;
        if (tokens[end - 1].kind == TokenKind::Identifier && !builtInType(tokens[end - 1].text))
            return std::pair(end, commas);
        depth = 0; // Plain brackets or a constructor, which may be in a call.
        commas = 0;
    }
    return std::nullopt;
}

} // namespace

Description describe(const Referent& referent)
{
    const Unit& unit = *referent.unit;
    const Symbol* symbol = referent.symbol;
    Description found;
    if (referent.macro)
        found = describeMacro(*referent.macro);
    else if (referent.member)
        found.declaration = declared(referent.member->type, referent.owner.name + '.' + referent.member->name);
    else if (symbol->kind == SymbolKind::Function)
        found = describeFunction(unit, *symbol);
    else
        found.declaration = symbol->kind == SymbolKind::Struct ? describeStruct(unit, *symbol)
                                                               : describeVariable(unit, *symbol);

    if (symbol && symbol->kind == SymbolKind::Parameter && !unit.token(symbol->firstToken).startsLine)
        return found; // The comments around that line are the function's.
    found.comment =
        commentAround(unit.stream, referent.token(), referent.isBuiltIn() ? nullptr : &referent.token());
    // Overloads and prototypes share the first one's.
    if (found.comment.isEmpty() && symbol && symbol->kind == SymbolKind::Function)
        found.comment =
            commentAround(unit.stream,
                          unit.token(std::ranges::find_if(unit.symbols,
                                                          [symbol](const Symbol& other) {
                                                              return other.kind == SymbolKind::Function &&
                                                                     other.name == symbol->name;
                                                          })
                                         ->token),
                          nullptr);
    if (referent.isBuiltIn() && found.declaration.contains("T "))
        found.comment += "\nT is a float, vec2, vec3 or vec4.";
    return found;
}

std::vector<Description> describeAt(CodeModel& model, const Location& place)
{
    const std::optional<size_t> index = model.nameAt(place);
    if (!index)
        return {};
    const QString name = model.tokensOf(place.file)[*index].text.toString();
    const Referent referent = resolve(model, model.stageOf(place.file), place.file, *index);
    if (referent)
        return referent.isBuiltIn() && referent.symbol->kind == SymbolKind::Function
                   ? formsOf(referent)
                   : std::vector{describe(referent)};
    if (const Type& owner = referent.owner; owner.isNumeric() && isSwizzle(name, owner.rows))
        return {{toString({owner.base, static_cast<int>(name.size())}) + " ." + name,
                 QString("Taken from %1.").arg(withArticle(owner))}};
    if (const auto type = builtInType(name))
        return {{name, explainType(*type)}};
    if (keywords().contains(name) && !model.lineAt(place).trimmed().startsWith('#'))
        return {{name, keywords().at(name)}};
    return {};
}

CallHelp helpWithCall(CodeModel& model, const Location& place)
{
    const std::vector<Token>& tokens = model.tokensOf(place.file);
    const auto open = openBracket(tokens, model.countBefore(place));
    if (!open)
        return {};
    const Token& name = tokens[open->first - 1];
    const Referent callee = resolve(model, model.stageOf(place.file), place.file, open->first - 1);
    CallHelp help{.argument = open->second, .line = name.line, .column = name.column};
    if (!callee || callee.location() == placeOf(place.file, name)) // It is being declared.
        return {};
    if (callee.symbol && callee.symbol->kind == SymbolKind::Function)
        help.forms = formsOf(callee);
    else if (callee.macro ? callee.macro->takesArguments
                          : callee.symbol && callee.symbol->kind == SymbolKind::Struct)
        help.forms = {describe(callee)};
    const auto isTooShort = [&](const Description& form) { return form.parameters.size() <= help.argument; };
    if (!std::ranges::all_of(help.forms, isTooShort))
        std::erase_if(help.forms, isTooShort);
    return help;
}

} // namespace lambent::language
