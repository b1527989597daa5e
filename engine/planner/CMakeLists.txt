engine_library(planner USES plan sql)
