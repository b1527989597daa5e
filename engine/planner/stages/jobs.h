#pragma once

#include "plan/plan.h"
#include "planner/graph.h"

#include <list>

// From the graph of operators to Hive's stages. Stages get their numbers in the order in which Hive makes
// them, gaps included.

namespace skep::planning {

/// A stage while the plan still changes.
struct Job {
    struct Branch {
        std::vector<Job*> jobs;
        uint64_t knownBytes = 0;
        std::vector<TempId> temps;
    };

    Stage::Kind kind = Stage::Kind::MapReduce;
    int number = 0;
    Nodes sources; // its operators are all that follow these

    std::vector<Job*> after;  // if none are given, those whose files it reads
    Job* guard = nullptr;     // the conditional stage that it heads a branch of
    std::optional<int> write; // the one whose files it waits for, moves or merges

    Condition::Rule rule = Condition::Rule::FirstThatFits;
    uint64_t limit = 0;
    std::vector<Branch> branches;

    /// Its operators, each after its inputs.
    Nodes nodes() const;

    /// The node that joins in its reducers, if they do.
    Node* shuffleJoin() const;
};

class Jobs {
public:
    explicit Jobs(Graph& graph) : graph(graph) {}

    Graph& graph;
    std::list<Job> all;
    int nextNumber = 0;
    TempId nextTemp = 0;

    Job& add(Stage::Kind kind);
    Job& addConditional(Condition::Rule rule, uint64_t limit, std::vector<Job::Branch> branches);

    /// Hive lists a root stage last once it has replaced it.
    void moveToEnd(Job& job);

    /// The MapReduce jobs, each before those whose files it reads.
    std::vector<Job*> lastFirst();
};

/// The temporary files that these operators write, or read.
std::vector<TempId> tempsWrittenBy(const Nodes& nodes);
std::vector<TempId> tempsReadBy(const Nodes& nodes);

// The steps, in their order.
void cutIntoJobs(Jobs& jobs);
void setSkewedKeysAside(Jobs& jobs);
void convertToMapJoins(Jobs& jobs);
void assemble(Jobs& jobs, Plan& plan);

/// Adds the stages that follow a write; `move` is the one that moves its files into place.
void addWriteStages(Job& move, bool hasReducers, Jobs& jobs);

} // namespace skep::planning
