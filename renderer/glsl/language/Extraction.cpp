#include "language/Extraction.h"

#include "instrument/Scrubbing.h"
#include "language/Literals.h"
#include "language/Navigation.h"
#include "language/Referent.h"

#include <cmath>

namespace lambent::language {

using namespace glsl;

namespace {

struct Literal {
    Location span;
    QString type;
    QString text;
    QString annotation;
    std::vector<NumberLiteral> numbers;
};

/// From zero to a round number that leaves room above the value.
QString rangeFor(const NumberLiteral& number)
{
    const double size = std::abs(number.value);
    const double wanted = number.isWhole()                         ? std::max(2 * size, 10.0)
                          : size == 0 || (size >= 0.1 && size < 1) ? 1
                                                                   : 2 * size;
    const double power = std::pow(10.0, std::floor(std::log10(wanted)));
    const double high = power * (wanted <= power ? 1 : wanted <= 2 * power ? 2 : wanted <= 5 * power ? 5 : 10);
    return QString("@range %1 %2").arg(number.value < 0 ? -high : 0.0).arg(high);
}

std::optional<Literal> literalAt(const CodeModel& model, const Location& place)
{
    const QString line = model.lineAt(place);
    const auto spanOf = [&](int column, int end) {
        return Location{place.file, place.line, column, end - column};
    };
    std::optional<Literal> found;
    for (const NumberLiteral& number : findNumbers(line, model.lineAt({place.file, place.line - 1}))) {
        const char* type = !number.isWhole()                                ? "float"
                           : number.text.endsWith('u', Qt::CaseInsensitive) ? "uint"
                                                                            : "int";
        if (number.column <= place.column && place.column <= number.end())
            found = {spanOf(number.column, number.end()), type, number.text, rangeFor(number), {number}};
    }
    for (const ColorLiteral& color : findColors(line))
        if (color.column <= place.column && place.column <= color.end && (color.looksLikeColor || !found))
            found = {spanOf(color.column, color.end), color.type,
                     line.mid(color.column - 1, color.end - color.column), color.looksLikeColor ? "@color" : "",
                     color.numbers};
    return found;
}

class Extractor {
public:
    Extractor(CodeModel& model, Literal literal)
        : m_model(model), m_literal(std::move(literal)), m_file(m_literal.span.file),
          m_stage(model.stageOf(m_file)), m_unit(m_stage.unit()), m_tokens(model.tokensOf(m_file)),
          m_first(model.countBefore(m_literal.span)),
          m_end(
              model.countBefore({m_file, m_literal.span.line, m_literal.span.column + m_literal.span.length})),
          m_start(startOfLine(m_tokens, m_first))
    {
    }

    Extraction run(const QString& name)
    {
        if (is(m_start, u"uniform"))
            return refused("This is a uniform's own starting value. Its control is in the Shader panel");
        if ((is(m_start, u"#") && !is(m_start + 1, u"define")) || !dropConstants())
            return refused("GLSL needs a constant here, so this cannot become a uniform");
        if (convertDeclaration())
            return m_result;
        m_result.name = name.isEmpty() ? unusedName() : name;
        if (const QString fault = faultOfName(m_result.name); !fault.isEmpty())
            return refused(fault);
        if (isTaken(m_result.name))
            return refused(QString("'%1' already means something else").arg(m_result.name));
        declare(QString("uniform %1 %2%3;%4\n").arg(m_literal.type, m_result.name, initializer(), comment()));
        m_result.change.edits.push_back({m_literal.span, m_result.name});
        return m_result;
    }

private:
    static Extraction refused(const QString& why) { return {.change = {.refusal = why}}; }
    bool is(size_t index, QStringView spelling) const
    {
        return index < m_tokens.size() && m_tokens[index].is(spelling);
    }
    bool endsLine(size_t index) const { return index >= m_tokens.size() || m_tokens[index].startsLine; }
    QString comment() const
    {
        return m_literal.annotation.isEmpty() ? QString() : "  // " + m_literal.annotation;
    }

    QString initializer()
    {
        // Shadertoy has no controls, so a sketch that has some is Lambent's anyway.
        const Dialect dialect = m_model.project().dialect;
        if (dialect == Dialect::Core || dialect == Dialect::Shadertoy ||
            (dialect == Dialect::Legacy && m_unit.stream.version > 110))
            return " = " + m_literal.text;
        const size_t size = m_literal.type == "vec3" ? 3 : m_literal.numbers.size();
        for (size_t i = 0; i < size; ++i)
            m_result.value.push_back(m_literal.numbers[i % m_literal.numbers.size()].value);
        return {};
    }

    bool isTaken(const QString& name) const
    {
        return std::ranges::any_of(m_model.stages(), [&](const StageModel* stage) {
            return !stage->symbolsNamed(name).empty() || lookUp(*stage, name, 0);
        });
    }

    QString unusedName() const
    {
        const QString stem = m_literal.annotation == "@color" ? "shade"
                             : m_literal.type == "int"        ? "count"
                                                              : "amount";
        QString name = stem;
        for (int number = 2; isTaken(name); ++number)
            name = stem + QString::number(number);
        return name;
    }

    bool dropConstants()
    {
        std::set<Index> qualifiers;
        for (const NumberLiteral& number : m_literal.numbers) {
            const auto loosening =
                loosen(m_unit, {m_file, m_literal.span.line, number.column + (number.hasSign() ? 1 : 0)});
            if (!loosening)
                return false;
            qualifiers.insert(loosening->qualifiers.begin(), loosening->qualifiers.end());
        }
        for (const Index index : qualifiers) {
            Location span = m_unit.locate(index);
            if (m_unit.token(index).fromMacro || isLibraryPath(span.file))
                return false;
            span.length += m_model.lineAt(span).mid(span.column - 1 + span.length).startsWith(' ') ? 1 : 0;
            m_result.change.edits.push_back({span, {}});
        }
        return true;
    }

    /// `#define SPEED 0.5` and `const float SPEED = 0.5;` keep their names and places.
    bool convertDeclaration()
    {
        const bool isMacro =
            is(m_start, u"#") && is(m_start + 1, u"define") && m_first == m_start + 3 && endsLine(m_end);
        const size_t typeToken = m_start + (is(m_start, u"const") ? 1 : 0);
        const bool isVariable =
            m_first == typeToken + 3 && is(typeToken + 2, u"=") && is(m_end, u";") && endsLine(m_end + 1);
        if (!isMacro && !(isVariable && typeToken > m_start))
            return false;
        const size_t nameToken = isMacro ? m_start + 2 : typeToken + 1;
        const Referent named = resolve(m_model, m_stage, m_file, nameToken);
        const bool isInFunction =
            isMacro ? enclosingFunction() != nullptr : !named.symbol || !named.symbol->global;
        if (isInFunction)
            return false;

        const int line = m_literal.span.line;
        std::vector<TextEdit>& edits = m_result.change.edits;
        std::erase_if(edits,
                      [&](const TextEdit& edit) { return edit.span.file == m_file && edit.span.line == line; });
        m_result.name = m_tokens[nameToken].text.toString();
        m_result.keepsName = true;
        const QString whole = m_model.lineAt(m_literal.span);
        const Token& last = m_tokens[isMacro ? m_end - 1 : m_end];
        const QString rest = whole.mid(last.column - 1 + last.length).trimmed();
        const int column = m_tokens[m_start].column;
        edits.push_back({{m_file, line, column, static_cast<int>(whole.size()) - column + 1},
                         QString("uniform %1 %2%3;%4")
                             .arg(isMacro ? m_literal.type : m_tokens[typeToken].text.toString(), m_result.name,
                                  initializer(),
                                  rest.startsWith("//") && !comment().isEmpty()
                                      ? comment() + ' ' + rest.mid(2)
                                      : (rest.isEmpty() ? "" : "  " + rest) + comment())});
        return true;
    }

    const Symbol* enclosingFunction() const
    {
        const Index token = m_stage.tokenFrom(m_literal.span);
        for (const Symbol& symbol : m_unit.symbols)
            if (symbol.kind == SymbolKind::Function && symbol.value >= 0 && symbol.token < token &&
                token <= m_unit.node(symbol.value).last)
                return &symbol;
        return nullptr;
    }

    /// Below the file's last uniform before the literal or, without one, above the first function.
    void declare(const QString& declaration)
    {
        int line = m_literal.span.line;
        int belowUniforms = 0;
        for (const Symbol& symbol : m_unit.symbols) {
            const Location at = m_unit.locate(symbol.firstToken);
            if (!symbol.global || at.file != m_file || at.line > m_literal.span.line)
                continue;
            if (symbol.kind == SymbolKind::Function ||
                (symbol.value >= 0 &&
                 m_unit.locate(m_unit.node(symbol.value).last).line >= m_literal.span.line))
                line = std::min(line, at.line);
            else if (symbol.storage == Storage::Uniform && !symbol.inBlock && at.line < m_literal.span.line &&
                     m_model.lineAt(at).section("//", 0, 0).trimmed().endsWith(';'))
                belowUniforms = at.line + 1;
        }
        const auto file = static_cast<int>(m_unit.stream.files.indexOf(m_file));
        while (m_unit.stream.remarks.contains({file, line - 1}) &&
               m_unit.stream.comments.contains({file, line - 1}))
            --line;
        m_result.change.edits.push_back(belowUniforms > 0 ? TextEdit{{m_file, belowUniforms, 1}, declaration}
                                                          : TextEdit{{m_file, line, 1}, declaration + '\n'});
    }

    CodeModel& m_model;
    Literal m_literal;
    QString m_file;
    const StageModel& m_stage;
    const Unit& m_unit;
    const std::vector<Token>& m_tokens;
    // Among those tokens: the literal's first, the one after it, and the first of its line.
    size_t m_first;
    size_t m_end;
    size_t m_start;
    Extraction m_result;
};

} // namespace

Extraction extractUniform(CodeModel& model, const Location& place, const QString& name)
{
    std::optional<Literal> literal = literalAt(model, place);
    const bool isCode = literal && model.countBefore(literal->span) <
                                       model.countBefore({place.file, place.line, literal->span.column + 1});
    if (!isCode)
        return {.change = {.refusal = "Put the caret on a number or a color"}};
    return Extractor(model, std::move(*literal)).run(name);
}

} // namespace lambent::language
