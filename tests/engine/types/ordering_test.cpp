#include "types/hive_hash.h"
#include "types/item.h"
#include "types/ordering.h"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <cmath>

namespace skep {
namespace {

/// Drawn from few values, so that ties and shared prefixes are common.
Value anyValue(const DataType& type) {
    if (*rc::gen::inRange(0, 6) == 0)
        return {};
    if (type.isNested()) {
        const bool isArray = type.kind() == TypeKind::Array;
        Packer packer;
        for (size_t i = 0, size = isArray ? *rc::gen::inRange(0, 3) : type.children().size(); i < size; ++i)
            packer.addItem(itemOf(anyValue(type.child(isArray ? 0 : i))));
        return std::string(packer.finish());
    }
    switch (type.storage()) {
    case Storage::Integer: return *rc::gen::element<int64_t>(INT64_MIN, -1, 0, 1, 256);
    case Storage::Real:
        return *rc::gen::element<double>(-HUGE_VAL, -1.5, -0.0, 0.0, 2.0, HUGE_VAL, std::nan(""));
    case Storage::Wide: return Int128{*rc::gen::inRange(-2, 3)} << *rc::gen::element(0, 70);
    default:
        return std::string(*rc::gen::element(0, 7, 8), 'a') +
               *rc::gen::resize(3,
                                rc::gen::container<std::string>(rc::gen::element('\0', '\1', 'a', '\xe4')));
    }
}

RC_GTEST_PROP(Ordering, OrderedBytesSortAsItemsCompare, ()) {
    const DataType words = DataType::array(TypeKind::String);
    for (const DataType& type :
         std::vector<DataType>{TypeKind::BigInt, TypeKind::Double, TypeKind::Timestamp, TypeKind::String,
                               words, DataType::structure({{"a", words}, {"b", TypeKind::Double}})}) {
        const Value a = anyValue(type), b = anyValue(type);
        std::string x, y;
        appendOrderedBytes(x, itemOf(a), type);
        appendOrderedBytes(y, itemOf(b), type);
        RC_ASSERT(compareValues(x.compare(y), 0) == compareItems(itemOf(a), itemOf(b), type));
    }
}

int32_t murmurOf(const Value& value, TypeKind kind) {
    int32_t hash = 0;
    addToHiveHash(Column::filled(kind, value, 1), {&hash, 1}, HashVersion::Murmur3);
    return hash;
}

// The values are those of Trino's TestHiveBucketing, which checks them against Hive 3.
TEST(HiveHash, MurmurIsHiveThrees) {
    EXPECT_EQ(murmurOf({}, TypeKind::Int), 0);
    EXPECT_EQ(murmurOf(int64_t{-32768}, TypeKind::SmallInt), 1342976838);
    EXPECT_EQ(murmurOf(int64_t{300'000}, TypeKind::Int), -678663480);
    EXPECT_EQ(murmurOf(int64_t{300'000'000'000}, TypeKind::BigInt), -888935297);
    EXPECT_EQ(murmurOf(double{12.34F}, TypeKind::Float), -381747602);
    EXPECT_EQ(murmurOf(12.34, TypeKind::Double), -2070733568);
    EXPECT_EQ(murmurOf(-std::nan(""), TypeKind::Double), 1138026565);
    EXPECT_EQ(murmurOf("", TypeKind::String), -965378730);
    EXPECT_EQ(murmurOf("test string", TypeKind::String), -138301454);
}

} // namespace
} // namespace skep
