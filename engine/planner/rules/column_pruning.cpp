#include "planner/rules/rules.h"

#include <algorithm>
#include <ranges>

// Each operator puts out only the columns that those after it read, and scans read no others. The order in
// which the columns are asked for is Hive's, since EXPLAIN shows it.

namespace skep::planning {
namespace {

/// Columns in the order in which they were first asked for.
struct Wanted {
    std::vector<ColumnId> order;
    ColumnSet ids;

    void add(ColumnId id) {
        if (ids.insert(id).second)
            order.push_back(id);
    }

    void addReadBy(const Expr& expr) {
        forEachColumn(expr, [&](ColumnId id) { add(id); });
    }

    void addReadBy(Node& node) {
        forEachExpr(node, [&](const ExprPtr& expr) { addReadBy(*expr); });
    }
};

/// Removes the unwanted outputs from position `first` on, and with each the item that computes it.
template <class Items>
void keepWanted(Attributes& outputs, size_t first, Items& items, const ColumnSet& wanted) {
    size_t kept = 0;
    for (size_t i = 0; i < items.size(); ++i) {
        if (wanted.contains(outputs[first + i].id)) {
            std::swap(items[kept], items[i]);
            std::swap(outputs[first + kept++], outputs[first + i]);
        }
    }
    items.resize(kept);
    outputs.resize(first + kept);
}

void keepWanted(Attributes& outputs, const ColumnSet& wanted) {
    std::erase_if(outputs, [&](const Attribute& column) { return !wanted.contains(column.id); });
}

/// A Select that loses a column lists the rest in the order in which they are wanted.
void pruneSelect(Node& node, const Wanted& wanted) {
    if (wanted.order.size() == node.outputs.size())
        return;
    std::unordered_map<ColumnId, size_t> positions;
    for (size_t i = 0; i < node.outputs.size(); ++i)
        positions.emplace(node.outputs[i].id, i);
    Select select;
    Attributes outputs;
    for (const ColumnId id : wanted.order) {
        select.exprs.push_back(node.as<Select>()->exprs[positions.at(id)]);
        outputs.push_back(node.outputs[positions.at(id)]);
    }
    node.detail = std::move(select);
    node.outputs = std::move(outputs);
}

/// Hive checks the terms of ON that read two inputs on the joined row, which so has their columns.
void addJoinedResiduals(const Node& node, Wanted& wanted) {
    for (const Join::Step& step : node.as<Join>()->steps)
        for (const ExprPtr& term : conjunctsOf(step.residual))
            if (std::ranges::none_of(
                    node.inputs, [&](const Node* input) { return readsOnly(term, idsOf(input->outputs)); }))
                wanted.addReadBy(*term);
}

/// Prunes the node's outputs, and gives what it reads of its inputs.
Wanted prune(Node& node, Wanted wanted) {
    Wanted read;
    if (auto* scan = node.as<TableScan>()) {
        keepWanted(node.outputs, 0, scan->columns, wanted.ids);
    } else if (node.as<Select>()) {
        pruneSelect(node, wanted);
    } else if (auto* shuffle = node.as<Shuffle>()) {
        keepWanted(node.outputs, shuffle->keys.size(), shuffle->values, wanted.ids);
    } else if (auto* group = node.as<GroupBy>()) {
        group->idIsUnused = group->endsSets && !wanted.ids.contains(node.outputs[group->keys.size() - 1].id);
    } else if (node.as<FileSink>()) {
        for (const Attribute& column : node.outputs)
            read.add(column.id);
    } else if (const auto* generate = node.as<Generate>()) {
        read = wanted;
        for (const Attribute& made : std::span(node.outputs).last(generate->call.columns.size()))
            wanted.add(made.id);
        keepWanted(node.outputs, wanted.ids);
    } else if (node.as<Filter>() || node.as<Limit>() || node.as<Join>() || node.as<Window>()) {
        read = std::move(wanted);
        if (node.as<Filter>())
            read.addReadBy(node);
        if (node.as<Join>())
            addJoinedResiduals(node, read);
        if (!node.as<Window>())
            keepWanted(node.outputs, read.ids);
    }
    read.addReadBy(node);
    return read;
}

/// The columns of one input among those that are read, in the order that Hive asks for them.
std::vector<ColumnId> askedOf(const Node& input, const Node& node, const Wanted& read) {
    if (node.as<Select>() || node.as<GroupBy>() || node.as<Limit>())
        return read.order;
    Attributes columns = input.outputs;
    keepWanted(columns, read.ids);
    if (node.as<Shuffle>())
        std::ranges::stable_sort(columns, {}, &Attribute::name);
    std::vector<ColumnId> asked;
    std::ranges::transform(columns, std::back_inserter(asked), &Attribute::id);
    return asked;
}

/// Branches match the union's outputs by position.
void pruneUnion(Node& node, std::unordered_map<const Node*, Wanted>& wanted) {
    const ColumnSet ids = wanted[&node].ids;
    for (const Node* branch : node.inputs)
        for (size_t i = 0; i < node.outputs.size(); ++i)
            if (ids.contains(node.outputs[i].id))
                wanted[branch].add(branch->outputs[i].id);
    keepWanted(node.outputs, ids);
}

} // namespace

void pruneColumns(Graph& graph) {
    const Nodes order = graph.inOrder();
    std::unordered_map<const Node*, Wanted> wanted;
    for (Node* next : std::views::reverse(order)) {
        Node& node = *next;
        if (node.as<Union>()) {
            pruneUnion(node, wanted);
            continue;
        }
        const Wanted read = prune(node, std::move(wanted[&node]));
        for (const Node* input : node.inputs)
            for (const ColumnId id : askedOf(*input, node, read))
                wanted[input].add(id);
    }
    for (Node* node : order) {
        if (const auto* window = node->as<Window>()) {
            node->outputs.erase(node->outputs.begin(), node->outputs.end() - std::ssize(window->calls));
            node->outputs.insert(node->outputs.begin(), node->input().outputs.begin(),
                                 node->input().outputs.end());
        }
    }
}

/// In Hive a filter's rows still hold the columns that it tests, which decides the Selects that stay. Once
/// those are settled, it need not copy them.
void narrowFilters(Graph& graph) {
    for (Node* node : graph.inOrder()) {
        if (!node->as<Filter>() ||
            !(node->feeds<Select>() || node->feeds<GroupBy>() || node->feeds<Shuffle>()))
            continue;
        Wanted read;
        read.addReadBy(*node->consumers[0]);
        keepWanted(node->outputs, read.ids);
    }
}

} // namespace skep::planning
