#pragma once

#include <QRegularExpression>

#include <map>

namespace lambent {

/// Gives an input its new name in the keys of a program's uniforms, textures or bindings: "fog", "fog.color",
/// "fog[2]", "varying:fog" and "bufferA.fog".
template <class T>
void renameKeys(std::map<QString, T>& entries, const QString& from, const QString& to)
{
    const QRegularExpression key(QString(R"(^(\w+:|buffer[A-D]\.)?%1\b)").arg(from));
    for (const auto& [old, value] : std::exchange(entries, {})) {
        const QRegularExpressionMatch match = key.match(old);
        if (match.hasMatch())
            entries.insert_or_assign(match.captured(1) + to + old.mid(match.capturedEnd()), value);
        else
            entries.emplace(old, value);
    }
}

} // namespace lambent
