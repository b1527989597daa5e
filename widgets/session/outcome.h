#pragma once

#include "session/connection.h"

#include <QTime>

#include <algorithm>

namespace skep::ui {

/// The rows of a result that the window keeps. Those past the limits are counted and let go.
class ResultRows {
public:
    static constexpr size_t rowLimit = 1'000'000;
    static constexpr size_t byteLimit = 256'000'000;

    explicit ResultRows(Schema columns) : columns_(std::move(columns)) {}

    void append(const Batch& batch) {
        total_ += batch.rows;
        if (kept() == rowLimit || bytes_ >= byteLimit || batch.rows == 0)
            return;
        batches_.push_back(batch.slice(0, std::min(batch.rows, rowLimit - kept())).compacted());
        ends_.push_back(kept() + batches_.back().rows);
        bytes_ += batches_.back().byteSize();
    }

    const Schema& columns() const { return columns_; }
    size_t kept() const { return ends_.empty() ? 0 : ends_.back(); }
    uint64_t total() const { return total_; }
    size_t bytes() const { return bytes_; }

    Item item(size_t row, size_t column) const {
        const size_t index = std::ranges::upper_bound(ends_, row) - ends_.begin();
        return batches_[index][column].item(row - (ends_[index] - batches_[index].rows));
    }

private:
    Schema columns_;
    std::vector<Batch> batches_;
    std::vector<size_t> ends_;
    uint64_t total_ = 0;
    size_t bytes_ = 0;
};

using ResultPtr = std::shared_ptr<const ResultRows>;

/// All that the panels show of one statement.
struct Outcome {
    StatementReport report;
    std::string written;   // the statement as it stood in the editor, at report.span
    bool ran = false;      // false if it was only planned
    ResultPtr result;      // null if the statement gives no rows
    bool released = false; // its rows were let go to make room for newer ones
    Settings settings;
    QTime time;

    /// Whether it has something to show, as SET and DDL have not.
    bool isShown() const { return result || !report.plan.stages.empty(); }
};

using OutcomePtr = std::shared_ptr<const Outcome>;

} // namespace skep::ui
