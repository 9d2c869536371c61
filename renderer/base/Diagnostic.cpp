#include "base/Diagnostic.h"

#include "base/Paths.h"

#include <algorithm>

namespace lambent {

Diagnostic error(Location location, QString text, QString code)
{
    return {Severity::Error, std::move(location), std::move(text), std::move(code)};
}

Diagnostic warning(Location location, QString text, QString code)
{
    return {Severity::Warning, std::move(location), std::move(text), std::move(code)};
}

bool hasErrors(const Diagnostics& diagnostics)
{
    return std::ranges::any_of(diagnostics, [](const Diagnostic& d) { return d.severity == Severity::Error; });
}

const Diagnostic& firstError(const Diagnostics& diagnostics)
{
    return *std::ranges::find(diagnostics, Severity::Error, &Diagnostic::severity);
}

void merge(Diagnostics& diagnostics, const Diagnostics& more)
{
    for (const Diagnostic& diagnostic : more)
        if (std::ranges::find(diagnostics, diagnostic) == diagnostics.end())
            diagnostics.push_back(diagnostic);
}

QString toString(const Diagnostic& diagnostic)
{
    const Location& at = diagnostic.location;
    return QString("%1:%2:%3: %4: %5 [%6]")
        .arg(at.file.isEmpty() ? "lambent" : displayPath(at.file), QString::number(std::max(at.line, 1)),
             QString::number(std::max(at.column, 1)),
             diagnostic.severity == Severity::Error ? "error" : "warning",
             diagnostic.text +
                 (diagnostic.driverText.isEmpty() ? "" : " (driver: " + diagnostic.driverText + ')'),
             diagnostic.code);
}

QString toSentence(const Diagnostic& diagnostic)
{
    const Location& at = diagnostic.location;
    if (at.file.isEmpty())
        return diagnostic.text;
    return fileNameOf(at.file) + (at.line > 0 ? QString(", line %1: ").arg(at.line) : ": ") + diagnostic.text;
}

Failure::Failure(QString file, QString text, QString code)
    : Failure(error({std::move(file)}, std::move(text), std::move(code)))
{
}

Failure::Failure(Diagnostic diagnostic)
    : m_diagnostic(std::move(diagnostic)), m_message(toString(m_diagnostic).toUtf8())
{
}

} // namespace lambent
