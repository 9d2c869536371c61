#include "document/SourceSet.h"

#include "base/Diagnostic.h"
#include "base/Paths.h"
#include "syntax/Token.h"

#include <QFile>

namespace lambent {

SourceBuffer* SourceSet::find(const QString& path) const
{
    const auto found = m_buffers.find(path);
    return found != m_buffers.end() ? found->second.get() : nullptr;
}

std::vector<SourceBuffer*> SourceSet::all() const
{
    std::vector<SourceBuffer*> buffers;
    buffers.reserve(m_buffers.size());
    for (const auto& [path, buffer] : m_buffers)
        buffers.push_back(buffer.get());
    return buffers;
}

std::vector<SourceBuffer*> SourceSet::listed() const
{
    std::vector<SourceBuffer*> buffers;
    const auto addUsed = [&](bool fromLibrary) {
        for (const QString& path : m_used)
            if (find(path) && isLibraryPath(path) == fromLibrary && path != fullViewVertexShader &&
                path != screenVertexShader)
                buffers.push_back(find(path));
    };
    addUsed(false);
    for (SourceBuffer* buffer : all())
        if (buffer->isModified() && !m_used.contains(buffer->path()))
            buffers.push_back(buffer);
    addUsed(true);
    return buffers;
}

glsl::Sources SourceSet::texts() const
{
    glsl::Sources sources{.includeFolders = m_includeFolders};
    for (const auto& [path, buffer] : m_buffers)
        sources.texts.insert(path, buffer->text());
    return sources;
}

void SourceSet::setIncludeFolders(const QStringList& folders)
{
    if (std::exchange(m_includeFolders, folders) != folders)
        Q_EMIT changed();
}

void SourceSet::use(const QStringList& paths)
{
    const bool same = std::exchange(m_used, paths) == paths;
    if (!openMissing() && same)
        return;
    // Text that never had a file is kept too: undo can bring its stage back.
    std::vector<std::unique_ptr<SourceBuffer>> closing;
    for (auto& [path, buffer] : m_buffers)
        if (!m_used.contains(path) && !buffer->isModified() && QFile::exists(path))
            closing.push_back(std::move(buffer));
    std::erase_if(m_buffers, [](const auto& entry) { return !entry.second; });
    Q_EMIT changed(); // Editors let go of the closing ones here.
}

bool SourceSet::openMissing()
{
    bool opened = false;
    for (const QString& path : std::as_const(m_used)) {
        try {
            if (!find(path)) {
                create(path, decodeText(readFile(path, glsl::sourceSizeLimit)));
                opened = true;
            }
        } catch (const Failure&) {
            continue; // The compiler says so, at the line that asks for it.
        }
    }
    return opened;
}

SourceBuffer& SourceSet::create(const QString& path, const TextFile& saved)
{
    std::unique_ptr<SourceBuffer>& buffer = m_buffers[path];
    if (!buffer) {
        buffer = std::make_unique<SourceBuffer>(path, saved);
        connect(buffer.get(), &SourceBuffer::textChanged, this, &SourceSet::textChanged);
        connect(buffer.get(), &SourceBuffer::rewritten, this, &SourceSet::rewritten);
        connect(buffer.get(), &SourceBuffer::stateChanged, this, &SourceSet::changed);
    }
    return *buffer;
}

void SourceSet::close(const QString& path)
{
    const auto closing = m_buffers.extract(path);
    openMissing();
    Q_EMIT changed();
}

void SourceSet::clear()
{
    const auto closing = std::exchange(m_buffers, {});
    m_used.clear();
    Q_EMIT changed();
}

void SourceSet::fileChanged(const QString& path)
{
    if (SourceBuffer* buffer = find(path))
        buffer->readFromDisk();
    else if (openMissing())
        Q_EMIT changed();
}

void SourceSet::markSaved(const QString& path, const QString& savedAs)
{
    auto entry = m_buffers.extract(path);
    const auto replaced = m_buffers.extract(savedAs);
    SourceBuffer& buffer = *entry.mapped();
    entry.key() = savedAs;
    m_buffers.insert(std::move(entry));
    std::ranges::replace(m_used, path, savedAs);
    buffer.markSaved(savedAs);
}

} // namespace lambent
