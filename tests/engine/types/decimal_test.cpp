#include "types/decimal.h"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

namespace skep {
namespace {

Decimal anyDecimal(int mostDigits) {
    Int128 unscaled = 0;
    for (int digits = *rc::gen::resize(100, rc::gen::inRange(1, mostDigits + 1)); digits > 0; --digits)
        unscaled = unscaled * 10 + *rc::gen::resize(100, rc::gen::inRange(0, 10));
    return {*rc::gen::arbitrary<bool>() ? unscaled : -unscaled, *rc::gen::inRange(0, mostDigits + 1)};
}

std::string textOf(std::optional<Int128> unscaled, int scale) {
    std::string text;
    if (unscaled)
        appendDecimal(text, {*unscaled, scale});
    return text;
}

RC_GTEST_PROP(Decimal, SurvivesBeingPrinted, ()) {
    const Decimal value = anyDecimal(38);
    RC_ASSERT(compareDecimals(*parseDecimal(textOf(value.unscaled, value.scale)), value) == 0);
}

RC_GTEST_PROP(Decimal, DividingAProductGivesBackTheFactor, ()) {
    const Decimal a = anyDecimal(19), b = anyDecimal(19);
    RC_PRE(b.unscaled != 0);
    const Decimal product{*multiplyDecimals(a, b, DataType::decimal(38, a.scale + b.scale)),
                          a.scale + b.scale};
    const DataType finer = DataType::decimal(38, a.scale + 19);
    RC_ASSERT(textOf(divideDecimals(product, b, finer), 0) == textOf(fitDecimal(a, finer), 0));
}

TEST(Decimal, IsExactPast128Bits) {
    const Decimal nines{powerOfTen(38) - 1, 38}, large{powerOfTen(37), 0};
    EXPECT_EQ(textOf(multiplyDecimals(nines, nines, DataType::decimal(38, 38)), 38),
              "0." + std::string(37, '9') + "8");
    EXPECT_EQ(textOf(addDecimals(large, nines, DataType::decimal(38, 0)), 0),
              "1" + std::string(36, '0') + "1");
    EXPECT_EQ(textOf(decimalRemainder(large, nines, DataType::decimal(38, 38)), 38),
              "0.1" + std::string(37, '0'));
    EXPECT_FALSE(multiplyDecimals(large, {10, 0}, DataType::decimal(38, 0)));
}

} // namespace
} // namespace skep
