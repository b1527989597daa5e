#include "functions/families.h"
#include "functions/itemwise.h"
#include "functions/rowwise.h"
#include "functions/scalar/plain_digits.h"
#include "functions/scalar/rounding.h"
#include "types/civil_time.h"
#include "types/digits.h"
#include "types/number_text.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace skep {
namespace {

/// A number to be rounded half to even. `excess` is the sign of its true magnitude less that of its digits,
/// which settles what only looks like a tie: the double 2.675 is a little less, and becomes 2.67.
struct Number {
    Decimal digits;
    int excess = 0;

    Decimal rounded(int places) const {
        return roundedTo(
            digits.scale <= places || excess == 0
                ? digits
                : Decimal{digits.unscaled * 10 + (digits.unscaled < 0 ? -excess : excess), digits.scale + 1},
            places, Rounding::HalfEven);
    }
};

Number numberOf(double value) {
    const Decimal digits = printedDecimal(value);
    if (digits.unscaled % 5 != 0 || digits.scale <= 0 || digits.scale > 18)
        return {digits};
    const double rest = std::fma(std::abs(value), static_cast<double>(powerOfTen(digits.scale)),
                                 -std::abs(static_cast<double>(digits.unscaled)));
    return {digits, (rest > 0) - (rest < 0)};
}

/// A pattern of java.text.DecimalFormat, such as `$#,##0.00;(#)`.
class NumberPattern {
public:
    explicit NumberPattern(int64_t places)
        : leastWhole_(1),
          leastFraction_(static_cast<int>(places)),
          mostFraction_(leastFraction_),
          groupSize_(3) {}

    explicit NumberPattern(Text pattern) {
        Text rest = pattern;
        prefix_ = takeAffix(rest);
        takeDigitPattern(rest);
        suffix_ = takeAffix(rest);
        negativePrefix_ = '-' + prefix_;
        negativeSuffix_ = suffix_;
        if (take(rest, ';') && !rest.empty()) {
            negativePrefix_ = takeAffix(rest);
            takeRun(rest, "#0,.E");
            negativeSuffix_ = takeAffix(rest);
        }
        if (pattern.empty() || !rest.empty())
            throw semanticError(
                fmt::format("'{}' is not a valid number pattern, such as '#,##0.00'.", pattern));
    }

    void format(std::string& out, double value) const {
        value *= static_cast<double>(powerOfTen(shift_));
        if (std::isnan(value)) {
            out += "\uFFFD";
            return;
        }
        enclose(out, std::signbit(value), std::isinf(value) ? "∞" : digitsOf(numberOf(value)));
    }

    void format(std::string& out, Decimal value) const {
        enclose(out, value.unscaled < 0, digitsOf({{value.unscaled, value.scale - shift_}}));
    }

private:
    std::string takeAffix(Text& rest) {
        std::string affix;
        for (bool quoted = false; !rest.empty() && (quoted || Text("#0,.;").find(rest[0]) == Text::npos);
             rest.remove_prefix(1)) {
            if (rest[0] == '\'' && !rest.starts_with("''")) {
                quoted = !quoted;
                continue;
            }
            take(rest, '\'');
            shift_ = quoted ? shift_ : rest[0] == '%' ? 2 : rest.starts_with("‰") ? 3 : shift_;
            affix += rest[0];
        }
        return affix;
    }

    void takeDigitPattern(Text& rest) {
        const Text whole = takeRun(rest, "#0,");
        const bool hasPoint = take(rest, '.');
        const Text fraction = takeRun(rest, "#0");
        if (take(rest, 'E'))
            exponentDigits_ = takeRun(rest, "0").size();
        leastWhole_ = static_cast<int>(std::ranges::count(whole, '0'));
        mostWhole_ = leastWhole_ + static_cast<int>(std::ranges::count(whole, '#'));
        leastFraction_ = static_cast<int>(std::ranges::count(fraction, '0'));
        mostFraction_ = static_cast<int>(fraction.size());
        groupSize_ = whole.find(',') == Text::npos ? 0 : whole.size() - whole.rfind(',') - 1;
        alwaysPoint_ = hasPoint && (fraction.empty() || whole.empty());
        if (hasPoint && leastWhole_ + leastFraction_ == 0) // Java reads #.# as 0.#, and .# as .0
            (whole.empty() ? leastFraction_ : leastWhole_) = std::min(1, mostWhole_ + mostFraction_);
    }

    std::string digitsOf(Number number) const {
        if (exponentDigits_ == 0)
            return fixed(number.rounded(mostFraction_), mostFraction_);
        const int significant = mostWhole_ + mostFraction_;
        Decimal value = number.rounded(significant - 1 - exponentOf(number.digits));
        const bool inSteps = mostWhole_ > 1 && mostWhole_ > leastWhole_;
        const int exponent = inSteps
                                 ? static_cast<int>(floorDivide(exponentOf(value), mostWhole_)) * mostWhole_
                             : value.unscaled == 0 ? 0
                                                   : exponentOf(value) + 1 - leastWhole_;
        value.scale += exponent;
        std::string text = fixed(value, std::max(value.scale, leastFraction_));
        appendInteger(text += 'E', exponent, exponentDigits_);
        return text;
    }

    std::string fixed(Decimal value, size_t places) const {
        auto [whole, fraction] = plainDigits(value, places);
        fraction.resize(std::max<size_t>(fraction.find_last_not_of('0') + 1, leastFraction_));
        const size_t width = std::max<size_t>(leastWhole_, fraction.empty());
        whole.insert(0, width - std::min(width, whole.size()), '0');
        return grouped(whole, groupSize_) + (alwaysPoint_ || !fraction.empty() ? "." : "") + fraction;
    }

    void enclose(std::string& out, bool negative, Text digits) const {
        out.append(negative ? negativePrefix_ : prefix_)
            .append(digits)
            .append(negative ? negativeSuffix_ : suffix_);
    }

    std::string prefix_, suffix_, negativePrefix_ = "-", negativeSuffix_;
    int leastWhole_ = 0, mostWhole_ = 0, leastFraction_ = 0, mostFraction_ = 0;
    size_t groupSize_ = 0, exponentDigits_ = 0;
    int shift_ = 0; // 2 for a percentage
    bool alwaysPoint_ = false;
};

void formatItem(Row& row, const NumberPattern& pattern, const DataType& type) {
    if (type.storage() == Storage::Real)
        pattern.format(row.text, row.as<double>(0));
    else
        pattern.format(row.text,
                       Decimal{type.isIntegral() ? row.as<int64_t>(0) : row.as<Int128>(0), type.scale()});
}

BoundFunction bindFormatNumber(Call& call) {
    call.requireCount(2);
    const DataType type = call.takeNumber(0);
    if (call.type(1).isText())
        return {TypeKind::String,
                itemKernel(Nulls::MakeNull,
                           [type, pattern = Prepared<NumberPattern>(call, 1)](Row& row) mutable -> Text {
                               formatItem(row, pattern(*row[1]), type);
                               return row.text;
                           })};
    call.takeInteger(1);
    return {TypeKind::String, itemKernel(Nulls::MakeNull, [type](Row& row) -> Text {
                constexpr int64_t mostPlaces = 340;
                if (row.as<int64_t>(1) < 0)
                    throw executionError("format_number() cannot write a negative number of decimal places.");
                formatItem(row, NumberPattern(std::min(row.as<int64_t>(1), mostPlaces)), type);
                return row.text;
            })};
}

} // namespace

void addFormatNumber(Registry& registry) {
    registry.add("format_number(number, places | pattern)",
                 "The number with commas and that many decimal places, or written by a pattern of Java's "
                 "such as '#,##0.00'.",
                 bindFormatNumber);
}

} // namespace skep
