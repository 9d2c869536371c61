#pragma once

#include "gl/Program.h"
#include "passes/TargetHistory.h"

namespace lambent {

/// The most that all versions of a frame's targets and storage buffers may take together.
inline constexpr qint64 frameMemoryLimit = qint64{2} << 30;

/// Finds room in a history for what a plan's passes write. It only refers to its parts, so make one for each
/// use.
class TargetStore {
public:
    TargetStore(const FramePlan& plan, const Build& build, TargetHistory& history,
                const gl::Framebuffer& framebuffer)
        : m_plan(plan), m_build(build), m_history(history), m_framebuffer(framebuffer)
    {
    }

    /// The bytes that a frame of that size takes. Throws Failure past the limit.
    qint64 checkSize(QSize picture) const;
    /// Fits what is kept to the plan and to that size, with as much of its contents as has room. Returns
    /// whether anything has changed.
    bool fitKept(QSize picture) const;

    // The contents of these are undefined.
    gl::SharedTexture takeTexture(const QString& target) const;
    gl::SharedStorage takeBuffer(const QString& block) const;

    // These give it the contents of an earlier version. The first keeps to the scissor rectangle.
    void fill(const gl::Texture& texture, const TargetVersion& before, glm::vec3 background) const;
    void fill(const gl::StorageBuffer& buffer, const TargetVersion& before) const;

    void store(const TargetVersion& version, const TargetHistory::Contents& contents) const;
    void dropIdle() const;

    /// The groups that a compute pass runs. Throws Failure if nothing tells, or if they are too many.
    glm::ivec3 groupsOf(const PassPlan& pass, QSize picture) const;
    /// The block as a program declares it. Null if the driver has dropped it from all of them.
    const gl::StorageBlock* findBlock(const QString& name) const;

private:
    gl::TextureLayout layoutOf(const QString& target, QSize picture) const;
    qint64 bytesOf(const QString& block, QSize picture) const;
    bool needsStart(const QString& block) const;

    const FramePlan& m_plan;
    const Build& m_build;
    TargetHistory& m_history;
    const gl::Framebuffer& m_framebuffer;
};

} // namespace lambent
