#include "platform/ProcessLimits.h"

#ifdef Q_OS_LINUX
#include <QFile>

#include <fcntl.h>
#include <malloc.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <unistd.h>

#include <csignal>
#endif

namespace lambent {

#ifdef Q_OS_LINUX

namespace {

/// Not small: libraries and sanitizers map a great deal that they never touch.
qint64 mappedBytes()
{
    QFile pages("/proc/self/statm");
    return pages.open(QIODevice::ReadOnly) ? pages.readAll().split(' ').first().toLongLong() * getpagesize()
                                           : 0;
}

template <class Resource>
void setSoftLimit(Resource resource, qint64 value)
{
    rlimit limit{};
    getrlimit(resource, &limit);
    limit.rlim_cur = std::min(static_cast<rlim_t>(value), limit.rlim_max);
    setrlimit(resource, &limit);
}

} // namespace

void makeThisProcessExpendable()
{
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    setSoftLimit(RLIMIT_CORE, 0);
    if (QFile score("/proc/self/oom_score_adj"); score.open(QIODevice::WriteOnly))
        score.write("1000");
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, nullptr); // The window blocks some, and a child inherits that.
}

void limitThisProcess(qint64 bytes, std::chrono::seconds processorTime)
{
    static const qint64 atFirst = mappedBytes();
    const qint64 half = sysconf(_SC_PHYS_PAGES) / 2 * getpagesize();
    setSoftLimit(RLIMIT_AS, atFirst + std::min(bytes, half));
    setSoftLimit(RLIMIT_CPU, processorTime.count());
}

bool errorsGoToTerminal()
{
    return isatty(STDERR_FILENO) != 0;
}

#else

bool errorsGoToTerminal()
{
    return false;
}

void makeThisProcessExpendable() {}

void limitThisProcess(qint64 /*bytes*/, std::chrono::seconds /*processorTime*/) {}

#endif

void widenStandardOutput()
{
#ifdef Q_OS_LINUX
    fcntl(STDOUT_FILENO, F_SETPIPE_SZ, 1 << 20);
#endif
}

void tuneHeap()
{
#ifdef __GLIBC__
    constexpr int mebibyte = 1 << 20;
    // Qt copies the picture's overlay for each frame, and should find that memory still mapped.
    mallopt(M_MMAP_THRESHOLD, 4 * mebibyte);
    mallopt(M_TRIM_THRESHOLD, 8 * mebibyte);
#endif
}

void returnFreeMemory()
{
#ifdef __GLIBC__
    malloc_trim(0);
#endif
}

} // namespace lambent
