#pragma once

#include "passes/Recording.h"
#include "programs/Build.h"

#include <QJsonArray>

// How a web page's uniforms change from the values that were recorded. data/feeding.js reads these.

namespace lambent {

/// Says for each uniform how it follows the camera, the time and the mouse.
QJsonObject rulesFor(const glsl::ProgramSource& source, const Scene& scene);

/// The shader's own controls, and the lights and the material as far as it reads them.
QJsonArray slidersFor(const BuildReport& build, const Scene& scene, const Recording::Draw& model);

template <class Numbers>
QJsonArray jsonOf(const Numbers& numbers)
{
    QJsonArray list;
    for (const auto number : numbers)
        list.append(static_cast<double>(number));
    return list;
}

inline QJsonArray jsonOf(glm::vec3 vector)
{
    return {vector.x, vector.y, vector.z};
}

} // namespace lambent
