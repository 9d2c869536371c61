#include "binding/Varyings.h"

#include "syntax/StageInterface.h"

#include <set>

namespace lambent::binding {
namespace {

using namespace glsl;
using enum Meaning;

std::vector<const Symbol*> unfedVariables(const ProgramSource& program)
{
    const Unit& unit = program.stages[Stage::Fragment]->unit;
    const StageSource& before = program.lastBeforeFragment();
    // Two shaders that were not written for each other may share a name by chance.
    const bool strangers = before.unit.stream.usesLibrary() != unit.stream.usesLibrary();
    std::vector<const Symbol*> unfed;
    for (const Index index : inputsOf(unit)) {
        const Symbol& input = unit.symbol(index);
        const Index output = outputFor(before.unit, before.stage, unit, input);
        const bool fed =
            output >= 0 &&
            (!strangers || (toString(before.unit.symbol(output).type) == toString(input.type) &&
                            locationOf(before.unit, before.unit.symbol(output)) == locationOf(unit, input)));
        if (!fed && !input.name.startsWith("gl_") && (!input.inBlock || isBlockInstance(unit, input)) &&
            before.unit.stumbles.empty())
            unfed.push_back(&input);
    }
    return unfed;
}

QString cast(const QString& expression, int from, int to, bool isPoint)
{
    constexpr std::array<const char*, 3> padding{"", ", 0.0", ", 0.0, 0.0"};
    if (from >= to)
        return QString("vec%1(%2)").arg(to).arg(expression);
    const bool hasW = to == 4;
    return QString("vec%1(%2%3%4)")
        .arg(to)
        .arg(expression, padding[static_cast<size_t>(std::min(to, 3) - from)],
             !hasW     ? ""
             : isPoint ? ", 1.0"
                       : ", 0.0");
}

/// Writes the expression for an input, and collects what that reads.
class Supplier {
public:
    explicit Supplier(const Flow& flow) : m_flow(flow) {}

    QString expressionFor(const Input& input)
    {
        m_missing.clear();
        const Meaning meaning = input.binding.meaning;
        const Space space = input.binding.space;
        const int rows = input.type.rows;
        switch (meaning) {
        case TexCoord:
        case LightmapCoord:
            return cast(offered(meaning) + ".xy", 2, rows, true);
        case VertexColor:
        case SurfaceColor:
            return cast(color(meaning == SurfaceColor), 3, rows, true);
        case TangentFrame:
            return toString(input.type) + QString("(mat3(%1, %2, %3))")
                                              .arg(fromWorld(inWorld(Tangent), space, false),
                                                   fromWorld(inWorld(Bitangent), space, false),
                                                   fromWorld(inWorld(Normal), space, false));
        default:
            break;
        }
        const bool isPoint = meaning == Position || meaning == LightPosition || meaning == CameraPosition;
        const QString vector = fromWorld(inWorld(meaning), space, isPoint);
        return meaning == Tangent && rows == 4 ? QString("vec4(%1, %2)").arg(vector, handedness())
                                               : cast(vector, 3, rows, isPoint);
    }

    /// What the last expression would need of the stage before.
    const QString& missing() const { return m_missing; }
    const std::set<const Offer*>& used() const { return m_used; }

private:
    const Offer* find(Meaning meaning) const
    {
        const auto found = std::ranges::find_if(m_flow.offers, [&](const Offer& offer) {
            const auto space = m_flow.spaces.spaceOf(offer.space);
            return offer.meaning == meaning && space != Space::Clip && space != Space::Tangent &&
                   (offer.type.rows >= 3 || meaning == TexCoord || meaning == LightmapCoord);
        });
        return found != m_flow.offers.end() ? &*found : nullptr;
    }

    QString offered(Meaning meaning)
    {
        const Offer* offer = find(meaning);
        if (offer)
            m_used.insert(offer);
        else if (m_missing.isEmpty())
            m_missing = QString(infoOf(meaning).label).toLower();
        return offer ? offer->name : QString();
    }

    QString color(bool ofMaterial)
    {
        if (find(SurfaceColor))
            return offered(SurfaceColor) + ".rgb";
        return (find(VertexColor) ? offered(VertexColor) + ".rgb" : "vec3(1.0)") +
               (ofMaterial ? QString(" * ") + suppliedDiffuse : QString());
    }

    QString handedness()
    {
        return find(Tangent) && find(Tangent)->type.rows == 4 ? offered(Tangent) + ".w" : "1.0";
    }

    QString inWorld(Meaning meaning)
    {
        QString eye = QString("inverse(%1)[3].xyz").arg(suppliedView);
        switch (meaning) {
        case CameraPosition:
            return eye;
        case ToCamera:
            return QString("(%1 - %2)").arg(eye, inWorld(Position));
        case LightPosition:
            return QString(suppliedLight) + ".xyz";
        case ToLight:
            return QString("(%1.xyz - %1.w * %2)").arg(suppliedLight, inWorld(Position));
        case Bitangent:
            return QString("(cross(%1, %2) * %3)").arg(inWorld(Normal), inWorld(Tangent), handedness());
        default:
            break;
        }
        const QString vector = offered(meaning) + ".xyz";
        const Space space =
            find(meaning) ? m_flow.spaces.spaceOf(find(meaning)->space).value_or(Space::World) : Space::World;
        const QString matrix = space == Space::View ? QString("inverse(%1)").arg(suppliedView) : suppliedModel;
        const QString moved =
            space == Space::World
                ? vector
                : QString("(%1 * vec4(%2, %3)).xyz").arg(matrix, vector, meaning == Position ? "1.0" : "0.0");
        return meaning == Position ? moved : "normalize(" + moved + ')';
    }

    QString fromWorld(const QString& vector, Space space, bool isPoint)
    {
        if (space == Space::World)
            return vector;
        if (space == Space::Tangent)
            return QString("(%1 * mat3(%2, %3, %4))")
                .arg(vector, inWorld(Tangent), inWorld(Bitangent), inWorld(Normal));
        const QString matrix = space == Space::View ? suppliedView : QString("inverse(%1)").arg(suppliedModel);
        return QString("(%1 * vec4(%2, %3)).xyz").arg(matrix, vector, isPoint ? "1.0" : "0.0");
    }

    const Flow& m_flow;
    std::set<const Offer*> m_used;
    QString m_missing;
};

/// `flat in vec3 a, b;` loses its qualifiers, and a block becomes a struct.
void makePlain(StageSource& fragment, const Symbol& variable)
{
    const Unit& unit = fragment.unit;
    Index end = variable.typeToken;
    if (variable.inBlock)
        for (end = variable.firstToken; !unit.token(end + 1).is(u"{");)
            ++end;
    for (Index token = variable.firstToken; token < end; ++token)
        fragment.renames[token] = token == variable.firstToken && variable.inBlock ? "struct" : "";
}

} // namespace

void addUnfedVaryings(ProgramSource& program)
{
    if (program.isCompute())
        return;
    const Unit& unit = program.stages[Stage::Fragment]->unit;
    const std::vector<const Symbol*> unfed = unfedVariables(program);
    const Reads reads = unfed.empty() ? Reads() : findReads(unit);
    for (const Symbol* variable : unfed) {
        for (Input& input : inputsFrom(unit, *variable, Stage::Fragment, InputKind::Varying)) {
            input.isRead = reads.inputs.contains(input.path);
            program.inputs.push_back(std::move(input));
        }
    }
}

void supplyVaryings(ProgramSource& program, const Flow& flow)
{
    StageSource& fragment = *program.stages[Stage::Fragment];
    const StageSource& before = program.lastBeforeFragment();
    const Unit& unit = fragment.unit;
    const std::vector<const Symbol*> unfed = unfedVariables(program);
    const bool sound = !hasErrors(program.diagnostics) && unit.stumbles.empty();

    // Our own declaration of an output needs its name, and one that shares a declaration loses its qualifiers
    // too.
    QSet<QString> taken;
    std::vector<const Symbol*> plain = unfed;
    for (const Symbol* variable : unfed)
        makePlain(fragment, *variable);
    for (const Symbol& symbol : unit.symbols) {
        const bool shares = std::ranges::count(unfed, symbol.firstToken, &Symbol::firstToken) > 0;
        if (symbol.global && (symbol.storage != Storage::In || shares))
            taken << symbol.name;
        if (symbol.global && symbol.storage == Storage::In && shares && std::ranges::count(unfed, &symbol) == 0)
            plain.push_back(&symbol);
    }

    Supplier supplier(flow);
    std::map<QString, QString> needed; // The type of each output that is read.
    std::vector<std::pair<QString, QString>> assignments;
    for (const Input& input : program.inputs) {
        if (input.kind != InputKind::Varying || !input.isRead)
            continue;
        const bool understood = input.binding.meaning != Control;
        const QString expression = understood ? supplier.expressionFor(input) : QString();
        if (understood && supplier.missing().isEmpty()) {
            for (const Input::Element& element : input.elements)
                assignments.emplace_back(input.parentTypes.isEmpty() ? element.control.glName : input.path,
                                         expression);
        } else if (sound) {
            const QString reason = understood ? "it needs the " + supplier.missing() + ", and " : QString();
            program.diagnostics.push_back(
                unfedInput(input.location, input.name, reason, before.unit, before.stage));
        }
    }
    for (const Offer* offer : supplier.used())
        needed[offer->name] = toString(offer->type);
    for (const Symbol* variable : std::span(plain).subspan(unfed.size())) {
        needed[variable->name] = toString(variable->type);
        assignments.emplace_back(variable->name, variable->name);
    }

    QString code = QString("uniform mat4 %1, %2; uniform vec4 %3; uniform vec3 %4;")
                       .arg(suppliedModel, suppliedView, suppliedLight, suppliedDiffuse);
    for (const auto& [name, type] : needed) {
        const bool declared =
            !taken.contains(name) && std::ranges::any_of(inputsOf(unit), [&, wanted = name](Index input) {
                const Symbol& symbol = unit.symbol(input);
                return symbol.name == wanted || infoOf(before.stage).outputPrefix + symbol.name == wanted;
            });
        code += declared ? QString() : QString("in %1 %2;").arg(type, name);
    }
    QSet<Index> members;
    for (const Struct& structure : unit.structs)
        for (const Struct::Member& member : structure.members)
            members << member.token;
    const auto clashes = [&](const QString& name) { return taken.contains(name) && needed.contains(name); };
    for (Index token = 0; token < std::ssize(unit.stream.tokens); ++token)
        if (const QString name = unit.token(token).text.toString();
            clashes(name) && !members.contains(token) && !(token > 0 && unit.token(token - 1).is(u".")))
            fragment.renames[token] = renamePrefix + name;
    for (Input& input : program.inputs)
        if (input.kind == InputKind::Uniform && input.stage == Stage::Fragment && clashes(input.path))
            for (Input::Element& element : input.elements)
                element.control.glName.prepend(renamePrefix);
    code += "void lambentSupply() {";
    for (const auto& [target, expression] : assignments)
        code +=
            (clashes(target.section('[', 0, 0)) ? renamePrefix + target : target) + " = " + expression + ';';
    fragment.supply = assignments.empty() ? QString() : code + '}';
}

} // namespace lambent::binding
