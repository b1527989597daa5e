engine_library(plan USES catalog expr)
