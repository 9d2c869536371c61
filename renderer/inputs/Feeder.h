#pragma once

#include "inputs/LightSlots.h"
#include "inputs/Objects.h"
#include "programs/Build.h"
#include "programs/ScenePrograms.h"

namespace lambent {

/// Gives one program's own inputs what they are bound to, for one picture.
class Feeder {
public:
    /// All must outlive this.
    struct Context {
        const Snapshot& snapshot;
        const View& view;
        Textures& textures;
        const ProgramValues& values;
        QHash<QString, gl::Sampling>
            targets; ///< For each sampler that reads what a pass has drawn, by its name.
    };

    /// `lights` come from placedLight().
    Feeder(const ProgramReport& build, const Context& context, std::span<const Light> lights,
           const Bounds& bounds);

    /// The library's uniforms that are the same for all objects, and the controls.
    gl::Inputs sceneInputs() const;
    /// Goes by the viewpoint and resolution that `inputs` has for the library.
    void feedPart(gl::Inputs& inputs, const glm::mat4& model, const Object::Look& look) const;

    // For a shader that reads a shadow map of its own.
    const glsl::Input* shadowReader() const;
    const glm::mat4& lightView() const { return m_lightView; }
    const glm::mat4& lightProjection() const { return m_lightProjection; }
    void setShadowMap(gl::SharedTexture map) { m_shadowMap = std::move(map); }

private:
    gl::Sampling samplingFor(const glsl::Input& input, const glsl::Control& control, const gl::Inputs& inputs,
                             const Object::Look& look) const;
    void feedPictureSizes(gl::Inputs& inputs) const;

    const ProgramReport& m_build;
    Context m_context;
    std::vector<Light> m_lights;
    LightSlots m_slots;
    int m_ambientShares = 0;
    glm::mat4 m_lightView{1};
    glm::mat4 m_lightProjection{1};
    gl::SharedTexture m_shadowMap;
    QHash<QString, gl::Sampling> m_chosen;
};

/// The lights that are on, placed at that time.
std::vector<Light> lightsAt(const Scene& scene, double time, bool withStatic = true);

} // namespace lambent
