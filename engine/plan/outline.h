#pragma once

#include "types/error.h"

#include <vector>

namespace skep {

struct Plan;

/// A plan as names and text, for drawing. Operator ids are those of the Plan and of its Profile.
struct Outline {
    enum class Side { Map, Reduce, Local, Fetch };

    struct Operator {
        int id = 0;
        std::string name;    // Hive's: "Group By Operator"
        std::string summary; // a few words for a box: "hash: city_id"
        std::vector<std::pair<std::string, std::string>> attributes;
        std::vector<int> inputs; // in other stages too: a hash table, or the writers of a temporary file
        Side side = Side::Map;
        Span span;
        std::string reason;
    };

    struct Stage {
        std::string name;
        std::string kind; // Hive's: "Map Reduce"
        std::vector<std::string> dependsOn;
        std::vector<Operator> operators;
    };

    std::vector<Stage> stages;
};

Outline outlineOf(const Plan& plan);

} // namespace skep
