engine_library(functions USES types)
