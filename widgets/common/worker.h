#pragma once

#include <QObject>
#include <QThreadPool>

#include <atomic>
#include <functional>

namespace skep::ui {

/// A background thread that does jobs in order. Each job returns a reply, which runs on the GUI thread.
/// Destroying the worker waits for its jobs and drops their replies, so declare it after what they use.
class Worker {
public:
    using Reply = std::function<void()>;
    using Job = std::function<Reply()>;

    Worker() {
        pool_.setMaxThreadCount(1);
        pool_.setExpiryTimeout(-1);
    }

    void enqueue(Job job) {
        pool_.start([this, job = std::move(job)] { post(job()); });
    }

    /// Makes earlier calls of this stale: their jobs are skipped, or their replies dropped.
    void replace(Job job) {
        enqueue([this, job = std::move(job), number = ++latest_]() -> Reply {
            if (number != latest_)
                return {};
            return [this, number, reply = job()] {
                if (number == latest_ && reply)
                    reply();
            };
        });
    }

    void abandon() { ++latest_; }
    void wait() { pool_.waitForDone(); }

    /// For news from a job that is still running.
    void post(Reply reply) {
        if (reply)
            QMetaObject::invokeMethod(&receiver_, std::move(reply), Qt::QueuedConnection);
    }

private:
    std::atomic<int> latest_ = 0;
    QObject receiver_;
    QThreadPool pool_;
};

} // namespace skep::ui
