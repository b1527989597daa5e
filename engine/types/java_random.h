#pragma once

#include <cstdint>

namespace skep {

/// The sequence of java.util.Random.
class JavaRandom {
public:
    explicit constexpr JavaRandom(int64_t seed) : state_(seed ^ multiplier) {}

    int32_t nextInt() { return static_cast<int32_t>(next(32)); }

    double nextDouble() {
        const uint64_t high = next(26);
        return static_cast<double>(high << 27 | next(27)) * 0x1p-53;
    }

private:
    static constexpr uint64_t multiplier = 0x5deece66d;

    uint64_t next(int bits) {
        state_ = state_ * multiplier + 11;
        return state_ << 16 >> (64 - bits);
    }

    uint64_t state_;
};

} // namespace skep
