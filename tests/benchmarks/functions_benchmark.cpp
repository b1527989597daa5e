#include "expr/build.h"
#include "expr/evaluator.h"
#include "types/hive_hash.h"
#include "types/text_form.h"

#include <benchmark/benchmark.h>
#include <fmt/core.h>

#include <random>

// Times each family of functions on a few rows, where the cost of a call shows, and on a large batch.

namespace skep {
namespace {

struct Sample {
    const char* name;
    DataType type;
    std::string (*spell)(uint32_t random);
};

const Sample samples[] = {
    {"id", TypeKind::BigInt, [](uint32_t r) { return std::to_string(r % 1'000'000); }},
    {"quantity", TypeKind::Int, [](uint32_t r) { return std::to_string(r % 9 + 1); }},
    {"ratio", TypeKind::Double, [](uint32_t r) { return fmt::format("{}", r % 100'000 / 997.0); }},
    {"amount", DataType::decimal(10, 2),
     [](uint32_t r) { return fmt::format("{}.{:02}", r % 997, r % 100); }},
    {"time", TypeKind::Timestamp,
     [](uint32_t r) {
         return toText(Int128{1'370'000'000 + r % 30'000'000} * 1'000'000'000, TypeKind::Timestamp);
     }},
    {"day", TypeKind::String, [](uint32_t r) { return toText(int64_t{15'000 + r % 1000}, TypeKind::Date); }},
    {"url", TypeKind::String,
     [](uint32_t r) {
         return fmt::format("http://shop.example/{}/{}?ref={}", r % 2 ? "item" : "search", r % 9973,
                            r % 3 ? "home" : "mail");
     }},
    {"json", TypeKind::String,
     [](uint32_t r) {
         return fmt::format(R"({{"user":{{"id":{},"name":"Ann"}},"items":[{{"sku":"a1","qty":2}}]}})", r);
     }},
    {"xml", TypeKind::String,
     [](uint32_t r) { return fmt::format("<order><id>{}</id><item sku='a1'>2</item></order>", r); }},
};

Attributes sampleColumns() {
    Attributes columns;
    for (const Sample& sample : samples)
        columns.push_back({static_cast<ColumnId>(columns.size()), sample.name, sample.type});
    return columns;
}

std::vector<std::string> spellings(const Sample& sample, size_t rows) {
    std::mt19937 random(1);
    std::vector<std::string> texts(rows);
    for (std::string& text : texts)
        text = sample.spell(random());
    return texts;
}

Batch sampleBatch(size_t rows) {
    std::vector<Column> columns;
    for (const Sample& sample : samples) {
        columns.emplace_back(sample.type);
        for (const std::string& text : spellings(sample, rows))
            columns.back().appendValue(parseValue(text, sample.type));
    }
    return batchOf(std::move(columns));
}

/// An argument in the lists below: a sample column by its name, any other text, an integer or a call.
struct Argument : ExprPtr {
    Argument(ExprPtr expr) : ExprPtr(std::move(expr)) {}
    Argument(int number) : ExprPtr(literal(int64_t{number}, TypeKind::Int)) {}

    Argument(const char* text) : ExprPtr(literal(text, TypeKind::String)) {
        for (const Attribute& column : sampleColumns())
            if (column.name == text)
                ExprPtr::operator=(columnRef(column));
    }
};

Exprs exprsOf(std::initializer_list<Argument> arguments) { return {arguments.begin(), arguments.end()}; }
ExprPtr f(std::string_view name, std::initializer_list<Argument> arguments) {
    return call(name, exprsOf(arguments));
}

/// `prepare` gets the sample rows, and returns the work to time.
void add(const std::string& name, const std::function<std::function<void()>(const Batch&)>& prepare) {
    const auto run = [prepare](benchmark::State& state) {
        const Batch batch = sampleBatch(state.range());
        const std::function<void()> work = prepare(batch);
        while (state.KeepRunning())
            work();
        state.SetItemsProcessed(state.iterations() * state.range());
    };
    benchmark::RegisterBenchmark(name.c_str(), run)->Arg(8)->Arg(4 * batchRows);
}

void addScalars(std::string_view family, const Exprs& exprs) {
    for (const ExprPtr& expr : exprs)
        add(fmt::format("{}/{}", family, explainExpr(*expr, [](ColumnId id) { return samples[id].name; })),
            [expr](const Batch& batch) {
                return [&batch, evaluator = std::make_shared<Evaluator>(Exprs{expr}, sampleColumns())] {
                    evaluator->evaluate(batch);
                };
            });
}

void addAggregate(const char* name, std::initializer_list<Argument> arguments) {
    const AggregateCall bound = aggregateCall(name, exprsOf(arguments), false);
    add(fmt::format("aggregates/{}({})", name, bound.arguments[0]->type.name()), [bound](const Batch& batch) {
        std::vector<uint32_t> groups;
        for (const int64_t id : batch[0].values<int64_t>())
            groups.push_back(id % 8);
        return [bound, groups, values = Evaluator(bound.arguments, sampleColumns()).evaluate(batch)] {
            const std::unique_ptr<Accumulator> accumulator = bound.makeAccumulator();
            accumulator->grow(8);
            accumulator->add(groups, values.columns);
        };
    });
}

void addGenerator(const char* name, std::initializer_list<Argument> arguments) {
    const GeneratorCall bound = generatorCall(name, exprsOf(arguments));
    add(fmt::format("tables/{}", name), [bound](const Batch& batch) {
        return [bound, values = Evaluator(bound.arguments, sampleColumns()).evaluate(batch)] {
            std::vector<uint32_t> origins;
            bound.makeGenerator()->generate(values, origins);
        };
    });
}

void addTextForms(size_t index) {
    const Sample& sample = samples[index];
    add("parse/" + sample.type.name(), [&sample](const Batch& batch) {
        const auto texts = std::make_shared<std::vector<std::string>>(spellings(sample, batch.rows));
        return [texts, fields = std::vector<std::string_view>(texts->begin(), texts->end()),
                column = Column(sample.type)]() mutable { parseFields(fields, column); };
    });
    add("print/" + sample.type.name(), [index](const Batch& batch) {
        return [index, &batch, out = std::string()]() mutable {
            out.clear();
            appendRows(out, {{batch.columns[index]}, batch.rows});
        };
    });
    add("hash/" + sample.type.name(), [index](const Batch& batch) {
        return [index, &batch, hashes = std::vector<int32_t>(batch.rows)]() mutable {
            addToHiveHash(batch[index], hashes);
        };
    });
}

void addAll() {
    const ExprPtr cheap = f("<", {"quantity", 5}), parts = f("split", {"url", "/"}), half = f("/", {1, 2});
    addScalars("operators", {cheap, f("=", {"day", "2011-07-21"}), f("+", {"id", "quantity"}),
                             f("*", {"amount", "quantity"}), f("/", {"amount", 3}), f("%", {"id", 7}),
                             f("in", {"quantity", 1, 3, 7}), f("between", {"id", 9, 9000}),
                             f("like", {"url", "%ref=mail%"})});
    addScalars("conditions",
               {f("if", {cheap, "id", 0}), f("or", {cheap, f(">", {"ratio", 50})}), f("nvl", {"id", 0})});
    addScalars("conversions", {f("string", {"id"}), f("string", {"ratio"}), f("double", {"amount"}),
                               f("date", {"day"}), cast(Argument("ratio"), DataType::decimal(10, 2))});
    addScalars("numbers", {f("round", {"ratio", 2}), f("round", {"amount", 1}), f("floor", {"ratio"}),
                           f("ln", {"ratio"})});
    addScalars("strings",
               {f("length", {"url"}), f("upper", {"url"}), f("substr", {"url", 8, 12}),
                f("concat", {"day", "-", "url"}), f("concat_ws", {"-", "day", "url"}), f("trim", {"url"}),
                f("instr", {"url", "ref"}), f("replace", {"url", "/", "-"}),
                f("translate", {"url", "/.", "--"}), f("initcap", {"url"}), f("lpad", {"day", 12, "0"}),
                f("levenshtein", {"day", "2013-07-21"}), f("printf", {"%d: %.2f", "id", "ratio"}),
                f("format_number", {"ratio", 2}), f("mask", {"url"}), f("sentences", {"url"})});
    addScalars("regex",
               {f("rlike", {"url", "item/\\d+"}), f("regexp_extract", {"url", "example/([a-z]+)/", 1}),
                f("regexp_replace", {"url", "\\d+", "#"}), parts, f("str_to_map", {"url", "/", "="})});
    addScalars("dates",
               {f("month", {"time"}), f("hour", {"time"}), f("date_add", {"day", 1}),
                f("date_format", {"time", "yyyyMMdd HH"}), f("unix_timestamp", {"day", "yyyy-MM-dd"}),
                f("from_unixtime", {"id"}), f("from_utc_timestamp", {"time", "Europe/Paris"})});
    addScalars("collections", {f("array", {"id", "quantity"}), f("index", {parts, 3}),
                               f("sort_array", {parts}), f("array_distinct", {parts})});
    addScalars("documents", {f("get_json_object", {"json", "$.items[0].sku"}),
                             f("parse_url", {"url", "QUERY", "ref"}), f("xpath_int", {"xml", "order/item"})});
    addScalars("encodings", {f("md5", {"url"}), f("sha2", {"url", 256}), f("base64", {"url"}),
                             f("hex", {"url"}), f("encode", {"url", "UTF-16LE"}),
                             f("aes_encrypt", {"url", "sixteen byte key"}), f("uuid", {})});
    for (const char* name : {"count", "sum", "avg", "max", "variance", "collect_set"})
        addAggregate(name, {"id"});
    addAggregate("sum", {"amount"});
    addAggregate("max", {"url"});
    addAggregate("percentile", {"id", half});
    addAggregate("histogram_numeric", {"ratio", 20});
    addGenerator("explode", {parts});
    addGenerator("json_tuple", {"json", "user", "items"});
    for (const size_t index : {0, 2, 3, 4, 6})
        addTextForms(index);
}

const bool added = (addAll(), true);

} // namespace
} // namespace skep
