engine_library(expr USES functions)
