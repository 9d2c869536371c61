#pragma once

#include "base/Diagnostic.h"

namespace lambent::glsl {

struct LogEntry {
    Severity severity = Severity::Error;
    int line = 0;   ///< In the driver's text; 0 if the log does not say.
    int column = 0; ///< Likewise.
    QString text;

    bool operator==(const LogEntry&) const = default;
};

/// Reads the logs of Mesa, NVIDIA, AMD, Intel, Apple and glslang. A line in no known form is kept, as
/// `otherwise`; headings and totals are dropped.
std::vector<LogEntry> parseCompilerLog(const QString& log, Severity otherwise);

/// A parser stops at the first fault in form, or says nothing of use after it.
bool isAboutForm(const QString& message);

} // namespace lambent::glsl
