#pragma once

#include "base/Files.h"
#include "syntax/Sources.h"

#include <QStringList>

namespace lambent::test {

inline constexpr auto fuzzedShader = "/fuzzed/0";

inline QByteArray bytesOf(const uint8_t* data, size_t size)
{
    return {reinterpret_cast<const char*>(data), static_cast<qsizetype>(size)};
}

/// Form feeds split the input into the files 0, 1 and so on, which may include one another.
inline glsl::Sources sourcesOf(const uint8_t* data, size_t size)
{
    glsl::Sources sources;
    for (const QString& text : decodeText(bytesOf(data, size)).text.split('\f'))
        sources.texts.insert(QString("/fuzzed/%1").arg(sources.texts.size()), text);
    return sources;
}

inline void require(bool holds, const char* rule)
{
    if (!holds)
        qFatal("this does not hold: %s", rule);
}

} // namespace lambent::test
