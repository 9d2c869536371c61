#pragma once

#include "pacing/Pacing.h"
#include "programs/Build.h"

#include <QSize>

namespace lambent {

/// Chooses the coarse pictures that lead up to a full one, from what earlier ones took. Each is named by its
/// View::coarseness.
class Refinement {
public:
    /// A few hundred pixels, on which a shader that may be slow is tried first.
    static constexpr int trial = 32;

    Pace& pace() { return m_pace; }

    /// Whether it has been asked about this very program before.
    bool knows(const ProgramBuild& build) const { return m_program.lock() == build.program; }
    int first(const ProgramBuild& build, QSize size);
    /// Call once a picture has been drawn; 0 after the full one.
    int after(int coarseness);
    /// Whether that picture will be long enough in coming that the one before should be shown meanwhile.
    bool takesLong(int coarseness) const;
    /// Whether the shader may take long. That can become true in the middle of a picture, when its loops need
    /// more iterations. Call guessCost() then, and begin the picture again.
    bool mayBeSlow() const;
    /// Forgets the times of earlier pictures.
    void guessCost();

private:
    void adopt(const ProgramBuild& build);
    int finestInTime() const;
    double pixelsAt(int coarseness) const;

    Pace m_pace;
    std::weak_ptr<const gl::Program> m_program;
    double m_operations = 0;
    bool m_isGuarded = false;
    QSize m_size;
    double m_trialSeconds = 0;
};

} // namespace lambent
