#pragma once

#include "syntax/OutputPosition.h"

#include <QHash>
#include <QSet>

#include <map>

namespace lambent::glsl {

/// Remembers how each file of a stage was read, to tell when a second #include of it can add nothing. Without
/// that, a library whose files all include one another would take exponential time. Files are named by their
/// index in TokenStream::files.
class IncludeHistory {
public:
    void beginReading(int file, OutputPosition position);
    void endReading(OutputPosition position);
    /// The file that is being read asks never to be read again, as with `#pragma once`.
    void readOnlyOnce();

    /// The file that is being read has looked that name up among the macros. The text must outlive this.
    void noteUse(QStringView macro);
    /// That macro has been defined or undefined, so the files that looked it up might now read differently.
    void noteChange(QStringView macro);

    /// Notes that the file being read includes `file`, which has been asked for before. Returns false if
    /// reading it again could only repeat its declarations, or would never end.
    bool shouldReadAgain(int file, OutputPosition position);
    /// Whether the file that is being read has been read before.
    bool isRepeating() const { return m_files.at(m_open.back()).readings > 1; }

private:
    struct File {
        int readings = 0;
        OutputPosition start;
        bool isOpen = false;
        bool isOnce = false;
        bool isStale = false; ///< A macro that it or one of its includes uses has changed since.
        bool gaveNothing = true;
        bool gaveOnlyDeclarations = true;
        bool gaveFunctions = false;
        QSet<int> includers;
    };

    std::map<int, File> m_files;
    std::vector<int> m_open; ///< The innermost last.
    QHash<QStringView, QList<int>> m_users;
};

} // namespace lambent::glsl
