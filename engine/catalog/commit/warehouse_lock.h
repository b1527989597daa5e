#pragma once

#include "catalog/disk/disk.h"

namespace skep {

/// One session's locks on bytes of a shared file, which the system drops if the process dies.
///
/// The first byte is the gate: shared while a statement is planned, exclusive during a commit. Each later
/// byte stands for a version of the warehouse, and is shared by the statements that still read that version.
class WarehouseLock {
public:
    enum class Hold { None, Shared, Exclusive };

    explicit WarehouseLock(const std::string& path);

    Hold gate() const { return gate_; }

    /// Waits for its turn. Others may pass on the way from Shared to Exclusive.
    void setGate(Hold hold);
    void leaveGate() noexcept;

    /// Calls nest; the first one's version counts.
    void pin(int64_t version);
    void unpin() noexcept;

    /// The oldest version that another session reads, or `current`.
    int64_t oldestPinned(int64_t current) const;

private:
    std::string path_;
    disk::Descriptor file_;
    Hold gate_ = Hold::None;
    int pins_ = 0;
};

} // namespace skep
