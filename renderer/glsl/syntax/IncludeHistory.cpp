#include "syntax/IncludeHistory.h"

namespace lambent::glsl {

void IncludeHistory::beginReading(int file, OutputPosition position)
{
    File& read = m_files[file];
    ++read.readings;
    read.start = position;
    read.isOpen = true;
    read.isStale = false;
    if (!m_open.empty())
        read.includers << m_open.back();
    m_open.push_back(file);
}

void IncludeHistory::endReading(OutputPosition position)
{
    File& read = m_files[m_open.back()];
    m_open.pop_back();
    read.isOpen = false;
    read.gaveNothing = position.tokens == read.start.tokens;
    read.gaveFunctions = position.functions > read.start.functions;
    read.gaveOnlyDeclarations =
        read.start.isBetweenStatements && position.isBetweenStatements && read.start.scope == position.scope &&
        (position.scope == OutputPosition::globalScope || position.statements == read.start.statements);
}

void IncludeHistory::readOnlyOnce()
{
    m_files[m_open.back()].isOnce = true;
}

void IncludeHistory::noteUse(QStringView macro)
{
    if (m_files[m_open.back()].isOnce)
        return;
    if (QList<int>& users = m_users[macro]; users.isEmpty() || users.last() != m_open.back())
        users << m_open.back();
}

void IncludeHistory::noteChange(QStringView macro)
{
    for (QList<int> pending = m_users.take(macro); !pending.isEmpty();)
        if (File& file = m_files[pending.takeLast()]; !std::exchange(file.isStale, true))
            pending << file.includers.values();
}

bool IncludeHistory::shouldReadAgain(int file, OutputPosition position)
{
    File& read = m_files[file];
    read.includers << m_open.back();
    // In another scope its variables would be new ones, but a function can only ever be global.
    const bool repeatsItself = read.gaveNothing || (read.gaveOnlyDeclarations && position.isBetweenStatements &&
                                                    (position.scope == read.start.scope || read.gaveFunctions));
    return !read.isOnce && !read.isOpen && (read.isStale || !repeatsItself);
}

} // namespace lambent::glsl
