#pragma once

#include "binding/Usage.h"
#include "binding/Vocabulary.h"

namespace lambent::binding {

/// All that is known of one input while the bindings are worked out.
struct Clue {
    glsl::Input& input;
    Reading reading;
    /// False where the binding is already settled. It is then only evidence for the others.
    bool isOpen = true;
    Usage usage;

    Binding& binding() const { return input.binding; }
    Meaning meaning() const { return input.binding.meaning; }
    bool isGuess() const { return input.binding.origin == Origin::Guessed; }
    bool means(std::initializer_list<Meaning> meanings) const
    {
        return std::ranges::count(meanings, meaning()) > 0;
    }
    void conclude(Meaning meaning, bool guess) const
    {
        input.binding.meaning = meaning;
        input.binding.origin = guess ? Origin::Guessed : Origin::Inferred;
    }
};

using Clues = std::vector<Clue>;

// The steps, in order. Each changes only the open bindings.

/// Tells what each matrix takes where, and so labels the spaces. Matrices.cpp.
void inferMatrices(Clues& clues, SpaceSolver& spaces);
/// Corrects and completes what the names said by what the shader does. Refinements.cpp.
void refineByUse(Clues& clues);
/// Groups the inputs of each light, and gives each group a kind and a place. LightGroups.cpp.
void groupLights(Clues& clues);
/// Settles inputs that would count one thing twice. Refinements.cpp.
void shareOut(Clues& clues);
/// Matrices.cpp.
void inferSpaces(Clues& clues, SpaceSolver& spaces);

} // namespace lambent::binding
