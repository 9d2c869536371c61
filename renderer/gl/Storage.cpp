#include "gl/Storage.h"

#include "base/Diagnostic.h"

#include <QtEndian>

#include <algorithm>

namespace lambent::gl {
namespace {

GLint propertyOf(GLuint program, GLenum kind, GLint index, GLenum property)
{
    GLint value = 0;
    glGetProgramResourceiv(program, kind, static_cast<GLuint>(index), 1, &property, 1, nullptr, &value);
    return value;
}

QString nameOf(GLuint program, GLenum kind, GLint index)
{
    QByteArray name(propertyOf(program, kind, index, GL_NAME_LENGTH) + 1, '\0');
    glGetProgramResourceName(program, kind, static_cast<GLuint>(index), static_cast<GLsizei>(name.size()),
                             nullptr, name.data());
    return QString::fromUtf8(name.constData());
}

GLint countOf(GLuint program, GLenum kind)
{
    GLint count = 0;
    glGetProgramInterfaceiv(program, kind, GL_ACTIVE_RESOURCES, &count);
    return count;
}

StorageBlock::Column columnOf(GLuint program, GLint index)
{
    const auto get = [&](GLenum property) { return propertyOf(program, GL_BUFFER_VARIABLE, index, property); };
    StorageBlock::Column column{nameOf(program, GL_BUFFER_VARIABLE, index),
                                formatOf(static_cast<GLenum>(get(GL_TYPE))), get(GL_OFFSET),
                                get(GL_MATRIX_STRIDE)};
    if (const qsizetype subscript = column.name.indexOf("[0]"); subscript >= 0) {
        const bool isPlain = subscript + 3 == column.name.size();
        column.count = get(isPlain ? GL_ARRAY_SIZE : GL_TOP_LEVEL_ARRAY_SIZE);
        column.stride = get(isPlain ? GL_ARRAY_STRIDE : GL_TOP_LEVEL_ARRAY_STRIDE);
        column.name.remove(subscript, 3);
    }
    return column;
}

double numberAt(const char* bytes, Scalar scalar)
{
    return scalar == Scalar::Float  ? qFromUnaligned<float>(bytes)
           : scalar == Scalar::Int  ? static_cast<double>(qFromUnaligned<qint32>(bytes))
           : scalar == Scalar::Uint ? static_cast<double>(qFromUnaligned<quint32>(bytes))
                                    : qFromUnaligned<double>(bytes);
}

} // namespace

qint64 StorageBlock::openStride() const
{
    const auto open = std::ranges::find(columns, 0, &Column::count);
    return open != columns.end() ? open->stride : 0;
}

qint64 StorageBlock::openOffset() const
{
    const auto open = std::ranges::find(columns, 0, &Column::count);
    return open != columns.end() ? open->offset : leastBytes;
}

std::vector<StorageBlock> listStorageBlocks(GLuint program)
{
    std::vector<StorageBlock> blocks;
    for (GLint index = 0, count = countOf(program, GL_SHADER_STORAGE_BLOCK); index < count; ++index)
        blocks.push_back({nameOf(program, GL_SHADER_STORAGE_BLOCK, index),
                          propertyOf(program, GL_SHADER_STORAGE_BLOCK, index, GL_BUFFER_DATA_SIZE)});
    for (GLint index = 0, count = blocks.empty() ? 0 : countOf(program, GL_BUFFER_VARIABLE); index < count;
         ++index)
        blocks.at(static_cast<size_t>(propertyOf(program, GL_BUFFER_VARIABLE, index, GL_BLOCK_INDEX)))
            .columns.push_back(columnOf(program, index));
    for (StorageBlock& block : blocks)
        std::ranges::sort(block.columns, {}, &StorageBlock::Column::offset);
    return blocks;
}

StorageBuffer::StorageBuffer(qint64 bytes) : m_size(bytes)
{
    GLint64 most = 0;
    glGetInteger64v(GL_MAX_SHADER_STORAGE_BLOCK_SIZE, &most);
    if (bytes > most)
        throw Failure({},
                      QString("a storage buffer of %1 MB is needed, and this driver goes up to %2 MB")
                          .arg(bytes >> 20)
                          .arg(most >> 20),
                      "limit");
    glBindBuffer(GL_COPY_WRITE_BUFFER, name());
    glBufferData(GL_COPY_WRITE_BUFFER, bytes, nullptr, GL_DYNAMIC_COPY);
}

void StorageBuffer::fill(float value) const
{
    glBindBuffer(GL_COPY_WRITE_BUFFER, name());
    glClearBufferData(GL_COPY_WRITE_BUFFER, GL_R32F, GL_RED, GL_FLOAT, &value);
}

void StorageBuffer::copyFrom(const StorageBuffer& other) const
{
    glBindBuffer(GL_COPY_READ_BUFFER, other.name());
    glBindBuffer(GL_COPY_WRITE_BUFFER, name());
    glCopyBufferSubData(GL_COPY_READ_BUFFER, GL_COPY_WRITE_BUFFER, 0, 0, std::min(m_size, other.m_size));
}

QByteArray StorageBuffer::read(qint64 offset, qint64 bytes) const
{
    QByteArray contents(std::max<qint64>(std::min(bytes, m_size - offset), 0), '\0');
    glMemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
    glBindBuffer(GL_COPY_READ_BUFFER, name());
    if (!contents.isEmpty())
        glGetBufferSubData(GL_COPY_READ_BUFFER, offset, contents.size(), contents.data());
    return contents;
}

std::vector<std::vector<double>> StorageBuffer::read(const StorageBlock::Column& column, qint64 firstRow,
                                                     qint64 rows) const
{
    const Format& format = column.format;
    const qint64 width = format.scalar == Scalar::Double ? 8 : 4;
    const qint64 extent = (format.columns - 1) * column.matrixStride + format.rows * width;
    const qint64 wanted = column.count > 0 ? std::min(rows, column.count - firstRow) : rows;
    const QByteArray bytes =
        read(column.offset + firstRow * column.stride, (wanted - 1) * column.stride + extent);
    std::vector<std::vector<double>> values;
    for (qint64 row = 0; row < wanted && row * column.stride + extent <= bytes.size(); ++row) {
        std::vector<double>& numbers = values.emplace_back();
        for (int i = 0; i < format.rows * format.columns; ++i)
            numbers.push_back(numberAt(bytes.constData() + row * column.stride +
                                           i / format.rows * column.matrixStride + i % format.rows * width,
                                       format.scalar));
    }
    return values;
}

} // namespace lambent::gl
