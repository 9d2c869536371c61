#pragma once

#include "passes/Renderer.h"

// Makes a scene fit a shader that was written for another host.

namespace lambent {

/// Whether its colors are worked out without Lambent's library.
bool isForeign(const glsl::ProgramSource& program);

/// How a shader has come into its scene, which tells how much of the scene is the user's.
enum class Arrival { Alone, Pasted, NewVersion };

/// Gives the scene a light of each kind that the shader reads, and shows its output as its own host would.
void fitScene(Scene& scene, const glsl::ProgramSource& program, Arrival arrival);

/// The scene's lights, stronger, weaker or farther off if the shader would draw black or washed out under them.
/// That is found by drawing a few small pictures, since no rule tells what a shader's constants come to.
std::vector<Light> fitLights(Renderer& renderer, const Build& build, const Snapshot& snapshot, Arrival arrival,
                             const Slicing& slicing = {});

} // namespace lambent
