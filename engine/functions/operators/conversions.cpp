#include "functions/casts.h"
#include "functions/families.h"
#include "functions/rowwise.h"

namespace skep {

void addConversions(Registry& registry) {
    const auto add = [&](std::string_view signature, std::string_view summary, TypeKind kind) {
        registry.add(signature, summary, [kind](Call& call) {
            call.requireCount(1);
            return BoundFunction{kind, castKernel(call.type(0), kind)};
        });
    };
    add("boolean(value)", "Short for CAST(value AS BOOLEAN).", TypeKind::Boolean);
    add("tinyint(value)", "Short for CAST(value AS TINYINT).", TypeKind::TinyInt);
    add("smallint(value)", "Short for CAST(value AS SMALLINT).", TypeKind::SmallInt);
    add("int(value)", "Short for CAST(value AS INT).", TypeKind::Int);
    add("bigint(value)", "Short for CAST(value AS BIGINT).", TypeKind::BigInt);
    add("float(value)", "Short for CAST(value AS FLOAT).", TypeKind::Float);
    add("double(value)", "Short for CAST(value AS DOUBLE).", TypeKind::Double);
    add("string(value)", "Short for CAST(value AS STRING).", TypeKind::String);
    add("binary(value)", "Short for CAST(value AS BINARY).", TypeKind::Binary);
    add("date(value)", "Short for CAST(value AS DATE).", TypeKind::Date);
    add("timestamp(value)", "Short for CAST(value AS TIMESTAMP).", TypeKind::Timestamp);
    add("interval_year_month(text)", "The interval of years and months that is written like '1-6'.",
        TypeKind::IntervalYearMonth);
    add("interval_day_time(text)", "The interval of days and time that is written like '2 03:04:05.6'.",
        TypeKind::IntervalDayTime);
    // CAST writes TRUE, but a function that wants a string gets true.
    registry.add("boolean in lower case(value)", "",
                 rowwise([](bool value) { return Text(value ? "true" : "false"); }));
    registry.add("typeof(value)", "The name of the value's type, as DESCRIBE prints it.", [](Call& call) {
        call.requireCount(1);
        return constantFunction(call.type(0).name(), TypeKind::String);
    });
}

} // namespace skep
