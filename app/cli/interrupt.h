#pragma once

#include <stop_token>
#include <thread>

namespace skep {

/// While it lives, Ctrl+C or SIGTERM requests a stop, so that the statement can clean up after itself.
/// A second signal of the same kind ends the program at once. Only one may exist at a time.
class InterruptGuard {
public:
    explicit InterruptGuard(std::stop_source stop);
    ~InterruptGuard();

    /// The signal that came while the latest guard lived, or 0.
    static int received();

private:
    std::thread watcher_;
};

} // namespace skep
