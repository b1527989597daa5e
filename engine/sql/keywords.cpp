#include "sql/lexer.h"
#include "types/spelling.h"

#include <algorithm>
#include <ranges>

namespace skep::sql {
namespace {

// Hive reserves many more since 1.2. Old scripts have columns named `date` and `user`, so only the words
// that would be ambiguous are reserved here.
constexpr std::string_view reservedWords =
    "ALL AND AS BETWEEN BY CASE CAST CREATE CROSS DISTINCT ELSE END EXISTS FALSE FROM FULL GROUP HAVING IN "
    "INNER INSERT INTERSECT INTO IS JOIN LATERAL LEFT LIKE NOT NULL ON OR ORDER OUTER OVER PARTITION REGEXP "
    "RIGHT RLIKE SELECT TABLE THEN TRUE UNION USING WHEN WHERE WITH";

constexpr std::string_view typeWords =
    "ARRAY BIGINT BINARY BOOLEAN CHAR DATE DECIMAL DOUBLE FLOAT INT INTEGER "
    "MAP NUMERIC REAL SMALLINT STRING STRUCT TIMESTAMP TINYINT UNIONTYPE "
    "VARCHAR";

constexpr std::string_view otherWords =
    "ADD AFTER ALTER ANALYZE ANTI ASC BUCKET BUCKETS CASCADE CHANGE CLUSTER CLUSTERED COLLECTION COLUMN "
    "COLUMNS COMMENT COMPUTE CONCATENATE CUBE CURRENT CURRENT_DATE CURRENT_TIMESTAMP DATA DATABASE DATABASES "
    "DBPROPERTIES DEFERRED DEFINED DELETE DELIMITED DEPENDENCY DESC DESCRIBE DIRECTORIES DIRECTORY "
    "DISTRIBUTE DIV DROP ESCAPED EXCEPT EXCHANGE EXPLAIN EXTENDED EXTERNAL EXTRACT FIELDS FILE FILEFORMAT "
    "FILTER FIRST FOLLOWING FOR FORMAT FORMATTED FUNCTION FUNCTIONS GROUPING IF IGNORE INDEX INDEXES INPATH "
    "INPUTFORMAT INTERVAL ITEMS KEYS LAST LIMIT LINES LOAD LOCAL LOCATION MACRO MINUS MSCK NULLS OF OFFSET "
    "ORC OUT OUTPUTFORMAT OVERWRITE PARQUET PARTITIONED PARTITIONS PERCENT PLAN PRECEDING PURGE QUALIFY "
    "RANGE RCFILE REBUILD REDUCE RENAME REPAIR REPLACE RESET RESTORE ROLLUP ROW ROWS SCHEMA SCHEMAS SEMI "
    "SEQUENCEFILE SERDE SERDEPROPERTIES SESSION SET SETS SHOW SKEWED SORT SORTED SOURCE STATISTICS STORED "
    "TABLES TABLESAMPLE TBLPROPERTIES TEMPORARY TERMINATED TEXTFILE TO TRANSFORM TRASH TRUNCATE UNBOUNDED "
    "UNSET USE VALUES VIEW VIEWS WINDOW";

std::vector<std::string_view> sortedWords(std::initializer_list<std::string_view> lists) {
    std::vector<std::string_view> words;
    for (const std::string_view list : lists)
        for (const auto word : std::views::split(list, ' '))
            words.emplace_back(word.begin(), word.end());
    std::ranges::sort(words);
    return words;
}

bool holds(std::span<const std::string_view> words, std::string_view word) {
    return std::ranges::binary_search(words, std::string_view(upperCase(word)));
}

} // namespace

std::span<const std::string_view> keywords() {
    static const auto words = sortedWords({reservedWords, typeWords, otherWords});
    return words;
}

bool isKeyword(std::string_view word) { return holds(keywords(), word); }

bool isReserved(std::string_view word) {
    static const auto words = sortedWords({reservedWords});
    return holds(words, word);
}

bool isTypeName(std::string_view word) {
    static const auto words = sortedWords({typeWords});
    return holds(words, word);
}

} // namespace skep::sql
