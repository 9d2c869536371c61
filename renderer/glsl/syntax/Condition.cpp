#include "syntax/Condition.h"

#include "syntax/Operators.h"

namespace lambent::glsl {
namespace {

class ConditionParser {
public:
    explicit ConditionParser(std::span<const Token> tokens) : m_tokens(tokens) {}

    std::optional<bool> run()
    {
        const Value value = binary(1, 0);
        return value && !m_malformed && m_tokens.empty() ? std::optional(*value != 0) : std::nullopt;
    }

private:
    using Value = std::optional<double>;

    Token take()
    {
        if (m_tokens.empty())
            return {};
        const Token token = m_tokens.front();
        m_tokens = m_tokens.subspan(1);
        return token;
    }

    Value binary(int weakest, int depth)
    {
        Value left = operand(depth);
        while (!m_malformed && !m_tokens.empty() && precedenceOf(m_tokens.front().text) >= weakest) {
            const Token operation = take();
            const Value right = binary(precedenceOf(operation.text) + 1, depth);
            if (left && (*left == 0 ? operation.is(u"&&") : operation.is(u"||")))
                left = *left != 0 ? 1 : 0;
            else
                left = left && right ? applyBinary(operation.text, *left, *right, true) : std::nullopt;
        }
        return left;
    }

    Value operand(int depth)
    {
        const Token token = take();
        if (token.kind == TokenKind::Identifier)
            return 0;
        if (token.kind == TokenKind::Number && !isFloatLiteral(token.text))
            return literalValue(token.text);
        if (token.kind != TokenKind::Punctuator || depth > bracketDepthLimit) {
            m_malformed = true;
            return std::nullopt;
        }
        if (token.is(u"(")) {
            const Value inner = binary(1, depth + 1);
            m_malformed |= !take().is(u")");
            return inner;
        }
        const Value inner = operand(depth + 1);
        return inner ? applyUnary(token.text, *inner) : std::nullopt;
    }

    std::span<const Token> m_tokens;
    bool m_malformed = false;
};

} // namespace

std::optional<bool> evaluateCondition(std::span<const Token> line, Macros& macros)
{
    std::vector<Token> resolved;
    for (size_t i = 0; i < line.size(); ++i) {
        Token& token = resolved.emplace_back(line[i]);
        if (!token.is(u"defined"))
            continue;
        const bool bracketed = i + 1 < line.size() && line[i + 1].is(u"(");
        const size_t name = i + (bracketed ? 2 : 1);
        i = name + (bracketed ? 1 : 0);
        if (i >= line.size() || line[name].kind != TokenKind::Identifier || (bracketed && !line[i].is(u")")))
            return std::nullopt;
        token.kind = TokenKind::Number;
        token.text = macros.isDefined(line[name].text) ? u"1" : u"0";
    }
    std::vector<Token> expanded;
    macros.expand(resolved, expanded);
    return ConditionParser(expanded).run();
}

} // namespace lambent::glsl
