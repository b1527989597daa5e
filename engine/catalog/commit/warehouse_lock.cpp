#include "catalog/commit/warehouse_lock.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

namespace skep {

namespace {

constexpr int64_t toTheEnd = 0;

flock bytes(short type, int64_t first, int64_t count) {
    return {.l_type = type, .l_whence = SEEK_SET, .l_start = first, .l_len = count};
}

bool lock(const disk::Descriptor& file, flock request) {
    while (fcntl(file.number(), F_OFD_SETLKW, &request) != 0)
        if (errno != EINTR)
            return false;
    return true;
}

bool isReadOnly(const std::string& path) { return disk::exists(path) && access(path.c_str(), W_OK) != 0; }

} // namespace

WarehouseLock::WarehouseLock(const std::string& path)
    : path_(path), file_(disk::open(path, isReadOnly(path) ? O_RDONLY : O_RDWR | O_CREAT)) {}

void WarehouseLock::setGate(Hold hold) {
    if (hold == Hold::Exclusive && gate_ == Hold::Shared)
        leaveGate(); // or two sessions that share it would wait for each other
    if (!lock(file_, bytes(hold == Hold::Exclusive ? F_WRLCK : F_RDLCK, 0, 1)))
        throw errno == EBADF
            ? executionError(fmt::format("The warehouse is read-only: {} cannot be written.", path_))
            : disk::failure("lock", path_);
    gate_ = hold;
}

void WarehouseLock::leaveGate() noexcept {
    lock(file_, bytes(F_UNLCK, 0, 1));
    gate_ = Hold::None;
}

void WarehouseLock::pin(int64_t version) {
    if (pins_ == 0 && !lock(file_, bytes(F_RDLCK, 1 + version, 1)))
        throw disk::failure("lock", path_);
    ++pins_;
}

void WarehouseLock::unpin() noexcept {
    if (--pins_ == 0)
        lock(file_, bytes(F_UNLCK, 1, toTheEnd));
}

int64_t WarehouseLock::oldestPinned(int64_t current) const {
    int64_t oldest = current;
    while (oldest > 0) {
        flock conflict = bytes(F_WRLCK, 1, oldest);
        if (fcntl(file_.number(), F_OFD_GETLK, &conflict) != 0)
            throw disk::failure("lock", path_);
        if (conflict.l_type == F_UNLCK)
            break;
        oldest = std::max<int64_t>(conflict.l_start - 1, 0); // a session's gate and pin may have merged
    }
    return oldest;
}

} // namespace skep
