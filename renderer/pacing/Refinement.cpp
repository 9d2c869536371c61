#include "pacing/Refinement.h"

#include "inputs/View.h"
#include "programs/Snapshot.h"

namespace lambent {
namespace {

constexpr std::array steps{1, 2, 4, 8, Refinement::trial};
constexpr double longSeconds = 0.2;

} // namespace

int Refinement::first(const ProgramBuild& build, QSize size)
{
    m_size = size;
    const bool isNew = !knows(build);
    if (isNew)
        adopt(build);
    // For every view, since a slider, the camera or the clock can wake a loop as an edit can.
    return mayBeSlow() || (isNew && m_isGuarded) ? trial : finestInTime();
}

bool Refinement::mayBeSlow() const
{
    // The guard holds every pixel to the allowance, so a low one is as good as the bound on the library's
    // lights.
    return m_operations > glsl::manyOperations ||
           (m_isGuarded && m_operations * m_pace.pixelAllowance > glsl::manyOperations * glsl::mostLights);
}

void Refinement::adopt(const ProgramBuild& build)
{
    const auto& stages = build.report.source->stages;
    const glsl::StageSource& fragment = build.report.source->lastStage();
    m_program = build.program;
    m_trialSeconds = 0;
    const bool wasSlow = mayBeSlow();
    m_operations = fragment.workload.operations;
    m_isGuarded = fragment.isGuarded();
    m_pace.pixelAllowance = Pace::firstAllowance;
    // One light shader takes about as long as another, and trying it first would only delay its picture.
    if (wasSlow || mayBeSlow())
        guessCost();
    constexpr size_t fewTriangles = 64;
    m_pace.vertexAllowance = Pace::firstAllowance;
    if (build.report.source->isCompute()) { // Its groups count as triangles do, and each has many invocations.
        m_pace.trianglesAtOnce = fragment.mayBeSlow() ? 1 : 1024;
        return;
    }
    const bool multiplies = stages[Stage::TessEvaluation] || stages[Stage::Geometry];
    m_pace.trianglesAtOnce =
        multiplies || stages[Stage::Vertex]->mayBeSlow() ? fewTriangles : Pace().trianglesAtOnce;
}

void Refinement::guessCost()
{
    constexpr double secondsPerOperation = 1e-9; // On the software renderer, to be safe.
    const double guess =
        mayBeSlow() ? secondsPerOperation * m_operations * (m_isGuarded ? m_pace.pixelAllowance : 1) : 0;
    m_pace.cost = {guess, guess};
}

int Refinement::after(int coarseness)
{
    if (coarseness == trial && !mayBeSlow() && m_isGuarded) { // It was only to find an endless loop cheaply.
        m_pace.cost = {};
        return 1;
    }
    // What the trial took, any picture takes: on a GPU, the work on a large mesh's vertices.
    const double seconds = m_pace.cost.mean * pixelsAt(coarseness);
    if (coarseness == trial)
        m_trialSeconds = seconds;
    else
        m_pace.cost.mean = std::max(seconds - m_trialSeconds, seconds / 16) / pixelsAt(coarseness);
    if (coarseness == 1)
        return 0;
    const int finer = *(std::ranges::find(steps, coarseness) - 1);
    // The trial is too small to tell a quick picture from a fairly slow one.
    return coarseness == trial && takesLong(1) ? finer : std::min(finer, finestInTime());
}

bool Refinement::takesLong(int coarseness) const
{
    return m_pace.cost.mean * pixelsAt(coarseness) > longSeconds;
}

int Refinement::finestInTime() const
{
    return *std::find_if(steps.begin(), steps.end() - 1, [this](int step) { return !takesLong(step); });
}

double Refinement::pixelsAt(int coarseness) const
{
    const QSize size = View{.size = m_size, .coarseness = coarseness}.drawnSize();
    return static_cast<double>(size.width()) * size.height();
}

} // namespace lambent
