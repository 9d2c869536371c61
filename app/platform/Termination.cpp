#include "platform/Termination.h"

#ifdef Q_OS_LINUX
#include <QFile>
#include <QSocketNotifier>

#include <sys/signalfd.h>

#include <csignal>
#endif

namespace lambent {

#ifdef Q_OS_LINUX

namespace {

sigset_t endingSignals()
{
    sigset_t set;
    sigemptyset(&set);
    for (const int number : {SIGTERM, SIGINT, SIGHUP}) {
        struct sigaction present{};
        sigaction(number, nullptr, &present);
        if (present.sa_handler != SIG_IGN) // As under nohup.
            sigaddset(&set, number);
    }
    return set;
}

} // namespace

void Termination::holdBack()
{
    const sigset_t set = endingSignals();
    pthread_sigmask(SIG_BLOCK, &set, nullptr);
}

Termination::Termination()
{
    const sigset_t set = endingSignals();
    auto* source = new QFile(this);
    if (!source->open(signalfd(-1, &set, SFD_CLOEXEC), QIODevice::ReadOnly, QFile::AutoCloseHandle)) {
        pthread_sigmask(SIG_UNBLOCK, &set, nullptr);
        return;
    }
    auto* notifier = new QSocketNotifier(source->handle(), QSocketNotifier::Read, source);
    connect(notifier, &QSocketNotifier::activated, this, [this, notifier] {
        notifier->setEnabled(false);
        Q_EMIT requested();
    });
}

#else

void Termination::holdBack() {}

Termination::Termination() = default;

#endif

} // namespace lambent
