#include "session/commands/column_statistics.h"

#include "types/ordering.h"
#include "types/text_form.h"

namespace skep::commands {

namespace {

/// Up to this many distinct values are counted exactly, and more to within about 1%.
constexpr size_t keptHashes = 16'384;

} // namespace

Texts ColumnStatistics::headings() {
    return {"min",         "max",         "num_nulls", "distinct_count",
            "avg_col_len", "max_col_len", "num_trues", "num_falses"};
}

void ColumnStatistics::add(const Column& column) {
    for (size_t row = 0; row < column.size(); ++row) {
        const Item item = column.item(row);
        if (!item) {
            ++nulls_;
            continue;
        }
        if (values_ == 0 || compareItems(item, least_, type_) < 0)
            least_ = *item;
        if (values_ == 0 || compareItems(item, greatest_, type_) > 0)
            greatest_ = *item;
        ++values_;
        trues_ += type_.kind() == TypeKind::Boolean && fromBytes<int64_t>(*item);
        bytes_ += item->size();
        longest_ = std::max(longest_, item->size());
        const uint64_t hash = std::hash<std::string_view>()(*item);
        if (smallestHashes_.size() < keptHashes)
            smallestHashes_.insert(hash);
        else if (hash < *smallestHashes_.rbegin() && smallestHashes_.insert(hash).second)
            smallestHashes_.erase(std::prev(smallestHashes_.end()));
    }
}

uint64_t ColumnStatistics::distinctCount() const {
    if (smallestHashes_.size() < keptHashes)
        return smallestHashes_.size();
    const double share = static_cast<double>(*smallestHashes_.rbegin()) / static_cast<double>(UINT64_MAX);
    return std::min(values_, static_cast<uint64_t>((keptHashes - 1) / share));
}

Texts ColumnStatistics::figures() const {
    const std::string nulls = std::to_string(nulls_);
    const std::string distinct = std::to_string(distinctCount());
    if (type_.kind() == TypeKind::Boolean)
        return {"", "", nulls, "", "", "", std::to_string(trues_), std::to_string(values_ - trues_)};
    if (type_.storage() == Storage::Bytes) {
        const double average = values_ == 0 ? 0 : static_cast<double>(bytes_) / values_;
        return {"", "", nulls, distinct, toText(average, TypeKind::Double), std::to_string(longest_), "", ""};
    }
    Texts figures{"", "", nulls, distinct, "", "", "", ""};
    if (values_ > 0) {
        appendText(figures[0], least_, type_);
        appendText(figures[1], greatest_, type_);
    }
    return figures;
}

} // namespace skep::commands
