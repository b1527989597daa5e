#pragma once

#include "formats/columnar/module.h"

#include <orc/OrcFile.hh>

#include <array>

namespace skep {

std::unique_ptr<ColumnarFile> openOrc(RandomInput input);
std::unique_ptr<Writer> createOrc(const Schema& schema, const ColumnarOptions& options,
                                  std::unique_ptr<ByteSink> sink);

/// The types that have no parameters.
constexpr auto plainOrcTypes = std::to_array<std::pair<orc::TypeKind, TypeKind>>({
    {orc::BOOLEAN, TypeKind::Boolean},
    {orc::BYTE, TypeKind::TinyInt},
    {orc::SHORT, TypeKind::SmallInt},
    {orc::INT, TypeKind::Int},
    {orc::LONG, TypeKind::BigInt},
    {orc::FLOAT, TypeKind::Float},
    {orc::DOUBLE, TypeKind::Double},
    {orc::STRING, TypeKind::String},
    {orc::BINARY, TypeKind::Binary},
    {orc::DATE, TypeKind::Date},
    {orc::TIMESTAMP, TypeKind::Timestamp},
    {orc::TIMESTAMP_INSTANT, TypeKind::Timestamp},
});

inline orc::Int128 toOrc(Int128 value) {
    return {static_cast<int64_t>(value >> 64), static_cast<uint64_t>(value)};
}

} // namespace skep
