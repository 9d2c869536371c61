#pragma once

#include <QThread>

#include <functional>
#include <memory>

namespace lambent {

/// Makes a thread, not yet started, on which any shader within Lambent's limits can be compiled. Drivers'
/// compilers recurse once for each link in a chain of values, which overflows a usual stack.
std::unique_ptr<QThread> makeCompilerThread(std::function<void()> work);

/// Runs `work`, which must not throw, on such a thread and waits for it.
void runOnCompilerThread(std::function<void()> work);

} // namespace lambent
