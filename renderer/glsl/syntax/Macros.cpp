#include "syntax/Macros.h"

#include "syntax/Lexer.h"

namespace lambent::glsl {

/// The tokens still to be read: the source, under a stack of macro bodies that are being rescanned.
class Macros::Input {
public:
    explicit Input(std::span<const Token> source) : m_source(source) {}

    void push(Macro& macro, std::vector<Token> body)
    {
        macro.expanding = true;
        m_bodies.push_back({&macro, std::move(body)});
    }

    /// Null at the end.
    const Token* peek()
    {
        for (; !m_bodies.empty(); m_bodies.pop_back()) {
            Body& top = m_bodies.back();
            if (top.next < top.tokens.size())
                return &top.tokens[top.next];
            top.macro->expanding = false;
        }
        return m_source.empty() ? nullptr : &m_source.front();
    }

    /// Only after peek() has found a token.
    Token take()
    {
        if (!m_bodies.empty())
            return m_bodies.back().tokens[m_bodies.back().next++];
        const Token token = m_source.front();
        m_source = m_source.subspan(1);
        return token;
    }

private:
    struct Body {
        Macro* macro;
        std::vector<Token> tokens;
        size_t next = 0;
    };
    std::span<const Token> m_source;
    std::vector<Body> m_bodies;
};

Macros::Macros(TokenStream& stream, IncludeHistory& history, Predefined predefined, int unstatedVersion)
    : m_stream(stream), m_history(history), m_predefined(std::move(predefined)),
      m_unstatedVersion(unstatedVersion)
{
}

void Macros::define(const Token& directive, std::span<const Token> line)
{
    if (line.empty() || line[0].kind != TokenKind::Identifier)
        fail(directive, "#define needs a name");
    MacroDefinition macro{line[0]};
    size_t next = 1;
    macro.takesArguments = line.size() > 1 && line[1].is(u"(") && !line[1].spaceBefore;
    if (macro.takesArguments) {
        for (++next; next < line.size() && line[next].kind == TokenKind::Identifier;) {
            macro.parameters << line[next++].text;
            if (next < line.size() && line[next].is(u","))
                ++next;
        }
        if (next == line.size() || !line[next++].is(u")") || macro.parameters.size() > bracketDepthLimit)
            fail(line[0], "a macro's parameters must be names, separated by commas and closed with )");
    }
    macro.body.assign(line.begin() + static_cast<ptrdiff_t>(next), line.end());

    const std::pair place(line[0].file, line[0].line);
    const bool hasRunBefore = !m_definingLines.insert(place).second;
    const auto found = m_macros.constFind(line[0].text);
    const MacroDefinition* earlier =
        found != m_macros.constEnd() ? &m_stream.macros[found->definition] : nullptr;
    const bool differs =
        earlier && !std::ranges::equal(earlier->body, macro.body, {}, &Token::text, &Token::text);
    // A template that is included under other settings replaces its own macros.
    const bool replaces = differs && m_history.isRepeating() && earlier->name.file == line[0].file;
    if (!earlier || replaces)
        m_history.noteChange(line[0].text);
    m_history.noteUse(line[0].text);
    if (earlier && hasRunBefore && !replaces)
        return; // Like any other declaration, it is not made twice.
    if (differs && !replaces)
        fail(line[0], QString("the macro '%1' is already defined differently").arg(line[0].text));
    m_macros.insert(line[0].text, {m_stream.macros.size()});
    m_stream.macros.push_back(std::move(macro));
}

void Macros::undefine(const Token& directive, QStringView name)
{
    if (const auto found = m_macros.constFind(name); found != m_macros.constEnd() &&
                                                     m_stream.isUsers(directive) &&
                                                     !m_stream.isUsers(m_stream.macros[found->definition].name))
        m_keptForLambent.insert(found.key(), *found);
    if (m_macros.remove(name))
        m_history.noteChange(name);
    m_history.noteUse(name);
}

bool Macros::isDefined(QStringView name) const
{
    m_history.noteUse(name);
    return m_macros.contains(name) || name == u"__LINE__" || name == u"__FILE__" || name == u"__VERSION__" ||
           m_predefined(name);
}

void Macros::expand(std::span<const Token> tokens, std::vector<Token>& output, int depth)
{
    if (depth > bracketDepthLimit && !tokens.empty())
        fail(tokens.front(),
             QString("macro arguments are nested deeper than the limit of %1").arg(bracketDepthLimit), "limit");
    for (Input input(tokens); input.peek();) {
        Token token = input.take();
        Macro* found = macroFor(token);
        if (!found) {
            token.fromMacro |= replaceBuiltIn(token);
        } else if (found->expanding) {
            token.expandable = false;
        } else if (MacroDefinition& macro = m_stream.macros[found->definition];
                   !macro.takesArguments || (input.peek() && input.peek()->is(u"("))) {
            const Arguments arguments = macro.takesArguments ? readArguments(macro, token, input) : Arguments();
            macro.decides |= m_deciding;
            input.push(*found, substitute(macro, token, arguments, depth));
            continue;
        }
        output.push_back(token);
    }
}

Macros::Macro* Macros::macroFor(const Token& token)
{
    if (token.kind != TokenKind::Identifier || !token.expandable)
        return nullptr;
    m_history.noteUse(token.text);
    if (const auto kept = m_keptForLambent.find(token.text);
        kept != m_keptForLambent.end() && !m_stream.isUsers(token))
        return &*kept;
    const auto found = m_macros.find(token.text);
    if (found == m_macros.end())
        return nullptr;
    const bool intrudes = !m_stream.isUsers(token) && m_stream.isUsers(m_stream.macros[found->definition].name);
    return intrudes ? nullptr : &*found;
}

bool Macros::replaceBuiltIn(Token& token)
{
    if (!(token.text.startsWith(u"__") || token.text.startsWith(u"GL_")) || !isDefined(token.text))
        return false;
    int value = 1;
    if (token.is(u"__LINE__"))
        value = token.line + m_numberings[token.file].lineOffset;
    else if (token.is(u"__FILE__"))
        value = m_numberings[token.file].file.value_or(token.file);
    else if (token.is(u"__VERSION__"))
        value = m_stream.version != 0 ? m_stream.version : m_unstatedVersion;
    token.text = m_stream.keep(QString::number(value));
    token.kind = TokenKind::Number;
    return true;
}

Macros::Arguments Macros::readArguments(const MacroDefinition& macro, const Token& use, Input& input)
{
    input.take();
    Arguments arguments(1);
    for (int open = 1;;) {
        if (!input.peek())
            fail(use, QString("the arguments of the macro '%1' are never closed with )").arg(use.text));
        Token token = input.take();
        spend(token);
        open += static_cast<int>(token.is(u"(")) - static_cast<int>(token.is(u")"));
        if (open == 0)
            break;
        token.fromMacro = true;
        if (open == 1 && token.is(u","))
            arguments.emplace_back();
        else
            arguments.back().push_back(token);
    }
    if (macro.parameters.isEmpty() && arguments.size() == 1 && arguments[0].empty())
        return {};
    if (std::ssize(arguments) != macro.parameters.size())
        fail(use, QString("the macro '%1' takes %2 arguments, not %3")
                      .arg(use.text)
                      .arg(macro.parameters.size())
                      .arg(arguments.size()));
    return arguments;
}

std::vector<Token> Macros::substitute(const MacroDefinition& macro, const Token& use,
                                      const Arguments& arguments, int depth)
{
    spend(use);
    std::vector<Token> result;
    bool leftIsEmpty = true;
    for (size_t i = 0; i < macro.body.size(); ++i) {
        if (macro.body[i].is(u"##"))
            continue;
        const bool pasteLeft = i > 0 && macro.body[i - 1].is(u"##");
        const bool pasteRight = i + 1 < macro.body.size() && macro.body[i + 1].is(u"##");
        const qsizetype parameter = macro.parameters.indexOf(macro.body[i].text);

        std::vector<Token> piece;
        if (parameter < 0) {
            Token& token = piece.emplace_back(use);
            token.text = macro.body[i].text;
            token.kind = macro.body[i].kind;
            token.fromMacro = true;
        } else if (pasteLeft || pasteRight) {
            piece = arguments[static_cast<size_t>(parameter)];
        } else {
            expand(arguments[static_cast<size_t>(parameter)], piece, depth + 1);
        }

        spend(macro.body[i]);
        for (size_t j = 0; j < piece.size(); ++j) {
            spend(piece[j]);
            if (j == 0 && pasteLeft && !leftIsEmpty)
                paste(result.back(), piece[j]);
            else
                result.push_back(piece[j]);
        }
        leftIsEmpty = piece.empty() && (!pasteLeft || leftIsEmpty);
    }
    return result;
}

void Macros::paste(Token& left, const Token& right)
{
    spend(left);
    const QString joined = left.text.toString() + right.text.toString();
    const std::vector<Token> tokens = lex(joined, left.file, m_stream);
    if (tokens.size() != 1)
        fail(left, QString("## makes '%1', which is not one token").arg(joined));
    left.text = tokens[0].text;
    left.kind = tokens[0].kind;
    left.expandable = true;
}

void Macros::spend(const Token& token)
{
    // Counts every step, not only the result, so that macros that double into nothing are stopped too.
    m_work += token.text.size();
    if (m_work > 2 * sourceSizeLimit)
        fail(token, "macros expand to more than the limit of 4 MB of shader text", "limit");
}

void Macros::fail(const Token& at, const QString& text, const char* code) const
{
    throw Failure(error(m_stream.locate(at), text, code));
}

} // namespace lambent::glsl
