#pragma once

#include "binding/SpaceSolver.h"
#include "linking/ProgramSource.h"

namespace lambent::binding {

/// What a program does with one input. Where it does several things, the first counts.
struct Usage {
    bool isLive = false; ///< It reaches the picture.

    // Of a vector, or of what a matrix takes and gives.
    SpaceSolver::Variable space = SpaceSolver::none;
    SpaceSolver::Variable resultSpace = SpaceSolver::none;

    bool isOffset = false;     ///< Another point is subtracted from it, or it from one.
    bool meetsSurface = false; ///< The other point is the surface's position.
    bool shines = false;       ///< Their difference is dotted with the normal.
    bool standsForEye = false; ///< It is negated by itself, as a position is in view space.
    bool testsW = false;
    /// `facings` has the sign with which it is dotted with the normal, for each kind of evidence. From the
    /// surest down: the product is used as light, is used so with a constant added, is merely there, or is with
    /// something that may be a normal.
    enum Evidence { Lit, Wrapped, Dotted, Vague };
    std::array<int, 4> facings{};
    int aiming = 0; ///< Its sign in a dot product with the way from a light to the surface.

    bool isConeCosine = false;
    double radiansPerUnit = 0; ///< This is set if it is used as an angle.
    bool boundsCone = false;   ///< It is compared with the angle to a spot light's axis, in either form.
    double exponentFactor = 0; ///< What it is multiplied by before a cosine is raised to it.
    bool shapesCone = false;   ///< That cosine is a spot light's.
    bool dividesAngle = false;
    int distancePower = -1; ///< Of the term that it weighs, in a sum that light is divided by.
    /// Of a light's type: the numbers for which it is treated as a point, a directional and a spot light.
    std::array<std::optional<double>, 3> typeCodes;

    bool movesPoints = false;
    bool movesNormals = false;
    bool standsLeft = false;  ///< It is a matrix that stands to the left of a vector.
    bool standsRight = false; ///< Likewise.
    bool placesRows = false;  ///< It stands right of a position.
    bool findsShadow = false; ///< A shadow map is read with what it gives.
    bool isHalved = false;    ///< What it gives is brought from -1..1 to 0..1.

    /// 0 without evidence that is at least as sure as `least`.
    int facing(Evidence least) const
    {
        const auto found =
            std::find_if(facings.begin(), facings.begin() + least, [](int sign) { return sign != 0; });
        return *found;
    }
};

/// An output of the stage before the fragment shader that carries something of the mesh.
struct Offer {
    QString name;
    glsl::Type type;
    Meaning meaning = Meaning::Position;
    SpaceSolver::Variable space = SpaceSolver::none;
};

struct Flow {
    std::vector<Usage> usages; ///< One for each input.
    std::vector<Offer> offers;
    SpaceSolver spaces;
};

/// Follows each input through every stage and call, as far as the text can be parsed. It goes by the inputs'
/// present meanings only to tell positions, normals and colors apart.
Flow traceFlow(const glsl::ProgramSource& program);

} // namespace lambent::binding
