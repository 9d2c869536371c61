#pragma once

#include <QObject>

namespace lambent {

/// Turns SIGTERM, SIGINT and SIGHUP into a signal of Qt's. On systems other than Linux they end the program as
/// a crash would.
class Termination : public QObject {
    Q_OBJECT
public:
    /// Call before any thread is started. The signals wait from then on.
    static void holdBack();

    /// Needs the application.
    Termination();

Q_SIGNALS:
    void requested();
};

} // namespace lambent
