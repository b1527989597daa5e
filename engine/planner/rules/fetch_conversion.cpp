#include "planner/lineage.h"
#include "planner/lower/lowering.h"
#include "planner/rules/rules.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

// hive.fetch.task.conversion: a query that only reads, filters and projects one table runs with no job.

namespace skep::planning {
namespace {

/// A column, a constant, or one of the few casts that Hive counts with them.
bool isPlain(const ExprPtr& expr) {
    using enum TypeKind;
    return expr->kind != Expr::Kind::Call ||
           (expr->isCall("cast") && isPlain(expr->arguments[0]) &&
            std::ranges::count(std::array{Binary, Char, Date, Decimal, Varchar}, expr->type.kind()) > 0);
}

bool isPlainSelect(const Node* node) {
    return node->as<Select>() && std::ranges::all_of(node->as<Select>()->exprs, isPlain);
}

bool fitsMinimal(const Node* node) {
    return node->inputs.empty() || isPlainSelect(node) || node->as<Limit>() || node->as<FileSink>();
}

bool needsJob(const Node* node) {
    return node->as<Shuffle>() || node->as<Join>() || node->as<Union>() || node->as<Script>();
}

/// Why the operators can run in the fetch task; nothing if they cannot.
std::optional<std::string> reasonToFetch(const Nodes& chain, const Graph& graph) {
    const std::string mode = graph.settings.text("hive.fetch.task.conversion");
    if (mode == "none" || std::ranges::any_of(chain, needsJob) ||
        (mode == "minimal" && !std::ranges::all_of(chain, fitsMinimal)))
        return std::nullopt;
    const std::string reason =
        fmt::format(" The query needs no job under hive.fetch.task.conversion={}", mode);
    const auto* scan = chain[0]->as<TableScan>();
    const int64_t threshold = graph.settings.integer("hive.fetch.task.conversion.threshold");
    const bool stopsSoon = graph.resultLimit && !chain[1]->as<Filter>();
    if (!scan || threshold < 0 || isPlainSelect(chain[1]) || stopsSoon)
        return reason + ".";
    if (scan->bytes() > static_cast<uint64_t>(threshold))
        return std::nullopt;
    return fmt::format("{}: its {} bytes are within the threshold of {}.", reason, scan->bytes(), threshold);
}

void readNothing(Graph& graph) {
    Node& sink = *graph.sinks[0];
    Values none;
    for (const Attribute& column : sink.outputs)
        none.rows.columns.push_back(share(Column(column.type)));
    replaceInput(sink, sink.input(),
                 graph.add(none, {}, sink.outputs, sink.span, "LIMIT 0 needs no rows, so nothing is read."));
    graph.fetchOnly = true;
}

/// Tasks cannot skip the first rows of the result each on its own.
void gatherForOffset(Graph& graph) {
    Node& last = pastSelects(graph.sinks[0]->input());
    const auto* limit = last.as<Limit>();
    if (!limit || limit->offset == 0 || pastSelects(last.input()).reducers == 1)
        return;
    std::erase(last.input().consumers, &last);
    redirectConsumers(last, addGatheringLimit(last.input(), *limit, {}, last.span, graph));
}

} // namespace

void convertToFetch(Graph& graph) {
    if (!graph.writes.empty() || graph.fetchOnly)
        return;
    if (graph.resultLimit == 0)
        readNothing(graph);
    if (graph.fetchOnly)
        return;
    const Nodes chain = graph.inOrder();
    if (const std::optional<std::string> reason = reasonToFetch(chain, graph)) {
        chain[0]->reason += *reason;
        graph.fetchOnly = true;
    } else {
        gatherForOffset(graph);
    }
}

} // namespace skep::planning
