#pragma once

#include <QStringList>

#include <assimp/IOSystem.hpp>

#include <functional>
#include <map>

namespace lambent {

/// A model reader's way to the disk. It only reads, only regular files, and hands text over as plain UTF-8,
/// since the libraries fail on a byte order mark.
class ModelFiles : public Assimp::IOSystem {
public:
    /// `reading` is told the size of each file before it is read.
    explicit ModelFiles(std::function<void(qint64)> reading) : m_reading(std::move(reading)) {}

    bool Exists(const char* name) const override;
    char getOsSeparator() const override { return '/'; }
    Assimp::IOStream* Open(const char* name, const char* mode) override;
    void Close(Assimp::IOStream* stream) override;

    /// Throws Failure.
    const QByteArray& contentOf(const QString& path);

    /// The same, without keeping it.
    QByteArray take(const QString& path);

    QStringList opened() const;
    const QStringList& missing() const { return m_missing; }

private:
    std::function<void(qint64)> m_reading;
    std::map<QString, QByteArray> m_contents;
    QStringList m_missing;
};

} // namespace lambent
