#include "engine/equivalence/query_generator.h"

#include <fmt/core.h>

#include <map>

namespace skep::test {
namespace {

using Choices = std::vector<std::string>;

/// The rules of a grammar. In a choice, `<name>` is another rule and `@` a table of the query in hand.
/// Every query has the columns k, n, s and m, so any can stand where a table does.
const std::map<std::string, Choices, std::less<>> rules{
    {"table",
     {"plain", "plain", "other", "parted", "parted", "bucketed", "bucketed_too", "skewed", "nothing"}},
    {"sorted", {"bucketed", "bucketed_too"}},
    {"large",
     {"large", "large",
      "(SELECT l.k, l.n, r.s, l.m FROM large l <join> other r ON l.k = r.k AND l.n = r.n)"}},
    {"small", {"0", "1", "1", "2", "3", "5"}},
    {"compare", {"=", "<>", "<", "<=", ">", ">=", "<=>"}},
    {"direction", {"", "", " DESC", " NULLS LAST", " DESC NULLS FIRST"}},
    {"k",
     {"@.k", "@.k", "@.k", "@.k", "@.k % 3", "@.k + 1", "coalesce(@.k, 0)", "if(<test>, @.k, NULL)",
      "<small>", "length(@.s)"}},
    {"n", {"@.n", "@.n", "@.n", "@.n - @.k", "nvl(@.n, 7L)", "CAST(<k> AS BIGINT)"}},
    {"s",
     {"@.s", "@.s", "@.s", "upper(@.s)", "concat(@.s, @.k)", "'a'",
      "CASE WHEN <test> THEN 'b' ELSE @.s END"}},
    {"m", {"@.m", "@.m", "CAST(@.m + @.k AS DECIMAL(8,2))"}},
    {"columns", {"@.k, @.n, @.s, @.m", "<k> AS k, <n> AS n, <s> AS s, <m> AS m"}},
    {"test",
     {"@.k <compare> <small>", "@.k = <small>", "@.k <compare> @.n", "@.s <compare> 'b'", "@.s = 'a'",
      "@.k IS NULL", "@.s IS NOT NULL", "@.k IN (1, 2, NULL)", "@.k NOT IN (0, 3)", "@.s IN ('a', 'c')",
      "@.m BETWEEN 1 AND 6.5", "coalesce(@.k, 1) = 1", "@.s LIKE 'a%'", "1 = <small>"}},
    {"filter", {"<test>", "<test>", "<test> AND <test>", "(<test> OR <test>)", "NOT (<test> AND <test>)"}},
    {"where", {"", " WHERE <filter>"}},
    {"join", {"JOIN", "JOIN", "JOIN", "LEFT JOIN", "LEFT JOIN", "RIGHT JOIN", "FULL JOIN"}},
    {"count",
     {"count(*)", "count(@.s)", "sum(@.k)", "max(@.n)", "count(DISTINCT @.n)", "sum(DISTINCT @.n)",
      "sum(if(<test>, 1, 0))"}},
    {"distincts", {"count(DISTINCT @.s) + count(DISTINCT @.n)", "sum(DISTINCT @.n) - count(DISTINCT @.m)"}},
    {"having", {"HAVING count(*) <compare> <small>", "HAVING @.k <compare> <small>"}},
    {"amount",
     {"max(@.m)", "min(@.m)", "CAST(sum(@.m) % 100 AS DECIMAL(8,2))", "CAST(avg(@.m) AS DECIMAL(8,2))"}},
    {"frame", {"", " ORDER BY @.n<direction>", " ORDER BY @.k RANGE BETWEEN 1 PRECEDING AND 2 FOLLOWING"}},
    {"part", {"PARTITION BY @.k", "PARTITION BY @.s", "PARTITION BY @.k, @.s", ""}},
    {"window",
     {"count(*) OVER (<part><frame>)", "sum(@.n) OVER (<part><frame>)",
      "CAST(rank() OVER (<part> ORDER BY @.m<direction>) AS BIGINT)",
      "lag(@.n) OVER (PARTITION BY @.k ORDER BY @.n, @.s, @.m)"}},
    {"order", {"ORDER BY k<direction>, n<direction>, s, m", "ORDER BY s<direction>, k, m<direction>, n"}},
    {"spread", {"DISTRIBUTE BY k", "CLUSTER BY k, s", "DISTRIBUTE BY s SORT BY s, k DESC", "SORT BY n"}},
    {"set",
     {"UNION ALL", "UNION ALL", "UNION ALL", "UNION", "INTERSECT", "INTERSECT ALL", "EXCEPT", "EXCEPT ALL"}},
};

class Generator {
public:
    Generator(Dice& dice, GeneratedQuery& result) : dice_(dice), result_(result) {}

    std::string query(int depth) {
        switch (dice_.below(13)) {
        case 0:
        case 1:
        case 2: return joinsLeft_ > 0 ? join(depth) : aggregate(depth);
        case 3:
        case 4: return aggregate(depth);
        case 5: return withSubquery(depth);
        case 6: return over(depth, "SELECT @.k, <window> AS n, @.s, @.m FROM #<where>");
        case 7:
            return over(depth, dice_.oneIn(2) ? "SELECT <columns> FROM #<where> <order> LIMIT 1<small>"
                                              : "SELECT <columns> FROM #<where> <spread>");
        case 8:
            return over(depth, dice_.oneIn(2) ? "SELECT DISTINCT <columns> FROM #<where>"
                                              : "SELECT e AS k, @.n, @.s, @.m FROM # LATERAL VIEW OUTER "
                                                "explode(if(<test>, array(@.k, 2), NULL)) v AS e<where>");
        case 9: return setOperation(depth);
        case 10: return dice_.oneIn(2) ? commonTable(depth) : sortedJoin();
        default: return over(depth, "SELECT <columns> FROM #<where>");
        }
    }

    /// Writes three tables from one scan, and reads them back.
    std::string multipleInsert() {
        const std::string alias = newAlias();
        std::string text = "FROM " + source(1, alias);
        for (const char* table : {"first", "second", "third"}) {
            std::string branch = dice_.oneIn(4) ? "SELECT <columns> FROM #<where>" : aggregateShape();
            branch.erase(branch.find(" FROM #"), std::string_view(" FROM #").size());
            text += fmt::format(" INSERT OVERWRITE TABLE {} {}", table, expand(branch, {alias}));
        }
        return text +
               "; SELECT 1, * FROM first UNION ALL SELECT 2, * FROM second UNION ALL SELECT 3, * FROM third";
    }

    std::string expand(std::string_view pattern, const Choices& aliases) {
        std::string text;
        for (size_t i = 0; i < pattern.size(); ++i) {
            const size_t close = pattern[i] == '<' ? pattern.find('>', i) : i;
            if (const auto rule = rules.find(pattern.substr(i + 1, close - i - 1));
                close > i && rule != rules.end()) {
                text += expand(dice_.pick(rule->second), aliases);
                i = close;
            } else {
                text += pattern[i] == '@' ? dice_.pick(aliases) : std::string{pattern[i]};
            }
        }
        return text;
    }

private:
    std::string newAlias() { return fmt::format("t{}", ++aliases_); }

    std::string source(int depth, const std::string& alias) {
        return (depth == 0 || dice_.oneIn(3) ? expand("<table>", {}) : "(" + query(depth - 1) + ")") + " " +
               alias;
    }

    /// A query of one source, which stands at the `#`.
    std::string over(int depth, std::string_view pattern) {
        const std::string alias = newAlias();
        std::string text = expand(pattern, {alias});
        return text.replace(text.find('#'), 1, source(depth, alias));
    }

    std::string setOperation(int depth) {
        const std::string text = over(depth, "SELECT <columns> FROM #<where>");
        return text + over(depth, " <set> SELECT <columns> FROM #<where>");
    }

    std::string commonTable(int depth) {
        const std::string name = newAlias();
        return fmt::format("SELECT * FROM (WITH {0} AS ({1}) SELECT * FROM {0} WHERE k > 1 UNION ALL "
                           "SELECT * FROM {0} WHERE s = 'a') twice",
                           name, over(depth, "SELECT <columns> FROM #"));
    }

    /// Tables that are bucketed and sorted on the key, which plain chance seldom pairs.
    std::string sortedJoin() {
        const std::string hint = dice_.pick({"", "/*+ MAPJOIN(a) */", "/*+ MAPJOIN(b) */"});
        return expand("SELECT " + hint + " <columns> FROM <sorted> a <join> <sorted> b ON a.k = b.k<where>",
                      {"a", "b"});
    }

    /// Only an aggregate reads the table of several batches, so that no join multiplies its rows.
    std::string aggregate(int depth) {
        std::string shape = aggregateShape();
        if (dice_.oneIn(8))
            return expand(shape.replace(shape.find('#'), 1, "<large> big"), {"big"});
        return over(depth, shape);
    }

    std::string aggregateShape() {
        const std::string groups =
            dice_.pick({" WITH ROLLUP", " WITH CUBE", " GROUPING SETS ((@.k), (@.s))"});
        const int shape = dice_.below(8);
        result_.hasGroupingSets = result_.hasGroupingSets || shape == 0;
        result_.hasSeveralDistincts = result_.hasSeveralDistincts || shape == 1;
        const Choices shapes{
            "SELECT @.k, count(*) AS n, @.s, <amount> AS m FROM #<where> GROUP BY @.k, @.s" + groups,
            "SELECT @.k, <distincts> AS n, min(@.s) AS s, <amount> AS m FROM # GROUP BY @.k",
            "SELECT max(@.k) AS k, <count> AS n, min(@.s) AS s, <amount> AS m FROM #<where>",
            "SELECT @.k, <count> AS n, max(@.s) AS s, <amount> AS m FROM #<where> GROUP BY @.k",
            "SELECT @.k, <count> AS n, max(@.s) AS s, <amount> AS m FROM # GROUP BY @.k <having>",
            "SELECT @.k, <count> AS n, @.s, <amount> AS m FROM #<where> GROUP BY @.k, @.s",
            "SELECT min(@.k) AS k, <count> AS n, @.s, <amount> AS m FROM #<where> GROUP BY @.s",
            "SELECT @.k % 3 AS k, <count> AS n, @.s, <amount> AS m FROM # GROUP BY @.s, @.k % 3",
        };
        return shapes[shape];
    }

    std::string condition(const Choices& before, const std::string& right) {
        const std::string key =
            dice_.pick({"@.k = $.k", "@.k = $.k", "@.k = $.k", "$.k = @.k AND @.s = $.s", "@.n = $.k",
                        "@.k <=> $.k", "@.s = $.s AND @.n = $.n", "@.k + 1 = $.k", "@.m = $.n"});
        std::string text = expand(key + dice_.pick({"", "", "", " AND <test>", " AND @.n < $.n"}), before);
        for (size_t at = text.find('$'); at != std::string::npos; at = text.find('$'))
            text.replace(at, 1, right);
        return dice_.oneIn(5) ? text + expand(" AND <test>", {right}) : text;
    }

    std::string join(int depth) {
        const int joins = 1 + dice_.below(std::min(joinsLeft_, 3));
        joinsLeft_ -= joins;
        Choices visible{newAlias()};
        std::string from = source(depth, visible.front());
        for (int i = 0; i < joins; ++i) {
            const bool filters = dice_.oneIn(6);
            const std::string right = newAlias();
            from += filters ? dice_.pick({" LEFT SEMI JOIN ", " LEFT ANTI JOIN "}) : expand(" <join> ", {});
            from += source(depth, right);
            from += " ON " + condition(visible, right);
            if (!filters)
                visible.push_back(right);
        }
        std::string text = expand(
            dice_.pick({"SELECT", "SELECT", "SELECT /*+ MAPJOIN(@) */", "SELECT /*+ STREAMTABLE(@) */"}),
            visible);
        text += expand(" <columns> FROM ", visible) + from;
        return text + expand("<where>", visible);
    }

    std::string withSubquery(int depth) {
        const std::string inner = newAlias();
        const std::string rows = " FROM " + source(0, inner) + " WHERE ";
        const std::string test = expand("<test>", {inner});
        const std::string match = inner + dice_.pick({".k = @.k", ".s = @.s"});
        const std::string predicate = dice_.pick({
            "@.k IN (SELECT " + inner + ".k" + rows + test + ")",
            "@.k NOT IN (SELECT " + inner + ".k" + rows + test + ")",
            "EXISTS (SELECT 1" + rows + match + " AND " + test + ")",
            "NOT EXISTS (SELECT 1" + rows + match + ")",
            "@.n < (SELECT count(*)" + rows + match + ")",
            "@.m > (SELECT avg(" + inner + ".m)" + rows + test + ")",
        });
        return over(depth, "SELECT <columns> FROM # WHERE " + predicate +
                               dice_.pick({"", " AND <test>", " OR <test>"}));
    }

    Dice& dice_;
    GeneratedQuery& result_;
    int aliases_ = 0;
    int joinsLeft_ = 3; // more would multiply the rows too far
};

std::string randomRows(Dice& dice, int count) {
    std::string rows;
    for (int i = 0; i < count; ++i) {
        rows +=
            (i == 0 ? "(" : ", (") + dice.pick({"NULL", "1", "1", "1", "0", "2", "3", "4", "5", "6", "-1"});
        rows += ", " + dice.pick({"NULL", "0", "1", "2", "3", "5", "8", "4294967297"});
        rows += ", " + dice.pick({"NULL", "'a'", "'a'", "'b'", "'c'", "'ab'"});
        rows += ", " + dice.pick({"NULL", "1", "2.5", "3", "6.25", "-7.75"}) + ")";
    }
    return rows;
}

} // namespace

std::string generatedTables() {
    constexpr std::string_view buckets = "CLUSTERED BY (k) SORTED BY (k) INTO 2 BUCKETS";
    const std::pair<std::string_view, std::string_view> tables[] = {{"plain", ""},
                                                                    {"other", "STORED AS SEQUENCEFILE"},
                                                                    {"bucketed", buckets},
                                                                    {"bucketed_too", buckets},
                                                                    {"skewed", "SKEWED BY (k) ON (1, 2)"}};
    Dice dice(1);
    std::string script;
    for (const auto& [name, layout] : tables)
        script += fmt::format(
            "CREATE TABLE {0} (k INT, n BIGINT, s STRING, m DECIMAL(8,2)) {1}; INSERT INTO {0} VALUES {2};",
            name, layout, randomRows(dice, 30));
    for (const char* name : {"nothing", "first", "second", "third"})
        script += fmt::format("CREATE TABLE {} LIKE plain;", name);
    return script + "CREATE TABLE large AS SELECT k, n + p % 50 AS n, s, m FROM plain LATERAL VIEW "
                    "posexplode(split(space(200), '')) v AS p, c;"
                    "CREATE INDEX by_k ON TABLE plain (k) AS 'COMPACT' WITH DEFERRED REBUILD; ALTER INDEX "
                    "by_k ON plain REBUILD;"
                    "CREATE INDEX by_s ON TABLE other (s) AS 'BITMAP' WITH DEFERRED REBUILD; ALTER INDEX "
                    "by_s ON other REBUILD;"
                    "SET hive.optimize.index.filter.compact.minsize=0;"
                    "CREATE TABLE parted (k INT, n BIGINT, m DECIMAL(8,2)) PARTITIONED BY (s STRING);"
                    "SET hive.exec.dynamic.partition.mode=nonstrict;"
                    "INSERT INTO parted PARTITION (s) SELECT k, n, m, s FROM other WHERE s IS NOT NULL;";
}

GeneratedQuery generateQuery(Dice& dice) {
    GeneratedQuery result{.ordered = dice.oneIn(4)};
    Generator generator(dice, result);
    result.sql =
        !result.ordered && dice.oneIn(15) ? generator.multipleInsert() : generator.query(dice.below(4));
    if (result.ordered)
        result.sql = "SELECT * FROM (" + result.sql + generator.expand(") sorted <order>", {});
    return result;
}

} // namespace skep::test
