#include "cli/interrupt.h"

#include <semaphore.h>

#include <atomic>
#include <csignal>

namespace skep {
namespace {

// A handler may do little more than post a semaphore, so a thread waits for it and requests the stop.
sem_t wakeUp;
std::atomic<int> lastSignal;

void onSignal(int signal) {
    lastSignal = signal;
    sem_post(&wakeUp);
}

void handleWith(void (*handler)(int)) {
    struct sigaction action{};
    action.sa_handler = handler;
    action.sa_flags = SA_RESETHAND | SA_RESTART;
    sigaction(SIGINT, &action, nullptr);
    sigaction(SIGTERM, &action, nullptr);
}

} // namespace

InterruptGuard::InterruptGuard(std::stop_source stop) {
    lastSignal = 0;
    sem_init(&wakeUp, 0, 0);
    handleWith(onSignal);
    watcher_ = std::thread([stop = std::move(stop)]() mutable {
        while (sem_wait(&wakeUp) != 0) {
        }
        if (lastSignal != 0)
            stop.request_stop();
    });
}

InterruptGuard::~InterruptGuard() {
    handleWith(SIG_DFL);
    sem_post(&wakeUp);
    watcher_.join();
}

int InterruptGuard::received() { return lastSignal; }

} // namespace skep
