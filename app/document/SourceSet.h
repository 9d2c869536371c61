#pragma once

#include "document/SourceBuffer.h"
#include "syntax/Sources.h"

#include <algorithm>
#include <map>
#include <memory>

namespace lambent {

/// The shader files that are open: those that the program uses, and any other with unsaved edits.
class SourceSet : public QObject {
    Q_OBJECT
public:
    /// Null if it is not open.
    SourceBuffer* find(const QString& path) const;
    std::vector<SourceBuffer*> all() const;
    /// The buffers that get a tab, in the program's order.
    std::vector<SourceBuffer*> listed() const;
    const QStringList& used() const { return m_used; }
    glsl::Sources texts() const;
    const QStringList& includeFolders() const { return m_includeFolders; }
    void setIncludeFolders(const QStringList& folders);
    bool needSaving() const { return std::ranges::any_of(all(), &SourceBuffer::needsSaving); }

    /// Opens those that can be read, and closes the others unless they have edits.
    void use(const QStringList& paths);
    /// Opens text that has no file, or is about to be compared with one.
    SourceBuffer& create(const QString& path, const TextFile& saved);
    void close(const QString& path);
    void clear();

    void fileChanged(const QString& path);
    void markSaved(const QString& path, const QString& savedAs);

Q_SIGNALS:
    void textChanged(bool typed);
    void rewritten(const QString& before, const QString& after);
    /// The list has changed, or a buffer's standing with its file.
    void changed();

private:
    bool openMissing();

    std::map<QString, std::unique_ptr<SourceBuffer>> m_buffers;
    QStringList m_used;
    QStringList m_includeFolders;
};

} // namespace lambent
