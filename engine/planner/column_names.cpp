#include "planner/column_names.h"

#include "plan/expression_text.h"

namespace skep::planning {

void noteWrittenNames(const logical::Node& root, std::vector<std::string>& names) {
    for (const logical::NodePtr& input : root.inputs)
        noteWrittenNames(*input, names);
    if (root.as<logical::Aggregate>() || root.as<logical::Output>() || root.as<logical::Join>())
        return;
    for (const Attribute& column : root.outputs)
        if (!column.name.starts_with("_c") && names[column.id].empty())
            names[column.id] = column.name;
}

void nameComputedColumns(const Graph& graph, std::vector<std::string>& names) {
    names.resize(graph.columnCount());
    const ColumnNamer nameOf = [&](ColumnId id) { return names[id]; };
    for (const Node* node : graph.inOrder()) {
        const Definitions definitions = node->as<Filter>() ? Definitions{} : definitionsOf(*node);
        const auto* group = node->as<GroupBy>();
        for (size_t i = 0; i < node->outputs.size(); ++i) {
            std::string& name = names[node->outputs[i].id];
            if (!name.empty())
                continue;
            if (const auto found = definitions.find(node->outputs[i].id); found != definitions.end())
                name = exprText(*found->second, nameOf);
            else if (group && i < group->keys.size())
                name = i == group->setKey ? "grouping__id" : exprText(*group->keys[i], nameOf);
            else if (const AggregateCall* call = group ? &group->aggregates[i - group->keys.size()] : nullptr)
                name = group->merges && !call->distinct ? exprText(*call->arguments[0], nameOf)
                                                        : aggregateText(*call, nameOf);
            else
                name = node->as<Union>() ? names[node->input().outputs[i].id] : node->outputs[i].name;
            name = shortened(std::move(name));
        }
    }
}

} // namespace skep::planning
