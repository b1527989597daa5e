engine_library(types)
