#include "functions/families.h"
#include "functions/itemwise.h"
#include "functions/rowwise.h"
#include "types/ordering.h"

#include <algorithm>
#include <bit>
#include <cmath>

namespace skep {
namespace {

/// The values of an IN list, in a table with open addressing that is at most a quarter full.
template <class T>
class ConstantSet {
public:
    explicit ConstantSet(Column members)
        : members_(std::move(members)),
          values_(members_.values<T>()),
          slots_(std::bit_ceil(4 * values_.size() + 16), noRow),
          shift_(64 - std::countr_zero(slots_.size())) {
        for (uint32_t row = 0; row < values_.size(); ++row)
            if (!members_.isNull(row))
                slots_[slotOf(values_[row])] = row;
    }

    bool contains(T value) const { return slots_[slotOf(value)] != noRow; }

private:
    static uint64_t hashOf(T value) {
        if constexpr (std::is_same_v<T, Text>)
            return std::hash<Text>()(value);
        else if constexpr (std::is_same_v<T, double>)
            return std::isnan(value) ? 0 : std::hash<double>()(value);
        else
            return static_cast<uint64_t>(value ^ value >> 32 >> 31);
    }

    size_t slotOf(T value) const {
        size_t slot = hashOf(value) * 0x9E3779B97F4A7C15 >> shift_;
        while (slots_[slot] != noRow && compareValues(values_[slots_[slot]], value) != 0)
            slot = (slot + 1) & (slots_.size() - 1);
        return slot;
    }

    Column members_;
    std::span<const T> values_;
    std::vector<uint32_t> slots_;
    int shift_;
};

std::optional<Column> constantList(const Call& call) {
    Column members(call.type(0));
    for (const size_t i : call.indexes(1)) {
        const std::optional<Value> value = call.constant(i);
        if (!value)
            return std::nullopt;
        members.appendValue(*value);
    }
    return members;
}

Kernel lookUpKernel(Column members) {
    const bool hasNull = std::ranges::count(members.nulls(), 1) > 0;
    return withStorage(members.type().storage(), [&]<class T> {
        return rowKernel(
            [hasNull, set = std::make_shared<const ConstantSet<T>>(std::move(members))](T value) {
                const bool found = set->contains(value);
                return hasNull && !found ? std::nullopt : std::optional(found);
            });
    });
}

Kernel searchKernel(const DataType& type) {
    return itemKernel(Nulls::AreSeen, [type](Row& row) {
        bool unknown = false;
        for (size_t i = 1; i < row.size(); ++i) {
            if (!row[0] || !row[i])
                unknown = true;
            else if (compareItems(row[0], row[i], type) == 0)
                return row.integer(true);
        }
        return unknown ? Item() : row.integer(false);
    });
}

BoundFunction bindIn(Call& call) {
    call.requireCount(2, Call::anyNumber);
    const DataType type = call.takeCommonType(call.indexes());
    if (std::optional<Column> members = constantList(call))
        return {.type = TypeKind::Boolean, .kernel = lookUpKernel(std::move(*members)), .kernelArguments = 1};
    return {TypeKind::Boolean, searchKernel(type)};
}

} // namespace

void addMembership(Registry& registry) {
    registry.addOperator("in", "value IN (a, b, ...)",
                         "Whether the value is in the list; NULL if it is not but the list has a NULL.",
                         bindIn);
}

} // namespace skep
