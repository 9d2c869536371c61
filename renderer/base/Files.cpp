#include "base/Files.h"

#include "base/Diagnostic.h"

#include <QFileInfo>
#include <QSaveFile>

namespace lambent {

void requireFile(const QString& path, qint64 limit)
{
    const QFileInfo info(path);
    if (!info.exists())
        throw Failure(path, "there is no such file", "missing-file");
    if (!info.isFile())
        throw Failure(path, info.isDir() ? "this is a folder, not a file" : "this is not a regular file",
                      "file");
    if (info.size() > limit)
        throw Failure(path, QString("the file is larger than the limit of %1 MB").arg(limit / megabyte),
                      "limit");
}

QByteArray readFile(const QString& path, qint64 limit)
{
    requireFile(path, limit);
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly))
        throw Failure(path, "the file cannot be read: " + file.errorString(), "file");
    // Not to its end: some files of the system claim to be empty, and then never end or never answer.
    return file.read(std::min(file.size(), limit));
}

void writeFile(const QString& path, const QByteArray& bytes)
{
    QSaveFile file(path);
    // Qt 6.4's commit() does not notice that its own flush failed, as it does on a full disk.
    if (!file.open(QIODevice::WriteOnly) || file.write(bytes) != bytes.size() || !file.flush() ||
        !file.commit())
        throw Failure(path, "the file cannot be written: " + file.errorString(), "file");
}

TextFile decodeText(const QByteArray& bytes)
{
    const auto marked = QStringConverter::encodingForData(bytes);
    TextFile file;
    file.format.encoding = marked.value_or(QStringConverter::Utf8);
    file.format.byteOrderMark = marked.has_value();
    QStringDecoder decoder(file.format.encoding, QStringConverter::Flag::Stateless);
    file.text = decoder(bytes);
    file.format.lossy = decoder.hasError();
    if (file.text.contains("\r\n"))
        file.format.lineEnd = "\r\n";
    else if (file.text.contains('\r') && !file.text.contains('\n'))
        file.format.lineEnd = "\r";
    file.text.replace("\r\n", "\n").replace('\r', '\n');
    return file;
}

QByteArray encodeText(const QString& text, const TextFormat& format)
{
    QStringEncoder encoder(format.encoding, format.byteOrderMark ? QStringConverter::Flag::WriteBom
                                                                 : QStringConverter::Flag::Default);
    const QString stored = QString(text).replace('\n', format.lineEnd);
    return encoder(stored);
}

} // namespace lambent
