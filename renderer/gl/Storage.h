#pragma once

#include "gl/Formats.h"
#include "gl/Objects.h"

#include <QString>

#include <memory>
#include <vector>

// Storage buffers, which need OpenGL 4.3.

namespace lambent::gl {

/// The layout that the driver has given a `buffer` block.
struct StorageBlock {
    /// A number, vector or matrix, or one such member of every element of an array.
    struct Column {
        QString name;
        Format format;
        qint64 offset = 0;
        qint64 matrixStride = 0;
        qint64 count = 1; ///< It is 0 for the array whose length is left open.
        qint64 stride = 0;
    };

    QString name;
    qint64 leastBytes = 0; ///< With one element in the open array, and padding.
    std::vector<Column> columns;

    /// The bytes of one element of the open array, or 0 if it has none.
    qint64 openStride() const;
    /// Where that array begins.
    qint64 openOffset() const;
};

std::vector<StorageBlock> listStorageBlocks(GLuint program);

class StorageBuffer {
public:
    /// Its contents are undefined. Throws Failure beyond the driver's limit.
    explicit StorageBuffer(qint64 bytes);

    GLuint name() const { return m_buffer.name(); }
    qint64 size() const { return m_size; }

    void fill(float value) const;
    /// Copies the bytes that both have.
    void copyFrom(const StorageBuffer& other) const;
    /// Waits for what shaders have written.
    QByteArray read(qint64 offset, qint64 bytes) const;
    /// The numbers of a column in `rows` rows, one list for each that lies inside the buffer.
    std::vector<std::vector<double>> read(const StorageBlock::Column& column, qint64 firstRow,
                                          qint64 rows) const;

private:
    Buffer m_buffer;
    qint64 m_size;
};

using SharedStorage = std::shared_ptr<const StorageBuffer>;

} // namespace lambent::gl
