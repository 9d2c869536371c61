#include "dialects/Subroutines.h"

#include "syntax/TokenEditor.h"

namespace lambent::glsl {
namespace {

struct Subroutine {
    const Symbol* signature = nullptr;
    QStringList functions;
};

QString headOf(const QString& dispatcher, const Symbol& signature)
{
    QStringList parameters{"int lambentWhich"};
    for (size_t i = 0; i < signature.parameters.size(); ++i)
        parameters << QString("%1 %2 lambent%3")
                          .arg(std::ranges::count(signature.resultParameters, i) > 0 ? "inout" : "in",
                               toString(signature.parameters[i]))
                          .arg(i);
    return QString("%1 %2(%3)").arg(toString(signature.type), dispatcher, parameters.join(", "));
}

QString bodyOf(const Subroutine& subroutine)
{
    QStringList arguments;
    for (size_t i = 0; i < subroutine.signature->parameters.size(); ++i)
        arguments << QString("lambent%1").arg(i);
    const QString giving = subroutine.signature->type.base == BaseType::Void ? "" : "return";
    QString body;
    for (qsizetype i = subroutine.functions.size() - 1; i >= 0; --i)
        body += (i > 0 ? QString("if (lambentWhich == %1) ").arg(i) : "") +
                QString("%1 %2(%3); %4")
                    .arg(giving, subroutine.functions[i], arguments.join(", "), i > 0 ? "else " : "");
    return '{' + body + '}';
}

/// `shade(a)` and `shade[i](a)` hand the uniform to the dispatcher as its first argument.
void redirectCalls(TokenEditor& editor, const Unit& unit, const Symbol& uniform, const QString& dispatcher)
{
    const auto count = static_cast<Index>(unit.stream.tokens.size());
    for (Index token = uniform.token + 1; token + 2 < count; ++token) {
        if (!unit.token(token).is(uniform.name))
            continue;
        const Index open = unit.token(token + 1).is(u"[") ? findToken(unit, token, u"]") + 1 : token + 1;
        if (open + 1 < count && unit.token(open).is(u"(")) {
            editor.before(token, dispatcher + '(');
            editor.replace(open, unit.token(open + 1).is(u")") ? "" : ",");
        }
        token = open - 1;
    }
}

} // namespace

std::optional<Unit> withoutSubroutines(const Unit& unit)
{
    constexpr size_t mostUniforms = 256;
    TokenEditor editor(unit);
    std::map<QString, Subroutine> subroutines;
    std::vector<const Symbol*> uniforms;
    for (const Symbol& symbol : unit.symbols) {
        if (!symbol.global || symbol.typeToken < 0)
            continue;
        Index keyword = symbol.firstToken;
        while (keyword < symbol.typeToken && !unit.token(keyword).is(u"subroutine"))
            ++keyword;
        if (keyword == symbol.typeToken)
            continue;
        if (symbol.kind != SymbolKind::Function) {
            if (uniforms.size() < mostUniforms)
                uniforms.push_back(&symbol);
        } else if (unit.token(keyword + 1).is(u"(")) {
            for (Index type = keyword + 2; type < symbol.typeToken && symbol.value >= 0; type += 2)
                subroutines[unit.token(type).text.toString()].functions << symbol.name;
            editor.remove(symbol.firstToken, symbol.typeToken - 1);
        } else {
            subroutines[symbol.name].signature = &symbol;
            editor.remove(symbol.firstToken, findToken(unit, symbol.token, u";"));
        }
    }

    std::map<std::pair<int, int>, QString> choices;
    const auto last = static_cast<Index>(unit.stream.tokens.size()) - 1;
    for (const Symbol* uniform : uniforms) {
        const Subroutine& subroutine = subroutines[uniform->type.name];
        if (!subroutine.signature || subroutine.functions.isEmpty() ||
            unit.token(last).kind == TokenKind::Directive)
            return std::nullopt; // The driver says what is wrong.
        const QString dispatcher = "lambentCall_" + uniform->name;
        const QString head = headOf(dispatcher, *subroutine.signature);
        editor.remove(uniform->firstToken, uniform->typeToken - 1);
        editor.replace(uniform->typeToken, "uniform int");
        editor.after(findToken(unit, uniform->token, u";"), head + ';');
        editor.after(last, head + bodyOf(subroutine));
        redirectCalls(editor, unit, *uniform, dispatcher);
        const Token& name = unit.token(uniform->token);
        choices[{name.file, name.line}] = "@choice " + subroutine.functions.join(" | ");
    }
    std::optional<Unit> result = editor.result();
    for (const auto& [line, comment] : choices)
        result->stream.comments[line] = result->stream.keep(comment);
    return result;
}

} // namespace lambent::glsl
