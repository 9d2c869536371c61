#include "hints/CompilerLog.h"

#include <QRegularExpression>

namespace lambent::glsl {

std::vector<LogEntry> parseCompilerLog(const QString& log, Severity otherwise)
{
    static const QRegularExpression noise(
        R"(^(-+|[\w ]+ info|No errors\.)$|failed to compile with the following|compilation errors?\.|compilation terminated|)"
        R"(successfully compiled|shader\(s\) linked)");
    // NVIDIA lists up to hundreds of overloads under one error.
    static const QRegularExpression candidate(R"(^\d*\(\d+\) : (?!(fatal )?error |warning ))");
    static const std::array forms{
        // Mesa
        QRegularExpression(
            R"(^\d+:(?<line>\d+)\((?<column>\d+)\): (preprocessor )?(?<severity>error|warning): (?<text>.*))"),
        // NVIDIA
        QRegularExpression(R"(^\d*\((?<line>\d+)\) : (fatal )?(?<severity>error|warning) \w+: (?<text>.*))"),
        // AMD, Intel, Apple, glslang, and Mesa's linker
        QRegularExpression(
            R"(^(?<severity>error|warning): (\d+:(?<line>\d+): )?((error|warning)\(#\d+\) )?(?<text>.*))",
            QRegularExpression::CaseInsensitiveOption)};

    std::vector<LogEntry> entries;
    for (const QString& rawLine : log.split('\n')) {
        const QString line = rawLine.trimmed();
        if (line.isEmpty() || line.contains(noise) || line.contains(candidate))
            continue;
        LogEntry& entry = entries.emplace_back(LogEntry{.severity = otherwise, .text = line});
        for (const QRegularExpression& form : forms) {
            if (const auto match = form.match(line); match.hasMatch()) {
                entry = {match.captured("severity").toLower() == "error" ? Severity::Error : Severity::Warning,
                         match.captured("line").toInt(), match.captured("column").toInt(),
                         match.captured("text")};
                break;
            }
        }
    }
    return entries;
}

bool isAboutForm(const QString& message)
{
    static const QRegularExpression form("syntax|parse error|reserved|unexpected|pre-?mature|constant suffix",
                                         QRegularExpression::CaseInsensitiveOption);
    return message.contains(form);
}

} // namespace lambent::glsl
