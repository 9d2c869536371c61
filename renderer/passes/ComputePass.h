#pragma once

#include "passes/ReadyPass.h"
#include "passes/TargetStore.h"
#include "passes/Trace.h"

namespace lambent {

/// One run of a compute pass, a few groups at a time. It writes to copies of what the pass found, so it can be
/// made again for the probe without any effect on the frame.
class ComputePass {
public:
    /// Both must outlive this. Throws Failure.
    ComputePass(ReadyPass& pass, const TargetStore& store);

    /// Returns what it has written, by name. Throws Failure for an endless loop, and DrawAgain.
    const std::map<QString, TargetHistory::Contents>& run();

    // For these, the pass's program must have been instrumented.
    /// What each invocation shows, as RGBA32FPx4.
    QImage measure();
    /// Follows the invocation that stored a texel, which counts from the bottom left.
    Trace traceTexel(QPoint texel);
    /// `number` counts along x first, then y and z.
    Trace traceInvocation(qint64 number);

private:
    void refill();
    /// Groups are numbered along x first.
    void dispatch(size_t first, size_t count);
    void dispatchAll(const std::function<void()>& afterEach = [] {});
    void judge(const gl::StorageBuffer& verdicts);
    gl::SharedStorage lookAt(glm::ivec3 start, glm::ivec2 size, qint64 results);
    Trace trace(glm::ivec3 invocation);

    ReadyPass& m_pass;
    ReadyDraw& m_draw;
    const TargetStore& m_store;
    glm::ivec3 m_groups;
    std::map<QString, TargetHistory::Contents> m_written;
};

} // namespace lambent
