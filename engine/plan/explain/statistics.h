#pragma once

#include "plan/explain/plan_view.h"
#include "plan/profile.h"

namespace skep::explain {

/// For each operator, its `Statistics:` line. With a profile, the counted rows follow the estimate.
std::vector<std::string> statisticsOf(const PlanView& view, const Profile* profile);

} // namespace skep::explain
