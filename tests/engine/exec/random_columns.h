#pragma once

#include "types/batch.h"

#include <array>
#include <cmath>
#include <random>

namespace skep::test {

/// Columns with the shapes that keys have: few values or many, narrow or wide, with NULLs and long shared
/// starts.
class RandomColumns {
public:
    explicit RandomColumns(uint64_t seed) : random_(seed) {}

    uint64_t below(uint64_t limit) { return random_() % limit; }

    Column column(size_t rows) {
        const std::array<DataType, 4> types{TypeKind::BigInt, TypeKind::Double, DataType::decimal(38, 0),
                                            TypeKind::String};
        Column result(types[below(types.size())]);
        std::vector<Value> values(size_t{1} << 3 * below(5));
        const size_t width = below(64);
        for (Value& each : values)
            each = value(result.type().storage(), width);
        const bool hot = below(3) == 0;
        const bool nullable = below(2) == 0;
        for (size_t row = 0; row < rows; ++row) {
            result.appendValue(values[hot && below(4) > 0 ? 0 : below(values.size())]);
            if (nullable && below(5) == 0)
                result.setNull(row); // over a value, which must not count
        }
        return result;
    }

    Batch batch(size_t rows, size_t columns) {
        Batch result{.rows = rows};
        while (result.columns.size() < columns)
            result.columns.push_back(share(column(rows)));
        return result;
    }

private:
    Value value(Storage storage, size_t width) {
        const int64_t number = static_cast<int64_t>(random_()) >> width;
        const std::array special{std::nan(""), HUGE_VAL, -HUGE_VAL, 0.0};
        switch (storage) {
        case Storage::Integer: return number;
        case Storage::Real:
            return below(9) == 0 ? special[below(special.size())] : static_cast<double>(number) / 8;
        case Storage::Wide: return Int128{number} * (width % 2 == 0 ? 1 : INT64_MAX / 3);
        case Storage::Bytes: break;
        }
        std::string text(width % 3 == 0 ? width / 2 : 0, 'p');
        for (size_t letters = below(width % 12 + 2); letters > 0; --letters)
            text += "\0a\xff"[below(3)];
        return text;
    }

    std::mt19937_64 random_;
};

} // namespace skep::test
