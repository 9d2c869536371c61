#pragma once

#include <QRect>

#include <glm/glm.hpp>

namespace lambent::test {

/// What the bare program needs in order to show what Lambent shows. Its file holds this, and then the sphere's
/// positions, normals and indices.
struct BareSetup {
    // On the screen.
    QRect window;
    QRect editor;
    QRect viewport;
    QRect slider;

    glm::mat4 view{1};
    glm::mat4 projection{1};
    glm::vec3 lightPosition{0};
    glm::vec3 lightColor{0};
    int vertices = 0;
    int indices = 0;
};

} // namespace lambent::test
