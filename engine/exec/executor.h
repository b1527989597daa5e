#pragma once

#include "plan/plan.h"
#include "plan/profile.h"
#include "settings/settings.h"

#include <stop_token>

namespace skep {

struct Progress {
    std::string stage;
    double map = 0; // from 0 to 1
    double reduce = 0;
};

/// Where a run's rows and news go. Each of these may be called on any thread, one call at a time.
struct RunTargets {
    RowSink* result = nullptr;
    std::vector<RowSink*> writes; // one for each of Plan::writes; the caller commits them afterwards
    std::function<void(const Progress&)> progress;
    std::function<void(const std::string&)> log;
};

/// Runs the stages on all cores. Throws an Error if the run fails or is stopped.
Profile execute(const Plan& plan, const Settings& settings, const RunTargets& targets,
                const std::stop_token& stop);

} // namespace skep
