#pragma once

#include <QTest>

namespace lambent::test {

/// Runs the event loop until the condition holds. The limit is only there to end a failing test.
template <class Condition>
bool eventually(Condition condition)
{
    constexpr int limit = 90'000; // Under the sanitizers, making the brick texture can take 30 s.
    return QTest::qWaitFor(condition, limit);
}

} // namespace lambent::test
