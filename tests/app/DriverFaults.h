#pragma once

#include <QByteArray>

#include <functional>

// These wrap calls to the real driver, for what it cannot be made to do on demand. Make them once a picture has
// been drawn, and while the renderer is idle.

namespace lambent::test {

/// While this lives, the compiler does not return from any text that holds `word`.
class StalledCompiler {
public:
    /// `onStall` is called on the compiler's thread.
    explicit StalledCompiler(const QByteArray& word, const std::function<void()>& onStall = [] {});
    ~StalledCompiler();
};

/// While this lives, the context says that it has been lost.
class LostContext {
public:
    LostContext();
    ~LostContext();
};

} // namespace lambent::test
