#include "base/CompilerThread.h"

namespace lambent {

std::unique_ptr<QThread> makeCompilerThread(std::function<void()> work)
{
    constexpr uint stackSize = 1U << 30; // Only the pages that get used take memory.
    std::unique_ptr<QThread> thread(QThread::create(std::move(work)));
    thread->setStackSize(stackSize);
    return thread;
}

void runOnCompilerThread(std::function<void()> work)
{
    const std::unique_ptr<QThread> thread = makeCompilerThread(std::move(work));
    thread->start();
    thread->wait();
}

} // namespace lambent
