#pragma once

#include "scene/Scene.h"

namespace lambent {

struct Preset {
    QString id;
    QString topic;
    QString title;
    QString description;
};

inline constexpr auto firstPreset = "phong";

/// The presets, in teaching order.
std::vector<Preset> listPresets();

/// The exercises of the built-in course. Their ids open as presets do.
std::vector<Preset> listExercises();

bool isPreset(const QString& id);
QString presetPath(const QString& id);
/// Its picture for the gallery, rendered by tools/pictures.
QString thumbnailPath(const QString& id);
Scene readPreset(const QString& id);

/// What New starts from, and what a lone shader or model opens in.
Scene starterScene();

} // namespace lambent
