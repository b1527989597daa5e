#pragma once

#include "exec/run.h"

namespace skep::exec {

struct StageOutcome {
    StageProfile profile;
    std::vector<std::string> warnings;
};

/// Runs a stage's operators on all cores, and counts its tasks' rows.
StageOutcome runStage(Run& run, const Stage& stage);

} // namespace skep::exec
