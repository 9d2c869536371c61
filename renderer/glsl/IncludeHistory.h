#pragma once

#include <QHash>
#include <QSet>

#include <map>

namespace lambent::glsl {

/// Remembers how each file of a stage was read, to tell when a second #include of it can add nothing. Without
/// that, a library whose files all include one another would take exponential time. Files are named by their
/// index in TokenStream::files.
class IncludeHistory {
public:
    /// Where a reading begins or ends in the preprocessor's output.
    struct Position {
        size_t token = 0;
        bool isBetweenDeclarations = true; ///< False inside a function, a bracket or a statement.
    };

    void beginReading(int file, Position position);
    void endReading(Position position);
    /// The file that is being read asks never to be read again, as with `#pragma once`.
    void readOnlyOnce();

    /// The file that is being read has looked that name up among the macros. The text must outlive this.
    void noteUse(QStringView macro);
    /// That macro has been defined or undefined, so the files that looked it up might now read differently.
    void noteChange(QStringView macro);

    /// Notes that the file being read includes `file`, which has been asked for before. Returns false if
    /// reading it again could only repeat its declarations, or would never end.
    bool shouldReadAgain(int file, Position position);
    /// Whether the file that is being read has been read before.
    bool isRepeating() const { return m_files.at(m_open.back()).readings > 1; }

private:
    struct File {
        int readings = 0;
        Position start;
        bool isOpen = false;
        bool isOnce = false;
        bool isStale = false; ///< A macro that it or one of its includes uses has changed since.
        bool gaveNothing = true;
        bool gaveOnlyDeclarations = true;
        QSet<int> includers;
    };

    std::map<int, File> m_files;
    std::vector<int> m_open; ///< The innermost last.
    QHash<QStringView, QList<int>> m_users;
};

} // namespace lambent::glsl
