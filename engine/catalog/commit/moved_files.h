#pragma once

#include "catalog/warehouse.h"
#include "formats/format.h"

#include <mutex>

namespace skep {

/// Opens the files of one version of a warehouse, wherever later commits have put them.
class MovedFiles : public FileTracker {
public:
    MovedFiles(std::string warehouse, int64_t version) : folder_(std::move(warehouse)), version_(version) {}

    int open(const DataFile& file) const override;

private:
    int openMoved(const DataFile& file) const;

    std::string folder_;
    int64_t version_;

    // The session's own hold on the warehouse is not for other threads. This one is opened at first need.
    mutable std::mutex mutex_;
    mutable std::unique_ptr<Warehouse> warehouse_;
};

} // namespace skep
