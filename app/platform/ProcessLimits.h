#pragma once

#include "base/Files.h"

#include <chrono>

// These do nothing on systems other than Linux.

namespace lambent {

/// It ends with its parent, is the first to go when memory runs out, and leaves no core dump.
void makeThisProcessExpendable();

/// The memory is beyond what it had at the first call, and never more than half of the machine's.
void limitThisProcess(qint64 bytes, std::chrono::seconds processorTime);

/// A large model then passes through the pipe with fewer waits.
void widenStandardOutput();

bool errorsGoToTerminal();

/// Gives large blocks back to the system at once, and keeps those of a frame. Call it before there are threads.
void tuneHeap();

/// Hands the gaps in the heap back to the system. It takes some milliseconds.
void returnFreeMemory();

} // namespace lambent
