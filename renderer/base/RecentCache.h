#pragma once

#include <algorithm>
#include <list>
#include <memory>

namespace lambent {

/// Keeps the values that were used last, and any that are still held elsewhere. Small enough to search in line.
template <class Key, class Value>
class RecentCache {
public:
    explicit RecentCache(size_t capacity) : m_capacity(capacity) {}

    /// `make` returns a Value, and is called only if the key is new.
    template <class Make>
    std::shared_ptr<Value> get(const Key& key, const Make& make)
    {
        const auto found = std::ranges::find(m_entries, key, &Entry::first);
        if (found != m_entries.end()) {
            m_entries.splice(m_entries.begin(), m_entries, found);
            return found->second;
        }
        auto value = std::make_shared<Value>(make());
        m_entries.emplace_front(key, value);
        keepIdle(m_capacity);
        return value;
    }

    /// Drops all but the most recent `most` of those that are not held elsewhere.
    void keepIdle(size_t most)
    {
        size_t idle = 0;
        m_entries.remove_if([&](const Entry& entry) { return entry.second.use_count() == 1 && ++idle > most; });
    }

private:
    using Entry = std::pair<Key, std::shared_ptr<Value>>;
    size_t m_capacity;
    std::list<Entry> m_entries;
};

} // namespace lambent
