#include "binding/Clue.h"

namespace lambent::binding {
namespace {

using enum Space;
using Evidence = SpaceSolver::Evidence;

struct Route {
    std::optional<Space> from;
    std::optional<Space> to;

    bool operator==(const Route&) const = default;
};

constexpr auto routes =
    std::to_array<std::pair<Meaning, Route>>({{Meaning::ModelMatrix, {Model, World}},
                                              {Meaning::ModelView, {Model, View}},
                                              {Meaning::ModelViewProjection, {Model, Clip}},
                                              {Meaning::ViewMatrix, {World, View}},
                                              {Meaning::ViewProjection, {World, Clip}},
                                              {Meaning::Projection, {View, Clip}},
                                              {Meaning::InverseModel, {World, Model}},
                                              {Meaning::InverseModelView, {View, Model}},
                                              {Meaning::InverseModelViewProjection, {Clip, Model}},
                                              {Meaning::InverseView, {View, World}},
                                              {Meaning::InverseViewProjection, {Clip, World}},
                                              {Meaning::InverseProjection, {Clip, View}}});

/// The spaces that words name, from the model's to the screen's. "MVP" names three.
QList<Space> spacesIn(std::span<const QSet<QString>> words)
{
    QSet<QString> ideas;
    for (const QSet<QString>& word : words)
        ideas += word;
    QString letters;
    for (const QString& idea : std::as_const(ideas))
        if (std::ranges::all_of(idea, [](QChar c) { return QStringView(u"=umwvp").contains(c); }))
            letters += idea;

    QList<Space> spelledOut;
    QList<Space> abbreviated;
    for (const auto& [idea, letter, space] :
         {std::tuple("model", 'm', Model), {"world", 'w', World}, {"view", 'v', View}, {"clip", 'p', Clip}}) {
        if (ideas.contains(idea))
            spelledOut << space;
        if (letters.contains(letter))
            abbreviated << space;
    }
    return spelledOut.isEmpty() ? abbreviated : spelledOut; // In mView, the m is only a prefix.
}

bool isForNormals(const Name& name)
{
    return name.has("normal") || name.has("=n") || (name.has("inverse") && name.has("transpose"));
}

Route routeNamed(const Name& name)
{
    const std::span words(name.words());
    const auto link = std::ranges::find_if(
        words, [](const QSet<QString>& ideas) { return ideas.contains("to") || ideas.contains("from"); });
    const auto only = [](const QList<Space>& spaces) {
        return spaces.isEmpty() ? std::nullopt : std::optional(spaces.last());
    };
    Route route;
    if (link != words.end()) {
        route = {only(spacesIn({words.begin(), link})), only(spacesIn({link, words.end()}))};
        if (link->contains("from"))
            std::swap(route.from, route.to);
    } else if (const QList<Space> spaces = spacesIn(words); !spaces.isEmpty()) {
        // A matrix is named after the space that it leads into; the model's, also after the one that it leaves.
        route = {spaces.first() == Clip   ? View
                 : spaces.first() == View ? World
                                          : Model,
                 spaces.last() == Model ? World : spaces.last()};
    }
    if (name.has("inverse") && !name.has("transpose"))
        std::swap(route.from, route.to);
    return route;
}

Route routeOf(const Binding& binding)
{
    if (binding.meaning == Meaning::NormalMatrix)
        return {Model, binding.space};
    if (binding.meaning == Meaning::LightMatrix || binding.meaning == Meaning::ShadowMatrix ||
        binding.meaning == Meaning::LightView)
        return {binding.space, {}};
    const auto found = std::ranges::find(routes, binding.meaning, &std::pair<Meaning, Route>::first);
    return found != routes.end() ? found->second : Route();
}

bool isOfLight(const Clue& clue)
{
    const Name& name = clue.reading.name;
    return name.has("light") || name.has("shadow") || name.has("depth") ||
           (clue.usage.findsShadow && !routeNamed(name).to);
}

/// A matrix, with its two ends the way that the host means them.
struct Matrix {
    Clue& clue;
    SpaceSolver::Variable from;
    SpaceSolver::Variable to;
    Route named;
    bool isOfLight;
};

std::vector<Matrix> matricesOf(Clues& clues)
{
    const bool rowVectors = std::ranges::any_of(
        clues, [](const Clue& clue) { return clue.usage.placesRows && !clue.usage.standsLeft; });
    std::vector<Matrix> matrices;
    for (Clue& clue : clues) {
        if (!clue.input.takes(Meaning::Identity) && clue.meaning() != Meaning::TangentFrame)
            continue;
        const Name& name = clue.reading.name;
        if (clue.isOpen)
            clue.binding().transposed = (rowVectors && clue.usage.standsRight && !clue.usage.standsLeft) ||
                                        (name.has("transpose") && !name.has("inverse"));
        Matrix matrix{clue, clue.usage.space, clue.usage.resultSpace,
                      clue.isOpen ? routeNamed(name) : routeOf(clue.binding()), clue.isOpen && isOfLight(clue)};
        if (clue.binding().transposed)
            std::swap(matrix.from, matrix.to);
        if (clue.meaning() == Meaning::TangentFrame)
            matrix.named = {Tangent, {}};
        else if (clue.isOpen && clue.input.fromDialect && isForNormals(name))
            matrix.named = {Model, View};
        else if (matrix.isOfLight)
            matrix.named = {};
        matrices.push_back(matrix);
    }
    return matrices;
}

void labelByNames(const std::vector<Matrix>& matrices, SpaceSolver& spaces)
{
    const auto label = [&](const std::function<bool(const Matrix&)>& applies) {
        for (const Matrix& matrix : matrices) {
            if (applies(matrix) && matrix.named.to)
                spaces.label(matrix.to, *matrix.named.to);
            if (applies(matrix) && matrix.named.from)
                spaces.label(matrix.from, *matrix.named.from);
        }
    };
    label([](const Matrix& matrix) { return !matrix.clue.isOpen; });
    // In `projection * model * position`, the model's matrix has to hold the camera too.
    label([](const Matrix& matrix) { return matrix.named.to == Clip; });
    label([](const Matrix& matrix) {
        return !isForNormals(matrix.clue.reading.name) || matrix.clue.input.fromDialect;
    });

    // Nameless ones, by their place on the way to the screen.
    const auto moves = [](const Matrix& matrix) { return matrix.clue.usage.movesPoints && !matrix.isOfLight; };
    constexpr int longestChain = 6;
    for (int link = 0; link < longestChain; ++link)
        for (const Matrix& matrix : matrices)
            if (moves(matrix) && spaces.spaceOf(matrix.to) == Model && !matrix.named.from)
                spaces.label(matrix.from, Model);
    for (const Matrix& matrix : matrices)
        if (moves(matrix) && spaces.spaceOf(matrix.to) == Clip)
            spaces.label(matrix.from, View);
    for (const Matrix& matrix : matrices)
        if (moves(matrix) && (spaces.spaceOf(matrix.from) == Model || spaces.spaceOf(matrix.from) == World) &&
            !matrix.clue.reading.name.has("texture"))
            spaces.label(matrix.to, World);
}

void concludeLightMatrix(const Matrix& matrix, const std::vector<Matrix>& all, const SpaceSolver& spaces)
{
    const Clue& clue = matrix.clue;
    const bool follows = std::ranges::any_of(all, [&](const Matrix& other) {
        return other.isOfLight && &other != &matrix && spaces.areSame(other.to, matrix.from);
    });
    const bool biased =
        clue.reading.name.has("bias") ||
        (!clue.usage.isHalved && spaces.spaceOf(matrix.to) != Clip && !clue.reading.name.has("light"));
    const bool projected = spaces.spaceOf(matrix.to) == View;
    clue.conclude(follows     ? Meaning::Identity
                  : projected ? Meaning::LightView
                  : biased    ? Meaning::ShadowMatrix
                              : Meaning::LightMatrix,
                  false);
    clue.binding().space = spaces.spaceOf(matrix.from).value_or(World);
}

void conclude(const Matrix& matrix, const SpaceSolver& spaces)
{
    const Clue& clue = matrix.clue;
    const Name& name = clue.reading.name;
    const bool named = matrix.named.from || matrix.named.to;
    const auto end = [&](SpaceSolver::Variable variable, std::optional<Space> byName) {
        return spaces.spaceOf(variable) ? spaces.spaceOf(variable) : byName;
    };
    const Route route{end(matrix.from, matrix.named.from), end(matrix.to, matrix.named.to)};
    const auto found = std::ranges::find(routes, route, &std::pair<Meaning, Route>::second);
    if (route.from.value_or(Model) == Model &&
        (isForNormals(name) || (!named && clue.usage.movesNormals && !clue.usage.movesPoints)))
        clue.conclude(Meaning::NormalMatrix, !isForNormals(name));
    else if (name.has("texture") || name.has("uv"))
        clue.conclude(Meaning::Identity, false);
    else if (found != routes.end())
        clue.conclude(found->first, !named && route != Route{Model, Clip});
}

std::optional<Space> spaceNamed(const Clue& clue)
{
    const Name& name = clue.reading.name;
    const bool ofCamera = clue.means({Meaning::CameraPosition, Meaning::CameraToward, Meaning::ToCamera});
    if (name.has("tangent") && clue.input.kind == glsl::InputKind::Varying &&
        !clue.means({Meaning::Tangent, Meaning::TangentFrame}))
        return Tangent;
    if (name.has("view") && (!ofCamera || name.has("=space")) && !name.has("world"))
        return View;
    if (name.has("world") || (name.has("model") && clue.meaning() == Meaning::NormalMatrix))
        return World;
    return name.has("model") ? std::optional(Model) : std::nullopt;
}

/// For what has no evidence of its own: the space that the rest of the lighting is done in.
Space usualSpace(const Clues& clues, const SpaceSolver& spaces)
{
    for (const Clue& clue : clues) {
        const auto space = spaces.spaceOf(clue.usage.space);
        if (clue.input.isInSpace() && clue.input.type.columns == 1 && !clue.input.fromLibrary &&
            (space == World || space == View))
            return *space;
    }
    const auto any = [&](std::initializer_list<Meaning> meanings) {
        return std::ranges::any_of(clues,
                                   [&](const Clue& clue) { return clue.input.isRead && clue.means(meanings); });
    };
    if (std::ranges::any_of(clues, [](const Clue& clue) {
            return clue.input.fromDialect && clue.input.isInSpace() &&
                   clue.meaning() != Meaning::CameraPosition;
        }))
        return View;
    return !any({Meaning::ModelMatrix, Meaning::CameraPosition}) &&
                   any({Meaning::ModelView, Meaning::ModelViewProjection})
               ? View
               : World;
}

} // namespace

void inferMatrices(Clues& clues, SpaceSolver& spaces)
{
    const std::vector<Matrix> matrices = matricesOf(clues);
    spaces.apply(Evidence::Transformed);
    labelByNames(matrices, spaces);
    for (const Clue& clue : clues)
        if (!clue.isOpen && clue.input.isInSpace() && clue.input.type.columns == 1)
            spaces.label(clue.usage.space, clue.binding().space);
    spaces.apply(Evidence::Added);
    spaces.apply(Evidence::Compared);
    for (const Matrix& matrix : matrices) {
        if (matrix.isOfLight)
            concludeLightMatrix(matrix, matrices, spaces);
        else if (matrix.clue.isOpen && matrix.clue.input.kind != glsl::InputKind::Varying)
            conclude(matrix, spaces);
    }
}

void inferSpaces(Clues& clues, SpaceSolver& spaces)
{
    std::vector<std::pair<const Clue*, SpaceSolver::Variable>> open;
    for (const Clue& clue : clues) {
        if (!clue.isOpen || !clue.input.isInSpace() ||
            clue.means({Meaning::LightMatrix, Meaning::ShadowMatrix, Meaning::LightView}))
            continue;
        const bool gives = clue.input.type.columns > 1 && !clue.binding().transposed;
        open.emplace_back(&clue, gives ? clue.usage.resultSpace : clue.usage.space);
    }
    for (const auto& [clue, variable] : open)
        if (clue->usage.standsForEye) // Only there is the eye at the origin.
            spaces.label(variable, View);
    for (const auto& [clue, variable] : open)
        if (const auto space = spaceNamed(*clue))
            spaces.label(variable, *space);

    const Space usual = usualSpace(clues, spaces);
    for (const auto& [clue, variable] : open) {
        const std::optional<Space> space = spaces.spaceOf(variable);
        const bool possible =
            space && space != Clip && (space != Tangent || clue->input.kind == glsl::InputKind::Varying);
        clue->binding().space = possible ? *space : spaceNamed(*clue).value_or(usual);
    }
}

} // namespace lambent::binding
