#include "export/EsText.h"

#include "analysis/ReferenceCompiler.h"
#include "export/Typesetting.h"
#include "hints/CompilerLog.h"
#include "syntax/Operators.h"
#include "syntax/StageInterface.h"
#include "syntax/TokenEditor.h"

namespace lambent {

using namespace glsl;

namespace {

constexpr auto preamble = "#version 300 es\nprecision highp float; precision highp int; precision highp "
                          "sampler2D; precision highp samplerCube; "
                          "precision highp sampler2DArrayShadow;\n";

/// Desktop GLSL does several things by itself that ES has to be told.
class Lowering {
public:
    Lowering(const StageSource& stage, const StageSource* before)
        : m_stage(stage), m_before(before), m_unit(stage.unit), m_rewriter(stage.rewriter())
    {
    }

    Rewrites run()
    {
        for (const Node& node : m_unit.nodes)
            convertChildren(node);
        for (const auto& [node, type] : m_conversions)
            convert(m_unit.node(node), type);
        for (Index index = 0; const Symbol& symbol : m_unit.symbols) {
            if (symbol.global && symbol.kind == SymbolKind::Variable)
                lowerGlobal(symbol, index);
            ++index;
        }
        m_stage.forMaterials.addTo(m_rewriter, m_unit, m_stage.outline, m_stage.stage);
        return m_rewriter.rewrites();
    }

private:
    const Type& typeOf(Index node) const { return m_unit.node(node).type; }

    void want(Index node, BaseType base)
    {
        Type type = typeOf(node);
        if (type.base >= BaseType::Int && type.base < base && type.arraySize == 0) {
            type.base = base;
            m_conversions[node] = type;
        }
    }

    void convertChildren(const Node& node)
    {
        const std::vector<Index>& parts = node.children;
        const QStringView spelling = node.token >= 0 ? m_unit.token(node.token).text : QStringView();
        const bool joins = (node.kind == NodeKind::Binary && spelling != u"," && !spelling.startsWith(u"<<") &&
                            !spelling.startsWith(u">>")) ||
                           node.kind == NodeKind::Ternary;
        if (joins) {
            const Index left = parts[parts.size() - 2];
            if (!isAssignment(spelling))
                want(left, typeOf(parts.back()).base);
            want(parts.back(), typeOf(left).base);
        } else if (node.kind == NodeKind::Declare && !parts.empty()) {
            want(parts[0], node.type.base);
        } else if (node.kind == NodeKind::Jump && !parts.empty()) {
            want(parts[0], resultAround(node.token));
        } else if (node.kind == NodeKind::Call || node.kind == NodeKind::Construct) {
            for (size_t i = 0; i < parts.size(); ++i)
                want(parts[i], parameterOf(node, i));
        }
    }

    BaseType resultAround(Index token) const
    {
        const auto next = std::ranges::upper_bound(m_unit.symbols, token, {}, &Symbol::token);
        const auto function = std::find_if(std::reverse_iterator(next), m_unit.symbols.rend(),
                                           [](const Symbol& one) { return one.kind == SymbolKind::Function; });
        return function != m_unit.symbols.rend() ? function->type.base : BaseType::Unknown;
    }

    BaseType parameterOf(const Node& call, size_t index) const
    {
        const QStringView name = m_unit.token(call.token).text;
        if (call.kind == NodeKind::Construct && call.type.arraySize == 0 && call.type.base == BaseType::Struct)
            return index < m_unit.structOf(call.type).members.size()
                       ? m_unit.structOf(call.type).members[index].type.base
                       : BaseType::Unknown;
        if (call.kind == NodeKind::Construct)
            return call.type.arraySize != 0 ? call.type.base : BaseType::Unknown;
        if (call.symbol >= 0)
            return m_unit.symbol(call.symbol).parameters[index].base;
        const bool takesTexels =
            name.startsWith(u"texel") || (name.endsWith(u"Offset") && index + 1 == call.children.size());
        return takesTexels ? BaseType::Unknown : call.type.base;
    }

    /// Inner conversions come first, so each later one goes outside of them.
    void convert(const Node& node, const Type& type)
    {
        const Token& token = m_unit.token(node.token);
        if (node.kind == NodeKind::Literal && type.base == BaseType::Float) {
            m_rewriter.replace(node.token, QString::number(literalValue(token.text).value_or(0), 'f', 1));
            return;
        }
        m_rewriter.wrap(node.first, node.last, toString(type) + '(', ")");
    }

    bool varies(Index index) const
    {
        const Node& node = m_unit.node(index);
        const bool names = node.kind == NodeKind::Name &&
                           (node.symbol < 0 || m_unit.symbol(node.symbol).storage != Storage::Const);
        return names || (node.kind == NodeKind::Call && node.symbol >= 0) ||
               std::ranges::any_of(node.children, [this](Index child) { return varies(child); });
    }

    void lowerGlobal(const Symbol& symbol, Index index)
    {
        const bool isVarying = symbol.storage == (m_before ? Storage::In : Storage::Out);
        if (isVarying && !m_stage.renames.contains(symbol.firstToken))
            lowerVarying(symbol, index);
        // The page feeds the uniforms. What is no constant is worked out when main() begins.
        if (symbol.value < 0 ||
            !(symbol.storage == Storage::Uniform || (symbol.storage == Storage::None && varies(symbol.value))))
            return;
        const auto [equals, last] = initializerOf(m_unit, symbol);
        const Rewrites sofar = symbol.storage == Storage::None ? m_rewriter.rewrites() : Rewrites();
        QStringList assignment{symbol.name};
        for (Index token = equals; token <= last; ++token) {
            assignment << (sofar.contains(token) ? sofar.at(token) : m_unit.token(token).text.toString());
            m_rewriter.erase(token);
        }
        if (symbol.storage == Storage::None)
            m_rewriter.after(m_stage.outline.mainBegin, assignment.join(' ') + ';');
    }

    /// ES has neither blocks nor locations between its stages, and matches them by name alone.
    void lowerVarying(const Symbol& symbol, Index index)
    {
        if (m_unit.isAt(symbol.firstToken, u"layout"))
            for (Index token = symbol.firstToken, end = findToken(m_unit, token, u")"); token <= end; ++token)
                m_rewriter.replace(token, "");
        const Index output = m_before ? outputFor(m_before->unit, m_before->stage, m_unit, symbol) : -1;
        const QString name = output >= 0 ? m_before->unit.symbol(output).name : symbol.name;
        if (isBlockInstance(m_unit, symbol)) {
            const Index storage = findToken(m_unit, symbol.firstToken, u"{") - 2;
            m_rewriter.replace(storage, "struct");
            m_rewriter.after(symbol.token - 1,
                             QString("; %1 %2").arg(m_unit.token(storage).text, symbol.type.name));
        }
        for (const Node& node : m_unit.nodes)
            if (node.symbol == index && name != symbol.name)
                m_rewriter.replace(node.token, name);
        if (name != symbol.name)
            m_rewriter.replace(symbol.token, name);
    }

    const StageSource& m_stage;
    const StageSource* m_before;
    const Unit& m_unit;
    Rewriter m_rewriter;
    std::map<Index, Type> m_conversions; ///< By node.
};

} // namespace

EsText esTextOf(const StageSource& stage, const StageSource* before)
{
    const Unit& unit = stage.unit;
    Rewrites rewrites = Lowering(stage, before).run();
    const auto isUsers = [&unit](Index token) { return unit.stream.isUsers(unit.token(token)); };
    EsText text{preamble + typeset(unit, rewrites, std::not_fn(isUsers)), typeset(unit, rewrites, isUsers)};

    for (Index token = 0; token < std::ssize(unit.stream.tokens); ++token)
        if (unit.token(token).kind == TokenKind::Directive)
            rewrites[token] = token == 0 ? "#version 300 es" : "";
    const auto firstCode = static_cast<Index>(
        std::ranges::find_if(unit.stream.tokens,
                             [](const Token& one) { return one.kind != TokenKind::Directive; }) -
        unit.stream.tokens.begin());
    rewrites.try_emplace(firstCode, unit.token(firstCode).text.toString())
        .first->second.prepend(QString(preamble).section('\n', 1, 1) + ' ');
    const DriverText placed(unit.stream, rewrites);
    for (const LogEntry& entry :
         parseCompilerLog(refusalOfReference(stage.stage, placed.text()), Severity::Error))
        if (entry.severity == Severity::Error)
            throw Failure(error(placed.locate(entry.line, 0, unit.stream),
                                "a web page cannot run this, since WebGL 2 does not have it: " +
                                    asWritten(entry.text).simplified(),
                                "export"));
    return text;
}

} // namespace lambent
