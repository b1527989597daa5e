#include "functions/user/java_classes.h"

#include "types/spelling.h"

#include <fmt/core.h>

namespace skep {
namespace {

/// Classes that are not simply named after their function.
constexpr std::pair<std::string_view, std::string_view> irregularNames[] = {
    {"average", "avg"},
    {"correlation", "corr"},
    {"covariance", "covar_pop"},
    {"covariancesample", "covar_samp"},
    {"date", "to_date"},
    {"explode2", "posexplode"},
    {"json", "get_json_object"},
    {"opnotnull", "isnotnull"},
    {"opnull", "isnull"},
    {"opbitshiftleft", "shiftleft"},
    {"opbitshiftright", "shiftright"},
    {"opbitshiftrightunsigned", "shiftrightunsigned"},
    {"posmod", "pmod"},
    {"regexp", "rlike"},
    {"sortarraybyfield", "sort_array_by"},
    {"stdsample", "stddev_samp"},
    {"stringtomap", "str_to_map"},
    {"union", "create_union"},
    {"variancesample", "var_samp"},
    {"xpathinteger", "xpath_int"},
};

/// `org.example.GenericUDFConcatWS` gives `concatws`.
std::string stemOf(std::string_view className) {
    std::string stem = lowerCase(className.substr(className.rfind('.') + 1));
    for (const std::string_view prefix : {"generic", "udaf", "udtf", "udf", "example"})
        if (stem.starts_with(prefix))
            stem.erase(0, prefix.size());
    return stem;
}

const Definition* builtInLike(const std::string& stem) {
    for (const auto& [irregular, name] : irregularNames)
        if (stem == irregular)
            return Registry::builtIn().find(name);
    for (const auto& [name, definition] : Registry::builtIn().all()) {
        std::string joined(name);
        std::erase(joined, '_');
        if (joined == stem && !definition.summary.empty())
            return &definition;
    }
    return nullptr;
}

} // namespace

const Definition& builtInOfJavaClass(std::string_view className) {
    if (className.find('.') == std::string_view::npos)
        throw semanticError(
            fmt::format("Name the shared library that holds '{}': add USING FILE 'libname.so'.", className));
    const std::string stem = stemOf(className);
    const Definition* alike = builtInLike(stem);
    if (alike && className.starts_with("org.apache.hadoop.hive.ql.udf."))
        return *alike;
    const std::string hint = stem == "rowsequence" ? " The built-in row_number() OVER () numbers rows."
                             : alike ? fmt::format(" The built-in {} may do the same.", alike->signature)
                                     : "";
    throw semanticError(fmt::format(
        "Skep runs no Java, and {} is not one of Hive's built-in functions.{} Write the function as a macro "
        "(CREATE TEMPORARY MACRO), as a script (SELECT TRANSFORM ... USING), or in C (CREATE FUNCTION ... AS "
        "'symbol' USING FILE 'libname.so').",
        className, hint));
}

} // namespace skep
