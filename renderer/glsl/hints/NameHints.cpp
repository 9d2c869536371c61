#include "dialects/Translation.h"
#include "hints/ErrorHints.h"
#include "syntax/BuiltIns.h"
#include "syntax/Spelling.h"
#include "syntax/StageInterface.h"

namespace lambent::glsl {
namespace {

constexpr size_t mostHints = 100;

/// GLSL's word for one from HLSL or C.
QString inGlsl(const QString& name)
{
    static const QHash<QString, QString> words{
        {"lerp", "mix"},          {"frac", "fract"},    {"fmod", "mod"},    {"atan2", "atan"},
        {"rsqrt", "inversesqrt"}, {"ddx", "dFdx"},      {"ddy", "dFdy"},    {"tex2D", "texture"},
        {"fabs", "abs"},          {"float2", "vec2"},   {"float3", "vec3"}, {"float4", "vec4"},
        {"float3x3", "mat3"},     {"float4x4", "mat4"}, {"int2", "ivec2"},  {"half2", "vec2"},
        {"half3", "vec3"},        {"half4", "vec4"},    {"fixed3", "vec3"}, {"fixed4", "vec4"}};
    return words.value(name);
}

const Symbol* globalNamed(const Unit& unit, const QString& name)
{
    const auto found = std::ranges::find_if(
        unit.symbols, [&](const Symbol& symbol) { return symbol.global && symbol.name == name; });
    return found != unit.symbols.end() ? &*found : nullptr;
}

class NameChecker {
public:
    NameChecker(const Unit& unit, Stage stage) : m_unit(unit), m_stage(stage) {}

    std::vector<ErrorHint> run()
    {
        for (const Symbol& symbol : m_unit.symbols)
            if (symbol.type.base == BaseType::Unknown && symbol.type.arraySize == 0 &&
                m_found.size() < mostHints)
                checkType(symbol);
        for (const Node& node : m_unit.nodes) {
            if (m_found.size() >= mostHints)
                break;
            if ((node.kind == NodeKind::Name || node.kind == NodeKind::Call) && node.symbol < 0)
                checkName(node);
            else if (node.kind == NodeKind::Member && !m_unit.isAt(node.token + 1, u"("))
                checkMember(node);
        }
        return m_found;
    }

private:
    void add(Index token, const QString& text, const QString& meant = {})
    {
        ErrorHint hint = hintAt(m_unit, token, text + didYouMean(meant));
        hint.cause = nameAt(m_unit, token);
        if (!meant.isEmpty() && !m_unit.token(token).fromMacro)
            hint.diagnostic.fix = {hint.cause, meant};
        m_found.push_back(hint);
    }

    /// The nearest declarations first.
    QStringList namesAt(Index token, bool callable) const
    {
        QStringList names;
        const auto fits = [callable](const Symbol& symbol) {
            return callable == (symbol.kind == SymbolKind::Function || symbol.kind == SymbolKind::Struct);
        };
        for (auto symbol = m_unit.symbols.rbegin(); symbol != m_unit.symbols.rend(); ++symbol)
            if (symbol->token < token && token < symbol->scopeEnd && fits(*symbol))
                names << asWritten(symbol->name);
        for (const MacroDefinition& macro : m_unit.stream.macros)
            names << macro.name.text.toString();
        for (const Symbol& symbol : builtIns().symbols)
            if (symbol.global && fits(symbol))
                names << symbol.name;
        return names + (callable ? everydayTypes() : QStringList{"true", "false"});
    }

    void checkType(const Symbol& symbol)
    {
        const QString& name = symbol.type.name;
        const Index token = symbol.token - 1;
        if (name.isEmpty() || !m_unit.isAt(token, name))
            return;
        QStringList types = everydayTypes();
        for (const Symbol& other : m_unit.symbols)
            if (other.kind == SymbolKind::Struct)
                types << other.name;
        if (!explainedByLibrary(token))
            add(token, QString("there is no type '%1'").arg(name),
                inGlsl(name).isEmpty() ? nearestName(name, types) : inGlsl(name));
    }

    bool explainedByLibrary(Index token)
    {
        const Symbol* symbol = globalNamed(wholeLibrary(), nameAt(m_unit, token));
        const QString file = symbol ? wholeLibrary().locate(symbol->token).file : QString();
        if (!symbol || m_unit.stream.files.contains(file))
            return false;
        add(token, QString("'%1' is not declared. For Lambent's, add #include <%2> above it")
                       .arg(symbol->name, displayPath(file)));
        m_found.back().cause = file;
        return true;
    }

    void checkName(const Node& node)
    {
        const QString name = nameAt(m_unit, node.token);
        const bool called = node.kind == NodeKind::Call;
        const Symbol* builtIn = globalNamed(builtIns(), name);
        const Symbol* own = declaredElsewhere(node.token);
        if (own && own->kind == SymbolKind::Function && own->token < node.token && called)
            return; // Its arguments are what is wrong.
        if (!called &&
            ((builtIn && builtIn->kind == SymbolKind::Function) || (own && own->kind == SymbolKind::Function)))
            add(node.token, QString("'%1' is a function, so it needs brackets: %1(...)").arg(name));
        else if (builtIn)
            checkAvailable(node.token, *builtIn);
        else if (own && own->token > node.token && (own->global || own->scopeEnd <= enclosingEnd(node.token)))
            add(node.token, QString("'%1' is used before it is declared, on line %2. Move that above this")
                                .arg(name)
                                .arg(m_unit.token(own->token).line));
        else if (own && own->token < node.token && own->scopeEnd > enclosingStart(node.token))
            add(node.token, QString("'%1' is declared on line %2 inside a block, and is gone after it. Declare "
                                    "it before that block")
                                .arg(name)
                                .arg(m_unit.token(own->token).line));
        else if (called && name == "saturate")
            add(node.token, "GLSL has no saturate(x). Write clamp(x, 0.0, 1.0)");
        else if (called && name == "mul")
            add(node.token, "GLSL has no mul(a, b). Write a * b");
        else if (const Type type = typeAssignedTo(node);
                 type.isNumeric() && nearestName(name, namesAt(node.token, false)).isEmpty())
            add(node.token, QString("'%1' is not declared. A new variable needs its type first: %2 %1%3")
                                .arg(name, toString(type),
                                     m_stage == Stage::Fragment && type.rows == 4 && !hasOutput()
                                         ? ", with out and above main() if it is the pixel's color"
                                         : ""));
        else if (!explainedByLibrary(node.token))
            add(node.token, QString(called ? "there is no function '%1'" : "'%1' is not declared").arg(name),
                called && !inGlsl(name).isEmpty() ? inGlsl(name)
                                                  : nearestName(name, namesAt(node.token, called)));
    }

    Type typeAssignedTo(const Node& name) const
    {
        const auto assignment = std::ranges::find(m_unit.nodes, name.token + 1, &Node::token);
        return assignment != m_unit.nodes.end() && m_unit.isAt(assignment->token, u"=") &&
                       assignment->kind == NodeKind::Binary
                   ? m_unit.node(assignment->children[1]).type
                   : Type();
    }

    bool hasOutput() const { return !outputsOf(m_unit).empty(); }

    /// The declaration of that name that is nearest to the token, in scope or not.
    const Symbol* declaredElsewhere(Index token) const
    {
        const Symbol* nearest = nullptr;
        for (const Symbol& symbol : m_unit.symbols)
            if (m_unit.token(token).is(symbol.name) &&
                (!nearest || std::abs(symbol.token - token) < std::abs(nearest->token - token)))
                nearest = &symbol;
        return nearest;
    }

    const Node* enclosingBody(Index token) const
    {
        for (const Symbol& symbol : m_unit.symbols)
            if (const Node* body = symbol.kind == SymbolKind::Function && symbol.value >= 0
                                       ? &m_unit.node(symbol.value)
                                       : nullptr;
                body && body->first <= token && token <= body->last)
                return body;
        return nullptr;
    }

    Index enclosingStart(Index token) const
    {
        return enclosingBody(token) ? enclosingBody(token)->first : token;
    }
    Index enclosingEnd(Index token) const
    {
        return enclosingBody(token) ? enclosingBody(token)->last + 1 : token;
    }

    void checkAvailable(Index token, const Symbol& builtIn)
    {
        constexpr int newest = 460;
        if (!isAvailable(builtIn, m_stage, newest))
            add(token, QString("a %1 shader has no '%2': it belongs to another stage")
                           .arg(infoOf(m_stage).name, builtIn.name));
        else if (!isAvailable(builtIn, m_stage, std::max(m_unit.stream.version, 330)))
            add(token, QString("'%1' needs a later #version than this shader has").arg(builtIn.name));
    }

    void checkMember(const Node& node)
    {
        const Type& owner = m_unit.node(node.children[0]).type;
        const QString name = nameAt(m_unit, node.token);
        if (owner.arraySize != 0 && owner.base != BaseType::Unknown) {
            add(node.token,
                QString("this is an array, so it has no '%1'. Choose an element first, as in [0].%1")
                    .arg(name));
        } else if (owner.base == BaseType::Struct) {
            QStringList members;
            for (const Struct::Member& member : m_unit.structOf(owner).members)
                members << member.name;
            const QString meant = nearestName(name, members);
            if (!members.contains(name))
                add(node.token,
                    QString("%1 has no member '%2'").arg(asWritten(owner.name), name) +
                        (meant.isEmpty() ? ". It has " + members.mid(0, 12).join(", ") : QString()),
                    meant);
        } else if (owner.isNumeric() && (owner.columns > 1 || owner.rows == 1)) {
            add(node.token, QString("%1 has no '.%2'").arg(withArticle(owner), name) +
                                (owner.columns > 1 ? ". Take a column with [0]" : ": it is a single number"));
        } else if (owner.isNumeric() && !isSwizzle(name, owner.rows)) {
            add(node.token, QString("%1 has no '.%2'. Choose up to four letters from '%3', or from '%4'")
                                .arg(withArticle(owner), name, QString("xyzw").left(owner.rows),
                                     QString("rgba").left(owner.rows)));
        }
    }

    const Unit& m_unit;
    Stage m_stage;
    std::vector<ErrorHint> m_found;
};

} // namespace

std::vector<ErrorHint> findNameHints(const Unit& unit, Stage stage)
{
    return NameChecker(unit, stage).run();
}

} // namespace lambent::glsl
