#pragma once

#include "types/data_type.h"

#include <optional>

// Whole and floating-point numbers as Hive reads them and as Java prints them.

namespace skep {

/// How many bits a value of an integral kind has.
constexpr int integerBits(TypeKind kind) {
    return kind == TypeKind::TinyInt ? 8 : kind == TypeKind::SmallInt ? 16 : kind == TypeKind::Int ? 32 : 64;
}

/// Keeps the low bits of a value, as Java's arithmetic and narrowing do.
constexpr int64_t wrapInteger(uint64_t value, int bits) {
    return static_cast<int64_t>(value << (64 - bits)) >> (64 - bits);
}

/// A sign, digits, and a fraction that is dropped. Nothing if the number needs more bits.
std::optional<int64_t> parseInteger(std::string_view text, int bits = 64);

/// What Java's Double.parseDouble or Float.parseFloat reads, by `kind`.
std::optional<double> parseReal(std::string_view text, TypeKind kind = TypeKind::Double);

/// With zeros in front up to `width` digits.
void appendInteger(std::string& out, int64_t value, size_t width = 0);

/// `12.5`, `1.0E10`, `NaN`.
void appendReal(std::string& out, double value, TypeKind kind = TypeKind::Double);

} // namespace skep
