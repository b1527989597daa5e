#pragma once

#include "planner/graph.h"

namespace skep::planning {

/// An equality between an expression over one side of a join and one over the other.
struct KeyPair {
    ExprPtr left;
    ExprPtr right;
    bool nullSafe = false;
};

std::optional<KeyPair> keyPairOf(const ExprPtr& term, const ColumnSet& left, const ColumnSet& right);

/// Joins that share their keys, and so one shuffle.
struct JoinGroup {
    struct Input {
        const logical::Node* node = nullptr; // null for the result of the group before
        Exprs keys;                          // as written, not yet of one type
        Exprs filters;                       // terms of ON that can drop its rows before the shuffle
    };

    std::vector<Input> inputs;
    std::vector<Join::Step> steps;
    std::vector<const logical::Node*> joins; // the one behind each step
    std::vector<DataType> keyTypes;
    std::vector<bool> nullSafe;
};

/// Groups the left-deep chain of joins that ends in `top`. Each group but the first reads the one before it.
std::vector<JoinGroup> groupJoins(const logical::Node& top);

} // namespace skep::planning
