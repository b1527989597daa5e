#pragma once

#include "session/commands/listing.h"

#include <set>

namespace skep::commands {

/// What ANALYZE TABLE ... FOR COLUMNS learns of one column.
class ColumnStatistics {
public:
    /// In the order of DESCRIBE FORMATTED.
    static Texts headings();
    static std::string subject(const std::string& column) { return "column " + column; }

    explicit ColumnStatistics(DataType type) : type_(std::move(type)) {}

    void add(const Column& column);

    /// One for each heading, and empty if it does not apply to the type.
    Texts figures() const;

private:
    uint64_t distinctCount() const;

    DataType type_;
    uint64_t values_ = 0;
    uint64_t nulls_ = 0;
    uint64_t trues_ = 0;
    uint64_t bytes_ = 0;
    size_t longest_ = 0;
    std::string least_;
    std::string greatest_;
    std::set<uint64_t> smallestHashes_;
};

} // namespace skep::commands
