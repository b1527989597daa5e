#include "planner/lineage.h"
#include "planner/rules/rules.h"

#include <algorithm>

// hive.optimize.skewjoin.compiletime: the values that SKEWED BY lists get a join of their own.
//
//     join(a, b)    becomes    union(join(a, b where k is listed), join(a, b where it is not))

namespace skep::planning {
namespace {

/// Each row has a value for some of the join's keys.
using ListedKeys = std::vector<std::vector<std::pair<size_t, std::string>>>;

Node* scanOf(const Node& shuffle) {
    Node& source = pastSelectsAndFilters(shuffle.input());
    return source.as<TableScan>() && source.consumers.size() == 1 ? &source : nullptr;
}

void addListedKeys(const Node& shuffle, ListedKeys& listed) {
    const Node& scan = *scanOf(shuffle);
    const SkewedValues& skewed = scan.as<TableScan>()->table->skewed;
    const Exprs& keys = shuffle.as<Shuffle>()->partitionBy;
    for (const std::vector<std::string>& values : skewed.values) {
        ListedKeys::value_type row;
        for (size_t key = 0; key < keys.size(); ++key) {
            const auto name = tableColumnsOf({keys[key]}, shuffle.input(), scan);
            const auto column =
                name ? std::ranges::find(skewed.columns, name->front()) : skewed.columns.end();
            if (column != skewed.columns.end())
                row.emplace_back(key, values[column - skewed.columns.begin()]);
        }
        if (!row.empty())
            listed.push_back(std::move(row));
    }
}

/// True or false, and never NULL: an outer join must keep its NULL keys.
ExprPtr isListed(const Exprs& keys, const ListedKeys& listed) {
    Exprs rows;
    for (const auto& row : listed) {
        Exprs tests;
        for (const auto& [key, text] : row)
            tests.push_back(
                call("<=>", {keys[key], convert(literal(text, TypeKind::String), keys[key]->type)}));
        rows.push_back(allOf(tests));
    }
    return connect("or", rows);
}

Node& copyWithInputs(const Node& node, Graph& graph) {
    Nodes inputs;
    for (const Node* input : node.inputs)
        inputs.push_back(&copyWithInputs(*input, graph));
    return graph.copy(node, inputs);
}

void filterInputs(Node& join, const ListedKeys& listed, bool toListed, Graph& graph) {
    for (Node* shuffle : join.inputs) {
        const ExprPtr test = isListed(shuffle->as<Shuffle>()->partitionBy, listed);
        graph.insertBetween(
            shuffle->input(), *shuffle, Filter{toListed ? test : call("not", {test})}, join.span,
            toListed ? "hive.optimize.skewjoin.compiletime joins the keys of SKEWED BY on their own."
                     : "hive.optimize.skewjoin.compiletime joins the keys of SKEWED BY elsewhere.");
    }
}

bool canSplit(const Node* shuffle) {
    return scanOf(*shuffle) && std::ranges::all_of(shuffle->as<Shuffle>()->partitionBy,
                                                   [](const ExprPtr& key) { return isDeterministic(*key); });
}

} // namespace

void splitSkewedJoins(Graph& graph) {
    if (!graph.settings.flag("hive.optimize.skewjoin.compiletime"))
        return;
    for (Node* node : graph.inOrder()) {
        if (!node->as<Join>() || !std::ranges::all_of(node->inputs, canSplit))
            continue;
        ListedKeys listed;
        for (const Node* shuffle : node->inputs)
            addListedKeys(*shuffle, listed);
        if (listed.empty())
            continue;
        Node& rest = copyWithInputs(*node, graph);
        filterInputs(*node, listed, true, graph);
        filterInputs(rest, listed, false, graph);
        redirectConsumers(*node, graph.add(Union{}, {node, &rest}, node->outputs, node->span,
                                           "Puts the joins of the skewed keys and of the rest together."));
    }
}

} // namespace skep::planning
