#pragma once

#include "scene/Scene.h"

// Where a scene keeps its programs.

namespace lambent {

inline constexpr int floorIndex = -1;

/// One place that can hold a program.
struct ProgramPlace {
    /// It stays the same while passes are reordered: "main", "floor", "props.0", "model.materials.Visor" or
    /// "passes.bloom".
    QString name;
    QString path;              ///< What goes before its keys in the scene, such as "passes.2.".
    std::optional<int> object; ///< The object that it draws, numbered as `objectIndex` does.
    QString material;          ///< If this is set, it draws only that object's parts with this material.
    std::optional<size_t> pass;
};

/// "model", "props.0" or "floor".
QString keyOfObject(int object);
QString programNameOf(const Pass& pass);
QString programNameOf(int object, const QString& material = {});
/// For a list in the window: "Main", "Prop 1", "Model: Visor" or "Pass: bloom".
QString titleOf(const ProgramPlace& place);

/// Calls `visit(place, program)` for every place, with or without shaders. The main program is first.
template <class SceneType, class Visit>
void forEachProgram(SceneType& scene, Visit visit)
{
    using ProgramType = std::conditional_t<std::is_const_v<SceneType>, const Program, Program>;
    const auto visitObject = [&visit](int object, const QString& material, ProgramType& program) {
        const QString name = programNameOf(object, material);
        visit(ProgramPlace{name, name + '.', object, material}, program);
    };
    visit(ProgramPlace{mainName}, static_cast<ProgramType&>(scene));
    for (auto& [material, own] : scene.model.materials)
        visitObject(0, material, own.program);
    for (int object = 1; auto& prop : scene.props) {
        visitObject(object, {}, prop.program);
        for (auto& [material, own] : prop.model.materials)
            visitObject(object, material, own.program);
        ++object;
    }
    visitObject(floorIndex, {}, scene.floorProgram);
    for (size_t index = 0; index < scene.passes.size(); ++index)
        visit(ProgramPlace{.name = programNameOf(scene.passes[index]),
                           .path = QString("passes.%1.").arg(index),
                           .pass = index},
              scene.passes[index].program);
}

// These give nothing if the scene has no such place.
Program* findProgram(Scene& scene, const QString& name);
const Program* findProgram(const Scene& scene, const QString& name);
std::optional<ProgramPlace> findPlace(const Scene& scene, const QString& name);

/// The places whose programs draw something: the main one, and those with shaders that are switched on.
std::vector<ProgramPlace> placesInUse(const Scene& scene);

/// The file whose tab is in front on opening.
QString shownFileOf(const Scene& scene);

/// Whether it uses a key that the first version of the file format lacks.
bool needsSecondVersion(const Scene& scene);

/// What a sampler can read of the frame: the picture, its depth and the scene's targets.
QStringList targetNamesOf(const Scene& scene);

/// Whether anything is kept from one frame to the next, apart from a sketch's buffers.
bool keepsFrames(const Scene& scene);

/// Names the standard vertex shader in each program that only implies it.
void nameImpliedVertexShaders(Scene& scene);

/// Gives each program the shader files that it has in `from`.
void copyShaders(const Scene& from, Scene& to);

/// Takes the bindings that builds have inferred out of every program.
Scene withoutInferredBindings(Scene scene);

} // namespace lambent
