#include "binding/Binder.h"

#include "binding/Clue.h"
#include "binding/Varyings.h"

namespace lambent::binding {
namespace {

using namespace glsl;
using enum Meaning;

/// By location, for an attribute whose name does not tell.
constexpr std::array usualAttributes{Position, Normal, TexCoord, Tangent, VertexColor, LightmapCoord};

bool hasValue(const Input& input, const UniformValues& values)
{
    return std::ranges::any_of(input.elements, [&](const Input::Element& element) {
        return element.control.valueIn(values).has_value();
    });
}

/// The library's uniforms are fed by their names. This only says with what.
Binding bindingOfLibrary(const Clue& clue)
{
    static const QHash<QString, Meaning> exact{
        {"modelMatrix", ModelMatrix},     {"viewMatrix", ViewMatrix},   {"projectionMatrix", Projection},
        {"normalMatrix", NormalMatrix},   {"lights.color", LightColor}, {"lights.cosInner", InnerCosine},
        {"lights.cosOuter", OuterCosine}, {"diffuseMap", DiffuseMap}};
    return {.meaning = exact.value(clue.input.name, clue.reading.meaning), .origin = Origin::Inferred};
}

void startByName(Clue& clue, Dialect dialect)
{
    const Input& input = clue.input;
    clue.conclude(clue.reading.meaning, clue.reading.isGuess);
    if (clue.meaning() == Mouse && dialect == Dialect::Sandbox && input.type.rows == 2)
        clue.conclude(MouseFraction, false);
    else if (clue.meaning() == Mouse && dialect == Dialect::Shadertoy)
        clue.conclude(MouseDrag, false);
    else if (clue.meaning() == Buffer && clue.reading.name.has("=double"))
        clue.binding().index = std::max(int{bufferCount} - 1 - clue.reading.name.number().value_or(0), 0);
    else if (clue.meaning() == Buffer)
        clue.binding().index = std::clamp(clue.reading.name.number().value_or(0), 0, int{bufferCount} - 1);
    else if (clue.means({SurfaceMap, Control}) && input.takes(Noise) &&
             (dialect == Dialect::BookOfShaders || dialect == Dialect::Shadertoy))
        clue.conclude(Noise, true);
}

/// Returns the meaning that Lambent's own convention gives an attribute.
std::optional<Meaning> conventionFor(const Input& input, int order)
{
    const auto location = static_cast<size_t>(input.layoutLocation.value_or(order));
    return location < usualAttributes.size() && input.takes(usualAttributes[location])
               ? std::optional(usualAttributes[location])
               : std::nullopt;
}

void placeAttributes(Clues& clues)
{
    int order = 0;
    for (Clue& clue : clues) {
        if (clue.input.kind != InputKind::Attribute)
            continue;
        const std::optional<Meaning> usual = conventionFor(clue.input, order++);
        if (!clue.isOpen || !usual || clue.input.fromDialect)
            continue;
        const bool ours = clue.input.besideLibrary || (clue.input.layoutLocation && clue.input.type.rows == 4);
        const auto hasIt = [&](const Clue& other) {
            return other.input.kind == InputKind::Attribute && other.meaning() == *usual;
        };
        if (clue.meaning() == SurfaceColor && usual == VertexColor && ours)
            clue.conclude(VertexColor, false);
        else if (clue.meaning() == Control && std::ranges::none_of(clues, hasIt))
            clue.conclude(*usual, !clue.input.besideLibrary && usual != Position);
        // Nothing is left to work out or to keep.
        if (clue.input.besideLibrary && clue.input.layoutLocation && clue.meaning() == usual) {
            clue.conclude(*usual, false);
            clue.isOpen = false;
        }
    }
}

Clues gatherClues(ProgramSource& program, const Bindings& kept, const UniformValues& values)
{
    Clues clues;
    for (Input& input : program.inputs) {
        Clue& clue = clues.emplace_back(Clue{input, readName(input), false});
        const auto old = kept.find(input.key());
        const bool fits = old != kept.end() && input.takes(old->second.meaning);
        // Hosts set a matrix whatever it starts as, and the library's names have always been fed.
        const bool staysControl =
            input.madeAsControl && input.type.columns == 1 && !input.path.startsWith(renamePrefix);
        const bool isChosen = fits && old->second.origin == Origin::Chosen;
        if (input.fromLibrary) {
            input.binding = bindingOfLibrary(clue);
        } else if (!isChosen && input.kind == InputKind::Uniform &&
                   (staysControl || (input.madeAsControl && input.fromDialect) || hasValue(input, values))) {
            clue.conclude(Control, false);
        } else if (fits) {
            input.binding = old->second;
        } else {
            clue.isOpen = true;
            startByName(clue, program.dialect);
        }
    }
    placeAttributes(clues);
    return clues;
}

Flow infer(const ProgramSource& program, Clues& clues)
{
    Flow flow = traceFlow(program);
    // A varying that a light is subtracted from is the position, whatever it is called.
    for (size_t i = 0; i < clues.size(); ++i) {
        const Clue& clue = clues[i];
        if (clue.isOpen && clue.isGuess() && clue.input.kind == InputKind::Varying &&
            clue.means({Control, ToCamera}) && flow.usages[i].isOffset) {
            clue.conclude(Position, true);
            flow = traceFlow(program);
            break;
        }
    }
    for (size_t i = 0; i < clues.size(); ++i)
        clues[i].usage = flow.usages[i];
    // Past this many, names alone decide, so that the time stays in proportion.
    constexpr size_t mostCompared = 512;
    while (clues.size() > mostCompared)
        clues.pop_back();
    inferMatrices(clues, flow.spaces);
    refineByUse(clues);
    // Whoever uses the library or an initializer is likely making a control, and wants no guesses.
    for (const Clue& clue : clues)
        if (clue.isOpen && clue.isGuess() && (clue.input.besideLibrary || clue.input.madeAsControl) &&
            clue.input.kind == InputKind::Uniform)
            clue.conclude(clue.meaning() == NormalMap ? NormalMap : Control, false);
    groupLights(clues);
    shareOut(clues);
    inferSpaces(clues, flow.spaces);
    return flow;
}

/// Empty where the usual start will do. `colors` counts those that must differ from the material's and each
/// other.
std::vector<double> startOf(const Input& input, bool hasDiffuse, size_t& colors)
{
    constexpr std::array<std::array<double, 3>, 3> palette{
        {{0.2, 0.4, 0.9}, {0.95, 0.85, 0.4}, {0.3, 0.75, 0.4}}};
    if (input.madeAsControl || input.besideLibrary || input.type.columns > 1)
        return {};
    const Reading reading = readName(input);
    if (!hasDiffuse || reading.meaning != Diffuse || input.type.rows < 3 || !input.isRead)
        return reading.start;
    const auto& color = palette[colors++ % palette.size()];
    return {color.begin(), color.end()};
}

void makeControls(ProgramSource& program)
{
    const bool hasDiffuse = std::ranges::any_of(
        program.inputs, [](const Input& input) { return input.isRead && input.binding.meaning == Diffuse; });
    size_t colors = 0;
    for (Input& input : program.inputs) {
        const bool picture = input.type.name == "sampler2D" && !input.name.startsWith("lambent");
        const bool number = input.type.isNumeric() && input.binding.meaning == Control && !input.fromLibrary &&
                            input.kind != InputKind::Varying;
        const std::vector<double> start = number ? startOf(input, hasDiffuse, colors) : std::vector<double>();
        for (Input::Element& element : input.elements) {
            glsl::Control& control = element.control;
            if (start.size() == 1)
                control.initial.assign(control.initial.size(),
                                       input.type.isWhole() ? std::ceil(start[0]) : start[0]);
            else
                std::copy_n(start.begin(), std::min(start.size(), control.initial.size()),
                            control.initial.begin());
            if (picture || number)
                program.controls.push_back(control);
        }
    }
}

} // namespace

Findings bind(ProgramSource& program, const Bindings& kept, const UniformValues& values)
{
    addUnfedVaryings(program);
    Clues clues = gatherClues(program, kept, values);
    const bool supplies = std::ranges::count(program.inputs, InputKind::Varying, &Input::kind) > 0;
    Findings findings;
    if (supplies || std::ranges::any_of(clues, &Clue::isOpen)) {
        const Flow flow = infer(program, clues);
        if (supplies)
            supplyVaryings(program, flow);
        // What does not reach the picture yet is still being written, and has not shown what it is for.
        for (const Clue& clue : clues)
            if (clue.isOpen && clue.usage.isLive)
                findings[clue.input.key()] = {clue.binding(), kept.contains(clue.input.key())};
    }
    makeControls(program);
    program.reads = program.findAllReads();
    return findings;
}

Diagnostics findUnbound(const ProgramSource& program, const UniformValues& values,
                        const QSet<QString>& pictures)
{
    constexpr size_t mostWarnings = 50;
    Diagnostics found;
    for (const Input& input : program.inputs) {
        const glsl::Control& first = input.elements.front().control;
        const Meaning meaning = input.binding.meaning;
        if (input.isRead && first.isSampler() && input.type.name != "sampler2D" &&
            pictures.contains(first.name))
            found.push_back(warning(
                {program.paths[input.stage]},
                QString("the picture on '%1' is not used, because only a sampler2D takes one, and this is a %2")
                    .arg(input.name, input.type.name),
                "unbound"));
        if (!input.isRead || input.besideLibrary || input.kind == InputKind::Varying ||
            input.binding.origin == Origin::Chosen || found.size() >= mostWarnings)
            continue;
        QString text;
        if (meaning == Noise && !pictures.contains(first.name))
            text = "'%1' has no picture, so it reads noise. Put one on it in the Shader panel";
        else if (meaning != Control || input.binding.origin != Origin::Guessed || hasValue(input, values) ||
                 pictures.contains(first.name))
            continue;
        else if (first.isSampler())
            text = "Lambent cannot tell what '%1' stands for, so it reads white";
        else
            text = "Lambent cannot tell what '%1' stands for, so it is a control that starts " +
                   (first.color                         ? "as a plain color"
                    : input.type.columns > 1            ? "as the identity"
                    : input.type.base == BaseType::Bool ? "switched off"
                                                        : "at " + QString::number(first.initial[0])) +
                   ". Set it in the Shader panel, or bind it in the Bindings panel";
        found.push_back(warning(input.fromDialect ? Location{program.paths[input.stage]} : input.location,
                                text.arg(input.name), "unbound"));
    }
    return program.withoutAllowed(found);
}

} // namespace lambent::binding
