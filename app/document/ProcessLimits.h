#pragma once

#include "base/Files.h"

#include <chrono>

// These do nothing on systems other than Linux.

namespace lambent {

/// It ends with its parent, is the first to go when memory runs out, and leaves no core dump.
void makeThisProcessExpendable();

/// The memory is beyond what it had at the first call, and never more than half of the machine's.
void limitThisProcess(qint64 bytes, std::chrono::seconds processorTime);

bool errorsGoToTerminal();

/// Lets threads reuse what other threads have freed. Call it before there are any.
void keepHeapCompact();

} // namespace lambent
