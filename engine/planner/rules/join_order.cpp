#include "plan/estimates.h"
#include "planner/lower/join_groups.h"
#include "planner/rules/partition_pruning.h"
#include "planner/rules/rules.h"

#include <algorithm>
#include <numeric>

// hive.cbo.enable: a run of inner joins of three or more inputs gets another order, if the rows between its
// joins are then expected to be far fewer.
//
//     (clicks x cities) JOIN users    becomes    (users JOIN cities) JOIN clicks

namespace skep::planning {
namespace {

constexpr double clearFactor = 3;  // the estimates are rough
constexpr double clearRows = 1000; // fewer are not worth a plan that differs from the query
constexpr size_t mostStarts = 12;

using Order = std::vector<size_t>;

double scannedRows(const logical::Node& node, const Exprs& terms, const CatalogView& catalog) {
    const logical::Scan& bound = *node.as<logical::Scan>();
    const PartitionFilter filter(*bound.table, node.outputs, bound.columns);
    TableScan scan{.table = bound.table};
    listFiles(scan, filter.select(filter.demandOf(allOf(terms)), catalog), catalog);
    return estimatedRows(scan);
}

double rowsOf(const logical::Node& node, const CatalogView& catalog) {
    if (node.as<logical::Scan>())
        return scannedRows(node, {}, catalog);
    if (const auto* values = node.as<Values>())
        return static_cast<double>(values->rows.rows);
    const auto* filter = node.as<Filter>();
    double sum = 0, most = 0;
    for (const logical::NodePtr& input : node.inputs) {
        const double rows = filter && input->as<logical::Scan>()
                                ? scannedRows(*input, {filter->predicate}, catalog)
                                : rowsOf(*input, catalog);
        sum += rows;
        most = std::max(most, rows);
    }
    if (const auto* aggregate = node.as<logical::Aggregate>())
        return aggregate->keys.empty() ? 1 : most / 2;
    if (const auto* limit = node.as<Limit>())
        return std::min(most, static_cast<double>(limit->rows));
    return filter ? most * selectivityOf(*filter->predicate) : node.as<Union>() ? sum : most;
}

bool isInnerJoin(const logical::Node& node) {
    const auto* join = node.as<logical::Join>();
    return join && join->kind == JoinKind::Inner && !join->fromSubquery;
}

/// The inputs and conditions of a run of inner joins.
class JoinRun {
public:
    explicit JoinRun(logical::Node& top) {
        logical::Node* node = &top;
        for (; isInnerJoin(*node); node = node->inputs[0].get())
            joins_.push_back(node);
        std::ranges::reverse(joins_);
        inputs.push_back(&joins_[0]->inputs[0]);
        for (logical::Node* join : joins_) {
            inputs.push_back(&join->inputs[1]);
            std::ranges::copy(conjunctsOf(join->as<logical::Join>()->condition), std::back_inserter(terms_));
        }
        for (size_t i = 0; i < inputs.size(); ++i)
            for (const Attribute& column : (*inputs[i])->outputs)
                inputOf_[column.id] = i;
    }

    std::vector<logical::NodePtr*> inputs;

    /// Hints speak of the order that was written.
    bool mayChange() const {
        return inputs.size() >= 3 &&
               std::ranges::all_of(terms_, [](const ExprPtr& term) { return isDeterministic(*term); }) &&
               std::ranges::none_of(
                   inputs, [](const auto* input) { return (*input)->mapJoinHint || (*input)->streamHint; });
    }

    void estimate(const Exprs& where, const CatalogView& catalog) {
        std::vector<Exprs> filters(inputs.size());
        neighbours_.resize(inputs.size());
        for (const Exprs& terms : {terms_, where})
            for (const ExprPtr& term : terms)
                if (const std::vector<size_t> read = inputsOf(term);
                    read.size() == 1 && read[0] < inputs.size())
                    filters[read[0]].push_back(term);
        for (const ExprPtr& term : terms_) {
            const std::vector<size_t> read = inputsOf(term);
            if (read.size() == 2 &&
                keyPairOf(term, idsOf((*inputs[read[0]])->outputs), idsOf((*inputs[read[1]])->outputs))) {
                neighbours_[read[0]].push_back(read[1]);
                neighbours_[read[1]].push_back(read[0]);
            }
        }
        for (size_t i = 0; i < inputs.size(); ++i) {
            const logical::Node& input = **inputs[i];
            const double rows =
                input.as<logical::Scan>() ? scannedRows(input, filters[i], catalog) : rowsOf(input, catalog);
            rows_.push_back(std::max(rows, 1.0));
            passing_.push_back(std::max(rows * selectivityOf(*allOf(filters[i])), 1.0));
        }
    }

    /// A clearly better order than the written one, if there is one.
    std::optional<Order> betterOrder() const {
        Order written(inputs.size()), starts;
        std::iota(written.begin(), written.end(), 0);
        starts = written;
        std::ranges::stable_sort(starts, {}, [&](size_t input) { return passing_[input]; });
        starts.resize(std::min(starts.size(), mostStarts));
        const double writtenCost = complete(written);
        double least = std::min(writtenCost / clearFactor, writtenCost - clearRows);
        std::optional<Order> best;
        for (const size_t start : starts) {
            Order order{start};
            if (const double cost = complete(order); cost < least) {
                least = cost;
                best = std::move(order);
            }
        }
        return best;
    }

    void rearrange(const Order& order) {
        std::vector<logical::NodePtr> moved;
        std::vector<size_t> places(order.size());
        for (const size_t input : order) {
            places[input] = moved.size();
            moved.push_back(std::move(*inputs[input]));
        }
        for (size_t i = 0; i < order.size(); ++i)
            *inputs[i] = std::move(moved[i]);
        std::vector<Exprs> conditions(order.size());
        for (const ExprPtr& term : terms_) {
            size_t last = 1;
            for (const size_t input : inputsOf(term))
                last = std::max(last, places[input]);
            conditions[last].push_back(term);
        }
        for (size_t i = 0; i < joins_.size(); ++i) {
            logical::Node& join = *joins_[i];
            join.detail =
                logical::Join{.condition = conditions[i + 1].empty() ? nullptr : allOf(conditions[i + 1]),
                              .reordered = true};
            join.outputs = join.inputs[0]->outputs;
            join.outputs.insert(join.outputs.end(), join.inputs[1]->outputs.begin(),
                                join.inputs[1]->outputs.end());
        }
    }

private:
    /// The inputs whose columns a term reads; a column from elsewhere counts as one past the last.
    std::vector<size_t> inputsOf(const ExprPtr& term) const {
        std::vector<size_t> read;
        forEachColumn(*term, [&](ColumnId id) {
            const size_t input = inputOf_.contains(id) ? inputOf_.at(id) : inputs.size();
            if (std::ranges::count(read, input) == 0)
                read.push_back(input);
        });
        return read;
    }

    /// Completes the order, each time by the input that leaves the fewest rows, and gives the rows between
    /// its joins. An equality is taken to lead to a key of the smaller of its two inputs.
    double complete(Order& order) const {
        std::vector<double> keys(inputs.size(), 1); // the different keys by which each input would join
        std::vector<bool> joined(inputs.size());
        double rows = 1, cost = 0;
        for (size_t place = 0; place < inputs.size(); ++place) {
            if (place == order.size())
                order.push_back(cheapestNext(joined, keys));
            const size_t next = order[place];
            joined[next] = true;
            rows = std::clamp(rows * passing_[next] / keys[next], 1.0, 1e30);
            cost += place > 0 && place + 1 < inputs.size() ? rows : 0;
            for (const size_t other : neighbours_[next])
                keys[other] = std::max(keys[other], std::min(rows_[next], rows_[other]));
        }
        return cost;
    }

    /// Inputs that an equality leads to come before those that would make a Cartesian product.
    size_t cheapestNext(const std::vector<bool>& joined, const std::vector<double>& keys) const {
        const auto rank = [&](size_t input) {
            const bool linked =
                std::ranges::any_of(neighbours_[input], [&](size_t other) { return joined[other]; });
            return std::tuple(joined[input], !linked, passing_[input] / keys[input]);
        };
        size_t best = 0;
        for (size_t input = 1; input < inputs.size(); ++input)
            if (rank(input) < rank(best))
                best = input;
        return best;
    }

    std::vector<logical::Node*> joins_; // the lowest first
    Exprs terms_;
    std::unordered_map<ColumnId, size_t> inputOf_;
    std::vector<std::vector<size_t>> neighbours_;
    std::vector<double> rows_;
    std::vector<double> passing_; // those of them that pass the input's own filters
};

/// `where` is the filter above the joins that `node` is one of.
void reorder(logical::Node& node, const Exprs& where, const CatalogView& catalog) {
    if (!isInnerJoin(node)) {
        const Exprs terms = node.as<Filter>() ? conjunctsOf(node.as<Filter>()->predicate) : Exprs{};
        for (const logical::NodePtr& input : node.inputs)
            reorder(*input, node.as<logical::Join>() ? where : terms, catalog);
        return;
    }
    JoinRun run(node);
    for (logical::NodePtr* input : run.inputs)
        reorder(**input, where, catalog);
    if (!run.mayChange())
        return;
    run.estimate(where, catalog);
    if (const std::optional<Order> order = run.betterOrder())
        run.rearrange(*order);
}

} // namespace

void reorderJoins(logical::Node& root, const CatalogView& catalog, const Settings& settings) {
    if (settings.flag("hive.cbo.enable"))
        reorder(root, {}, catalog);
}

} // namespace skep::planning
