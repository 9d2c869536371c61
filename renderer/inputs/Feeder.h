#pragma once

#include "inputs/LightSlots.h"
#include "inputs/Objects.h"
#include "programs/Build.h"
#include "programs/ScenePrograms.h"
#include "scene/Pose.h"

namespace lambent {

/// Gives one program's own inputs what they are bound to, for one picture.
class Feeder {
public:
    /// All must outlive this.
    struct Context {
        const Snapshot& snapshot;
        View view;
        Textures& textures;
        const ProgramValues& values;
        QHash<QString, gl::Sampling>
            targets; ///< For each sampler that reads what a pass has drawn, by its name.
        /// That of a pass which looks from a light. A shader's light matrix must be the same.
        std::optional<Viewpoint> light;
    };

    /// `lights` come from placedLight().
    Feeder(const ProgramReport& build, const Context& context, std::span<const Light> lights,
           const Bounds& bounds);

    /// The library's uniforms that are the same for all objects, and the controls.
    gl::Inputs sceneInputs() const;
    /// Goes by the viewpoint and resolution that `inputs` has for the library.
    void feedPart(gl::Inputs& inputs, const glm::mat4& model, const DrawnMaterial& drawn) const;

    // For a shader that reads a shadow map of its own.
    const glsl::Input* shadowReader() const;
    const Viewpoint& lightViewpoint() const { return m_light; }
    void setShadowMap(gl::SharedTexture map) { m_shadowMap = std::move(map); }

private:
    gl::Sampling samplingFor(const glsl::Input& input, const glsl::Control& control, const gl::Inputs& inputs,
                             const DrawnMaterial& drawn) const;
    void feedPictureSizes(gl::Inputs& inputs) const;

    const ProgramReport& m_build;
    Context m_context;
    std::vector<Light> m_lights;
    LightSlots m_slots;
    int m_ambientShares = 0;
    /// The main program's `diffuseMap` and `normalMap` are the model's. Another's go on all that it draws.
    bool m_hasOwnMaps = false;
    Viewpoint m_light;
    gl::SharedTexture m_shadowMap;
    QHash<QString, gl::Sampling> m_chosen;
};

/// The lights that are on, placed at that time.
std::vector<Light> lightsAt(const Scene& scene, double time, bool withStatic = true);

} // namespace lambent
